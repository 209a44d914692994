"""A problem's sequences, for the search for a faulty line."""

from collections.abc import Iterator, Sequence

from grader.checks.base import Bench
from grader.checks.prolog._locating.case_set import UNCOUNTED, PlannedCase, Result, Run, spread
from grader.checks.prolog._shared.goals import records_in
from grader.checks.prolog._shared.keys import Duplicates
from grader.checks.prolog.sequence.compiling import solved_script
from grader.checks.prolog.sequence.plan import DatabaseCases, Script
from grader.checks.prolog.sequence.running import StepRecord, first_fault, request
from grader.checks.prolog.sequence.screening import screen
from grader.engines.prolog import Reply, items

MOST_PASSED, MOST_SUSPECTED, MOST_DRAWN = 24, 32, 8
"""Each sequence needs a fork. Grading a repaired program tries the others."""


class Scripts:
    """The `CaseSet` of a `sequence` problem."""

    seconds_per_case = 0.006

    def __init__(self, db_cases: DatabaseCases, duplicates: Duplicates, bench: Bench) -> None:
        self._db_cases, self._duplicates, self._bench = db_cases, duplicates, bench
        self._scripts = _telling(db_cases, duplicates, bench)
        self.database = db_cases.database
        self.cases = [PlannedCase(UNCOUNTED, db_cases.budget)] * len(self._scripts)

    def runs(self, budgets: dict[int, int]) -> list[Run]:
        calls = self._db_cases.calls
        return [Run(request(calls, self._scripts[place].steps, budget), [place]) for place, budget in budgets.items()]

    def results(self, replies: Sequence[tuple[Run, Reply]]) -> list[list[Result]]:
        return [[self._result(self._scripts[run.cases[0]], reply)] for run, reply in replies]

    def covering(self, cases: Sequence[int], budget: int) -> str:
        goals = items(f"1-({','.join(self._goals(self._scripts[place]))})" for place in cases)
        return f"grader_coverage:cover(Goal-Goal,{budget},{goals})"

    def _result(self, script: Script, reply: Reply) -> Result:
        records = records_in(reply, StepRecord, least=len(script.steps))[: len(script.steps)]
        fault = first_fault(self._db_cases, script, records, self._duplicates, self._bench)
        return Result(not fault, sum(record.inferences for record in records), bool(records[-1].stopped))

    def _goals(self, script: Script) -> Iterator[str]:
        for step in script.steps:
            call = self._db_cases.calls[step.call]
            goal = call.goal(step.arguments)
            yield f"forall({goal if call.is_question else f'once({goal})'},true)"


def _telling(db_cases: DatabaseCases, duplicates: Duplicates, bench: Bench) -> list[Script]:
    """Some that screening passes and some that it does not, the shortest first."""
    screened, places = screen(db_cases, duplicates, bench, "[]"), range(len(db_cases.scripts))
    passed = spread(sorted(screened.passed_scripts), MOST_PASSED)
    suspected = spread([place for place in places if place not in screened.passed_scripts], MOST_SUSPECTED)
    drawn = (solved_script(steps, db_cases, bench) for steps in screened.suspects[:MOST_DRAWN])
    scripts = [*(db_cases.scripts[place] for place in sorted([*passed, *suspected])), *filter(None, drawn)]
    return sorted(scripts, key=lambda script: len(script.steps))
