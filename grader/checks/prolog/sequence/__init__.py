"""`check: sequence`: predicates that keep state, called one after another."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pydantic import Field

from grader.checks._allowance import left_out
from grader.checks._floats import Bounds, Tolerance
from grader.checks.base import Bench, Verdict
from grader.checks.prolog._shared.budgets import AUTHORS_BUDGET, Patience
from grader.checks.prolog._shared.declaration import declare
from grader.checks.prolog._shared.goals import TROUBLES, patiently
from grader.checks.prolog._shared.precheck import CallingProblem, Entry, require_answer
from grader.checks.prolog._shared.problem import compare_rule, duplicates_rule
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.checks.prolog._shared.tolerance import closeness
from grader.checks.prolog.sequence import explaining, screening
from grader.checks.prolog.sequence.generation import drawn, sequences
from grader.checks.prolog.sequence.plan import Call, Script, SequencePlan, Sheet, Step, Steps
from grader.checks.prolog.sequence.running import Duplicates, Fault, Result, first_fault, run, written
from grader.checks.prolog.sequence.shrinking import shrunk
from grader.engines.prolog import items
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Finding

SHRINKING_SHARE = 50
"""A loop is looked for on this fraction of the budget, and then confirmed on all of it."""
MOST_SUSPECTS = 12
"""The drawn sequences that get a fork of their own, when screening has not passed them."""


class Sequences(CallingProblem[SequencePlan]):
    """Calls that share state, for `assert` and `retract`. Each must answer as the solution's does at that point."""

    plan_type = SequencePlan
    kinds = ("wrong_answer", "missing_answer", "duplicate_answer", *TROUBLES)

    operations: list[str] = Field(
        min_length=1, description="Mode lines, as for `relation`, of the calls that are run to their first answer."
    )
    questions: list[str] = Field(
        default=[], description="Mode lines of the calls that are asked for all their answers, in any order."
    )
    start: str | None = Field(
        default=None, description="An operation without arguments, such as `reset`, that begins every sequence."
    )
    length: int = Field(default=16, ge=2, le=200, description="The most operations in one sequence.")
    duplicates: Duplicates = Field(
        default="allowed", description="Whether a question may repeat an answer: `allowed`, `none` or `as_solution`."
    )
    compare: dict[str, Literal["set", "bag"]] = Field(
        default={}, description="Name of a `--` argument → `set` or `bag`, for a list whose order does not matter."
    )
    cases: int | None = Field(
        default=None,
        ge=0,
        le=10_000,
        description="How many sequences are drawn beyond the basic ones. By default as many as hold 10,000 calls.",
    )
    tolerance: Tolerance = Bounds()

    def headline(self) -> str:
        return ", ".join([*self.operations, *self.questions])

    def rules(self, material: Material) -> list[str]:
        rules = [
            f"Your program is loaded afresh, and then gets up to {self.length} operations, with questions in between.",
            self.start and f"Every sequence begins with `{self.start}`.",
            "An operation is run to its first answer. It must succeed or fail, and bind its arguments, as described.",
            self.questions and "A question must give all the right answers, in any order, and no others.",
            self.questions and duplicates_rule("A question", self.duplicates),
            *(compare_rule(name, way) for name, way in self.compare.items()),
            (self.tolerance != Bounds() or "float" in self.headline()) and self.tolerance.rule(),
            "No call may raise an error.",
            *self.shared_rules(material, "Each call"),
            "The points need every sequence to be right.",
        ]
        return [rule for rule in rules if isinstance(rule, str) and rule]

    def compile(self, bench: Bench) -> SequencePlan:
        sheets = tuple(self._sheet(bench, database) for database in self.databases_in(bench.material))
        doubts = [doubt for call in sheets[0].calls for doubt in call.declaration.doubts]
        return SequencePlan(sheets=sheets, warnings=tuple(dict.fromkeys([*doubts, *_doubts(sheets)])))

    def grade(self, plan: SequencePlan, bench: Bench) -> Verdict:
        total = sum(len(sheet.scripts) for sheet in plan.sheets)
        patience = self.patience(bench, total)
        cases = drawn_cases = 0
        for sheet in plan.sheets:
            entry = Entry(bench, (call.declaration for call in sheet.calls), sheet.database)
            if entry.faults:
                return Verdict(0, cases, entry.faults)
            screened = screening.screen(sheet, self.duplicates, bench, entry.watch)
            for place, script in enumerate(sheet.scripts):
                if place in screened.passed_scripts:
                    cases += 1
                    patience.finished_cheaply(1, None)
                    continue
                if patience.should_skip():
                    continue
                fault, budget = self._patient_fault(script, sheet, patience, entry, bench)
                if fault and fault.kind == "too_slow":
                    if patience.may_leave_out():
                        continue
                    patience.found_too_slow()
                cases += 1
                if fault:
                    return Verdict(0, cases, (self._finding(fault, sheet, budget, entry, bench),))
            drawn_cases += screened.passed_drawn
            for steps in screened.suspects[: self.cases or MOST_SUSPECTS]:
                # A slow program has had its share on the basic sequences.
                if patience.is_slow or not (solved := _solved(steps, sheet, bench)):
                    continue
                fault, budget = self._patient_fault(solved, sheet, patience, entry, bench)
                drawn_cases += 1
                if fault and fault.kind != "too_slow":
                    return Verdict(0, cases + drawn_cases, (self._finding(fault, sheet, budget, entry, bench),))
        if cases == total:
            return Verdict(1, cases + drawn_cases)
        name = plan.sheets[0].calls[0].declaration.shown
        return Verdict(1, cases + drawn_cases, notes=(left_out(name, total - cases, total, "sequences"),))

    def _sheet(self, bench: Bench, database: str | None) -> Sheet:
        lines = [
            *(("operations", line) for line in self.operations),
            *(("questions", line) for line in self.questions),
            *(("start", line) for line in filter(None, [self.start])),
        ]
        calls = tuple(self._call(bench, key, line, database) for key, line in lines)
        if self.start and calls[-1].values:
            raise AuthorError("It must be an operation without arguments, such as `reset`.", "start")
        compared = {
            name
            for call in calls
            for name, way in zip(call.declaration.names, call.orders, strict=True)
            if way != "exact"
        }
        for name in self.compare.keys() - compared:
            raise AuthorError(f"No operation or question has a `--` argument called `{name}`.", "compare")

        scripts, most = [], 0
        opening = (Step(len(calls) - 1, ()),) if self.start else ()
        for steps in sequences(calls, self.length, opening):
            results = run(bench.tool(Reference), calls, steps, database, AUTHORS_BUDGET)
            so_far = ", ".join(calls[step.call].shown(step.arguments) for step in steps[: len(results)])
            require_answer(results[-1], so_far if len(so_far) < 200 else f"…{so_far[-190:]}", "operations")
            scripts.append(Script(steps=steps, expected=tuple(result.answers for result in results)))
            most = max(most, *(result.inferences for result in results))
        sheet = Sheet(
            database=database,
            calls=calls,
            scripts=tuple(scripts),
            budget=self.budget_for(most),
            drawn=tuple(drawn(calls, self.length, opening, self.cases)),
        )
        close = self._closeness(sheet, bench)
        compared_calls = tuple(
            self._compared(call, line, close, bench, database) for call, (_, line) in zip(calls, lines, strict=True)
        )
        records = screening.solutions_records(sheet, self.duplicates, bench)
        return sheet.model_copy(update={"calls": compared_calls, "records": records})

    def _closeness(self, sheet: Sheet, bench: Bench) -> str | None:
        def texts(scripts: Iterable[Script | None]) -> Iterator[str]:
            steps = (answers for script in scripts if script for answers in script.expected)
            return (items(answer.values) for answers in steps for answer in answers)

        def solve_again() -> Iterator[str]:
            return texts(_solved(script.steps, sheet, bench) for script in sheet.scripts)

        return closeness(bench.tool(Reference), sheet.database, self.tolerance, texts(sheet.scripts), solve_again)

    def _compared(self, call: Call, line: str, close: str | None, bench: Bench, database: str | None) -> Call:
        """The call, declared with the ways in which its answers are compared."""
        compare = {name: way for name, way in zip(call.declaration.names, call.orders, strict=True) if way != "exact"}
        if not (compare or close):
            return call
        reference = bench.tool(Reference)
        declared = declare(
            reference, bench.material, line, database, forbid=self.forbid, compare=compare, closeness=close
        )
        return call.model_copy(update={"declaration": declared})

    def _call(self, bench: Bench, key: str, line: str, database: str | None) -> Call:
        reference = bench.tool(Reference)
        try:
            declared = declare(reference, bench.material, line, database, forbid=self.forbid)
        except AuthorError as error:
            raise AuthorError(str(error), key if error.key == "signature" else error.key) from None
        if not reference.inspect(declared.indicator, database).defined:
            raise AuthorError(f"The solution does not define `{declared.shown}`.", key)
        [said] = reference.ask(f"grader_steps:argument_values({declared.whole})", database).dicts()
        arguments = list(zip(declared.names, declared.modes, said["values"], strict=True))
        for name, mode, values in arguments:
            if mode != "out" and not values:
                raise AuthorError(f"The type of `{name}` in `{declared.shown}` has no value without variables.", key)
        orders = tuple(self.compare.get(name, "exact") if mode == "out" else "exact" for name, mode, _ in arguments)
        return Call(declaration=declared, is_question=key == "questions", orders=orders, **said)

    def _fault(self, script: Script, sheet: Sheet, budget: int, entry: Entry, bench: Bench) -> Fault | None:
        results = run(bench.tool(Program), sheet.calls, script.steps, sheet.database, budget, entry.watch)
        return first_fault(sheet, script, results, self.duplicates, bench)

    def _patient_fault(
        self, script: Script, sheet: Sheet, patience: Patience, entry: Entry, bench: Bench
    ) -> tuple[Fault | None, int]:
        """Also returns the budget that each call was given."""

        def run_on(budget: int) -> list[Result]:
            return run(bench.tool(Program), sheet.calls, script.steps, sheet.database, budget, entry.watch)

        results, budget = patiently(patience, run_on, sheet.budget, written(sheet.calls, script.steps))
        return first_fault(sheet, script, results, self.duplicates, bench), budget

    def _finding(self, fault: Fault, sheet: Sheet, given: int, entry: Entry, bench: Bench) -> Finding:
        if not bench.explain:
            return Finding(kind=fault.kind, message="A sequence goes wrong.")
        stopped = fault.results[-1].stopped
        budget = max(1, sheet.budget // SHRINKING_SHARE) if stopped == "budget" else sheet.budget

        def fault_of(steps: Steps) -> Fault | None:
            script = _solved(steps, sheet, bench)
            return self._fault(script, sheet, budget, entry, bench) if script else None

        # Any other limit takes seconds to reach each time, and so does a slow program's end.
        slow = any(result.inferences > budget for result in fault.results)
        if stopped in (None, "budget", "halt", "forbidden") and not slow:
            smaller = shrunk(fault, sheet.calls, 1 if self.start else 0, fault_of)
            if smaller is not fault and budget < sheet.budget:
                smaller = self._fault(smaller.script, sheet, given, entry, bench) or fault
            fault = smaller
        return explaining.finding(fault, sheet.model_copy(update={"budget": given}), entry.file, bench.tool(Program))


def _solved(steps: Steps, sheet: Sheet, bench: Bench) -> Script | None:
    """The steps with the solution's answers, unless it goes wrong on them."""
    solved = run(bench.tool(Reference), sheet.calls, steps, sheet.database, sheet.budget)
    if solved[-1].stopped or solved[-1].error:
        return None
    return Script(steps=steps, expected=tuple(result.answers for result in solved))


def _doubts(sheets: Sequence[Sheet]) -> Iterator[str]:
    answered: dict[str, set[bool]] = {}
    seen = set()
    for sheet in sheets:
        for script in sheet.scripts:
            for step, answers in zip(script.steps, script.expected, strict=True):
                answered.setdefault(sheet.calls[step.call].declaration.shown, set()).add(bool(answers))
                seen.add((sheet.database, step, answers))
    for shown, outcomes in answered.items():
        if outcomes == {False}:
            yield f"`{shown}` fails in every sequence. Do its types hold the values that it needs?"
    if len(seen) == len({(database, step) for database, step, _ in seen}):
        yield "No answer depends on the calls before it, so state is not tested. Add a question that shows it."


PROBLEM = Sequences
