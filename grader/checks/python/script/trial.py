"""Judges one run of a script against the solution's."""

from collections.abc import Iterable, Sequence
from typing import Any

from grader.checks.base import Bench
from grader.checks.python._shared.case_scores import commonest
from grader.checks.python._shared.conditions import reason_in
from grader.checks.python._shared.examiner import TO_SEE_IT, Evidence, Trial
from grader.checks.python._shared.program import Fault
from grader.checks.python.script import notation
from grader.checks.python.script.contract import NOT_FILES, Contract, Output
from grader.checks.python.script.plan import Case, ScriptPlan
from grader.checks.python.script.programs import ScriptProgram, answers_of_valid
from grader.engines.python.session import seed_of
from grader.model.report import Exhibit
from grader.model.wording import shortened

BATCH_CHARACTERS = 4_000_000
LONGEST_QUERY = 200


class ScriptTrial(Trial[Case]):
    isolation = "forked"
    case_noun = "runs"
    may_leave_out = True
    has_one_result = False

    def __init__(self, bench: Bench, contract: Contract, plan: ScriptPlan) -> None:
        super().__init__(contract.file, contract.call(plan.longest), contract.budget)
        self.largest_batch = max(1, BATCH_CHARACTERS // (plan.longest * len(contract.outputs)))
        self._bench, self._contract, self._equality, self._longest = bench, contract, plan.equality, plan.longest
        self._answers: dict[tuple[int, Output], Any] = {}
        """What `valid` has said, by the identity of the case."""

    def sent(self, case: Case) -> object:
        return case.run.sent()

    def example(self, case: Case) -> object:
        return case.run.model_dump(exclude_defaults=True)

    def preview(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> None:
        pairs = zip(cases, map(self._contract.output, outcomes), strict=False)
        new = [(case, output) for case, output in pairs if output and (id(case), output) not in self._answers]
        if new := [(case, output) for case, output in new if self._needs_valid(case, output)]:
            questions = [(case.run, output, case.expected) for case, output in new]
            answers = answers_of_valid(self._bench, self._contract, questions)
            self._answers |= {(id(case), output): answer for (case, output), answer in zip(new, answers, strict=True)}

    def fault(self, case: Case, value: Any) -> Fault | None:
        output = self._contract.output(value)
        if output is None:
            return Fault("wrong_answer", f"`{self.name}` gives no output that can be read.")
        if (place := self._wrong_place(case, output)) is None:
            return None
        if self._needs_valid(case, output):
            is_valid = self._answer_of_valid(case, output) is True
            return None if is_valid else Fault("wrong_answer", f"`{self.name}` gives an output that is not right.")
        name, expected, actual = self._texts(case, output, place)
        hint = notation.hint(self._equality, expected, actual)
        if output.status != case.expected.status and name != "status":
            hint = f"It exited with the status {output.status}."
        return Fault("wrong_answer", f"`{self.name}` {notation.deed(name, expected, actual)}.", hint)

    def stubs(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> Iterable[Sequence[Any]]:
        constants = [*commonest(case.expected.as_reply() for case in cases), *commonest(outcomes)]
        return ([constant] * len(cases) for constant in constants)

    def evidence(self, case: Case, outcome: Any) -> Evidence:
        run, output = case.run, self._contract.output(outcome)
        exhibits = [Exhibit(title=title, text=text) for title, text in notation.inputs(run)]
        if adapter := self._contract.adapter:
            exhibits.append(Exhibit(title=f"The course's `{self._contract.command_file}`", text=adapter.text))
        expected = actual = None
        if output and self._needs_valid(case, output):
            expected = f"an output such as\n{self._all_texts(case.expected)}"
            reason = reason_in(self._answer_of_valid(case, output))
            actual = self._all_texts(output) + (f"\n({reason})" if reason else "")
        elif output and (place := self._wrong_place(case, output)) is not None:
            expected, actual = notation.side_by_side(self._equality, *self._texts(case, output, place)[1:])
        query = shortened(run.command(self._contract.command_file), LONGEST_QUERY)
        return Evidence(query, (), expected, actual, [*exhibits, self._commands(case)])

    def _commands(self, case: Case) -> Exhibit:
        program = self._bench.tool(ScriptProgram)
        seed = seed_of(self.sent(case)) if program.mentions("random") else None
        lines = [*case.run.preparation(), case.run.command(self._contract.command_file, seed)]
        return Exhibit(title=TO_SEE_IT, text="\n".join(lines + notation.views(self._contract)))

    def _all_texts(self, output: Output) -> str:
        pairs = list(zip(self._contract.outputs, map(notation.beginning, self._contract.texts(output)), strict=True))
        return pairs[0][1] if len(pairs) == 1 else "\n".join(f"{name}: {text}" for name, text in pairs)

    def _texts(self, case: Case, output: Output, place: int) -> tuple[str, str | None, str | None]:
        """One output's name, and the solution's and the program's text."""
        contract = self._contract
        return contract.outputs[place], contract.texts(case.expected)[place], contract.texts(output)[place]

    def _wrong_place(self, case: Case, output: Output) -> int | None:
        """The first output that differs from the solution's, both with the prompts and without."""
        views = [
            list(zip(self._contract.texts(case.expected, prompts), self._contract.texts(output, prompts), strict=True))
            for prompts in (False, True)
        ]
        for place, pairs in enumerate(zip(*views, strict=True)):
            if self._is_cut(pairs[0][1]) or not any(self._equality.same(*pair) for pair in set(pairs)):
                return place
        return None

    def _needs_valid(self, case: Case, output: Output) -> bool:
        if not self._contract.valid or any(map(self._is_cut, output.texts)):
            return False
        triples = zip(self._contract.outputs, case.expected.texts, output.texts, strict=True)
        is_missing = any(name not in NOT_FILES and right and found is None for name, right, found in triples)
        return not is_missing and self._wrong_place(case, output) is not None

    def _answer_of_valid(self, case: Case, output: Output) -> Any:
        self.preview([case], [output.as_reply()])
        return self._answers[id(case), output]

    def _is_cut(self, text: str | None) -> bool:
        return len(text or "") >= self._longest
