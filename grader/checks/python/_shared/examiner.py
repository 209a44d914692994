"""Runs a problem's cases, shrinks the first fault of each kind, and confirms it alone before reporting it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, takewhile
from typing import Any, Generic, TypeVar

from grader.checks._allowance import left_out
from grader.checks._credit import MOST, Credit, Tally, scaled
from grader.checks.base import Verdict
from grader.checks.python._shared.budgets import Budgets, is_stopped
from grader.checks.python._shared.case_runner import CaseRunner, Results
from grader.checks.python._shared.case_scores import commonest, tally_of
from grader.checks.python._shared.failed_cases import FailedCalls
from grader.checks.python._shared.program import Fault, Program
from grader.engines.python import Call, Failure, Isolation
from grader.engines.python.session import seed_of
from grader.model.report import Exhibit, Finding, Note

Case = TypeVar("Case")

TO_SEE_IT = "To see it on your own machine"


@dataclass(frozen=True)
class Evidence:
    """What a finding shows of its failing case."""

    query: str
    snippet: Sequence[str]
    """Lines of Python that show the fault once the function is imported. Empty if an exhibit has a command instead."""
    expected: str | None = None
    actual: str | None = None
    exhibits: Sequence[Exhibit] = ()
    other_names: Sequence[str] = ()
    """Of the program, which the snippet uses too."""


class Trial(ABC, Generic[Case]):
    """What a check supplies to the `Examiner`: how to send a case, judge its result, shrink it and show it."""

    isolation: Isolation = "imported"
    quick_steps = 100_000
    """The budget of a first try. Most right programs stay within it, and a loop is cheap to find with it."""
    largest_batch = 250_000
    """The most cases in a batch, whose results must fit into the sandbox's disk and output limits."""
    case_noun = "cases"
    """What messages call the cases, in the plural."""
    may_leave_out = False
    """Whether a slow program may skip its costliest cases. Not where all the outcomes are judged together."""
    has_one_result = True
    """Whether an outcome is what the program returned last, so that this line can be blamed for it."""

    def __init__(self, name: str, call: Call, budget: int | None) -> None:
        self.name, self.call, self.budget = name, call, budget

    @abstractmethod
    def sent(self, case: Case) -> object:
        """The case as it is sent to the driver. It must not contain the answer."""

    @abstractmethod
    def fault(self, case: Case, value: Any) -> Fault | None:
        """What is wrong with a result, if anything. The result is untrusted, and may have any shape."""

    @abstractmethod
    def evidence(self, case: Case, outcome: Any) -> Evidence:
        """How a finding shows this case. The outcome may be a `Failure`."""

    def example(self, case: Case) -> object:
        """The case as an author would write it under `examples`, or None if there is no way to."""
        return None

    def preview(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> None:
        """Called with each batch before `fault`, for work that is cheaper in bulk."""

    def hint(self, case: Case, fault: Fault) -> str | None:
        """The hint for a fault. The case is shrunk, so whatever is left in it contributes to the fault."""
        return fault.hint

    def numbers(self, case: Case) -> Iterable[int]:
        """The integers in a case that a right program might count up to."""
        return ()

    def simpler(self, case: Case) -> Iterable[Case]:
        """Strictly simpler cases, the boldest cuts first."""
        return ()

    def stubs(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> Iterable[Sequence[Any]]:
        """For each program that must earn nothing, its result on each case. `outcomes` are some of the student's."""
        constants: list[Any] = [None, [], *commonest(outcomes)]
        return ([constant] * len(cases) for constant in constants)

    @property
    def knows_results(self) -> bool:
        """Whether `right_result` can stand in for the function when another problem's function calls it."""
        return False

    def right_result(self, arguments: tuple[Any, ...]) -> tuple[str, Any] | None:
        """How the solution ends on a call that a student's code has made, and with what, if the problem says."""
        return None

    def is_right(self, case: Case, outcome: Any) -> bool:
        return not isinstance(outcome, Failure) and self.fault(case, outcome) is None


@dataclass(frozen=True)
class Examination:
    outcomes: list[Any]
    """The outcomes up to the first case without one: all, if there is no finding and none was left out."""
    cases: int
    """How many were run."""
    findings: tuple[Finding, ...]
    notes: tuple[Note, ...] = ()
    tally: Tally | None = None
    """Under `credit: cases`, for a program that runs and has a fault."""
    failed: FailedCalls | None = None
    examples: Mapping[str, object] = field(default_factory=dict)

    def verdict(self) -> Verdict:
        credit, scoring = self.tally.earned() if self.tally else (int(not self.findings), None)
        verdict = Verdict(credit, self.cases, self.findings, self.notes, scoring=scoring, failed=self.failed)
        return replace(verdict, examples=self.examples)


class Examiner(Generic[Case]):
    def __init__(self, program: Program, trial: Trial[Case], credit: Credit = "strict") -> None:
        self._program, self._trial, self._credit = program, trial, credit
        self._runner = CaseRunner(program, trial)
        self._examples: dict[str, object] = {}

    def examine(self, cases: Sequence[Case], further: Sequence[Case] = ()) -> Examination:
        """`further` cases are run if the others show no fault, and only as far as that is cheap."""
        if (watch := self._program.watch) and watch.most_cases and self._trial.may_leave_out:
            cases, further = cases[-watch.most_cases :], ()
        results, findings = self._judged(cases, self._runner.run)
        outcomes = dict(results.outcomes)
        if further and not findings and not results.left_out:
            more, findings = self._judged(further, self._runner.run_further, passed=len(cases))
            outcomes |= {len(cases) + number: outcome for number, outcome in more.outcomes.items()}
        run, tally = len(outcomes) + (results.runaway is not None), None
        if findings and self._credit == "cases" and self._program.explain and (results.outcomes or results.runaway):
            basic = self._runner.completed(cases, results)
            outcomes |= basic
            run, tally = len(outcomes), tally_of(self._trial, cases, basic)
        first = [outcomes[number] for number in takewhile(outcomes.__contains__, count())]
        failed = None
        if findings and self._program.explain and (outcomes or results.runaway):
            failed = FailedCalls(self._program, self._trial, [*cases, *further], outcomes, len(findings))
            if results.runaway:
                failed = replace(failed, outcomes=outcomes | {results.runaway[0]: results.runaway[2]})
        return Examination(
            first, run, findings, self._notes(results.left_out, len(cases)), tally, failed, self._examples
        )

    def isolate(self) -> None:
        """Use the next stricter isolation from now on."""
        self._runner.isolation = "imported" if self._runner.isolation == "shared" else "forked"

    def alone(self, case: Case) -> Any:
        """The case's outcome in a fresh process."""
        return self._runner.alone(case)

    def _judged(
        self, cases: Sequence[Case], run: Callable[[Sequence[Case]], Results[Case]], passed: int = 0
    ) -> tuple[Results[Case], tuple[Finding, ...]]:
        """Run and judge. If no fault recurs alone, state leaked between cases: rerun with stricter isolation."""
        while True:
            results = run(cases)
            if whole := self._fault_of_whole_program(results):
                return Results(), (whole,)
            faults = {number: self._fault(cases[number], results.outcomes[number]) for number in results.outcomes}
            suspects = {number: fault for number, fault in sorted(faults.items()) if fault}
            findings = self._findings(cases, results, suspects, passed + len(cases))
            if findings or not suspects:
                return results, findings
            self.isolate()

    def _fault_of_whole_program(self, results: Results[Case]) -> Finding | None:
        """The finding for a program that cannot be imported, lacks the function, or has only a placeholder."""
        name, outcomes = self._trial.name, list(results.outcomes.values())
        if not outcomes or not isinstance(last := outcomes[-1], Failure):
            return None
        if all(type(outcome) is Failure and outcome.cause == "unwritten" for outcome in outcomes):
            return self._program.finding(name, self._program.fault(name, last), last)
        return self._program.unusable(name, last)

    def _findings(
        self, cases: Sequence[Case], results: Results[Case], suspects: dict[int, Fault], total: int
    ) -> tuple[Finding, ...]:
        """A finding for the first confirmed fault of each kind, in the order of the cases.

        `total` also counts the cases that the program passed before these.
        """
        is_complete = len(results.outcomes) == len(cases)
        counts = Counter(fault.message for fault in suspects.values() if is_complete)
        firsts: dict[str, int] = {}
        for number, fault in suspects.items():
            firsts.setdefault(fault.kind, number)
        findings = {}
        if results.runaway:
            number, case, failure = results.runaway
            findings[number] = self._finding(case, failure, counts, total)
            firsts.pop(findings[number].kind, None)
        for kind, number in firsts.items():
            if findings and not self._program.explain:
                break
            if confirmed := self._confirmed(cases[number], results.outcomes[number], kind):
                findings[number] = self._finding(*confirmed, counts, total)
        return tuple(findings[number] for number in sorted(findings))

    def _confirmed(self, case: Case, outcome: Any, kind: str) -> tuple[Case, Any] | None:
        """The simplest case that shows this kind of fault in a fresh process, with its outcome."""
        simplest, _ = self._runner.shrunk(case, outcome, kind)
        for candidate in (case,) if simplest is case else (simplest, case):
            if candidate is case and self._runner.isolation == "forked":
                return case, outcome
            again = self.alone(candidate)
            if not is_stopped(again) and (fault := self._fault(candidate, again)) and fault.kind == kind:
                return candidate, again
        return None

    def _finding(self, case: Case, outcome: Any, counts: Counter[str], total: int) -> Finding:
        """`counts` has the number of cases, out of `total`, on which each message occurred."""
        fault = self._fault(case, outcome)
        assert fault is not None
        self._examples[fault.kind] = self._trial.example(case)
        told = replace(fault, hint=self._trial.hint(case, fault))
        if (alike := counts[fault.message]) and total > 1 and not isinstance(outcome, Failure):
            tally = f"It goes wrong like this on {alike:,} of the {total:,} {self._trial.case_noun}."
            told = replace(told, message=f"{fault.message} {tally}")
        evidence = self._trial.evidence(case, outcome)
        if evidence.snippet and self._program.mentions("random") and "import random" not in evidence.snippet:
            seeding = f"import random; random.seed({seed_of(self._trial.sent(case))})"
            evidence = replace(evidence, snippet=[seeding, *evidence.snippet])
        finding = build_finding(self._program, self._trial.name, told, evidence, outcome)
        if not self._trial.has_one_result:
            return finding
        return self._program.located(finding, self._trial.call, self._trial.sent(case), outcome)

    def _fault(self, case: Case, outcome: Any) -> Fault | None:
        if type(outcome) is Failure:
            return self._program.fault_in_case(self._trial.name, outcome)
        return self._trial.fault(case, outcome)

    def _notes(self, cases_left_out: int, total: int) -> tuple[Note, ...]:
        name, notes = self._trial.name, []
        file = self._program.file_of(name)
        if self._runner.isolation != self._trial.isolation:
            message = (
                f"What `{name}` returns depends on its earlier calls. Each case was run in a fresh import, "
                "but a caller that uses it twice may get a wrong result."
            )
            notes.append(Note(kind="state_left_behind", message=message, file=file))
        if cases_left_out:
            notes.append(left_out(name, cases_left_out, total, self._trial.case_noun, file))
        return tuple(notes)


class TooManySteps(Exception):
    pass


def examine_interactively(
    program: Program,
    trial: Trial[Case],
    case: Case,
    sent: object,
    answer: Callable[[tuple[Any, ...]], object],
    most_steps: int | None = None,
) -> Finding | None:
    """Run one case whose data stay outside the sandbox. `answer` replies to the driver's questions about it.

    Raises `TooManySteps` past `most_steps`.
    """
    budgets = Budgets(program, trial.call, trial.budget)
    budget = budgets.full()
    budget = replace(budget, steps=min(budget.steps, most_steps or budget.steps))
    [result] = budgets.measure([sent], budget, "shared", answer)
    budgets.spend(result)
    if most_steps and result.steps >= most_steps:
        raise TooManySteps
    outcome = budgets.final(result.outcome, budget)
    if isinstance(outcome, Failure) and (whole := program.unusable(trial.name, outcome)):
        return whole
    fault = program.fault(trial.name, outcome) if isinstance(outcome, Failure) else trial.fault(case, outcome)
    if fault and fault.kind == "not_defined":
        return program.finding(trial.name, fault, outcome)
    return build_finding(program, trial.name, fault, trial.evidence(case, outcome), outcome) if fault else None


def may_run_away(verdict: Verdict) -> bool:
    """Whether counting the program's work could take another full budget, and tell nothing new."""
    return any(finding.is_runaway for finding in verdict.findings)


def with_efficiency_finding(so_far: Verdict, finding: Finding, credit: Credit, cases: int) -> Verdict:
    """The verdict once `cases` more, on which work is counted, have ended in a finding."""
    verdict = replace(so_far, cases=so_far.cases + cases)
    if finding.kind != "inefficient" and so_far.findings:
        return verdict
    verdict = replace(verdict, findings=(*so_far.findings, finding))
    if credit == "strict":
        return replace(verdict, credit=0)
    if finding.kind == "inefficient":
        return scaled(verdict, 1 / 2, "It does more work than is allowed")
    return scaled(verdict, MOST, "It goes wrong only where its work is counted")


def build_finding(program: Program, name: str, fault: Fault, evidence: Evidence, outcome: object = None) -> Finding:
    failure = outcome if isinstance(outcome, Failure) else None
    finding = program.finding(name, fault, failure)
    exhibits = [*finding.exhibits, *evidence.exhibits]
    if evidence.snippet:
        script = program.script(name, evidence.snippet, evidence.other_names)
        exhibits.append(Exhibit(title=TO_SEE_IT, text=script, language="python"))
    details = {
        "query": evidence.query,
        "expected": evidence.expected,
        "actual": None if failure else evidence.actual,
        "exhibits": tuple(exhibits),
    }
    return finding.model_copy(update=details)
