"""The tests of a plunit file, for the search for a faulty line."""

from collections.abc import Sequence

from grader.checks.base import Bench
from grader.checks.prolog._locating.case_set import UNCOUNTED, PlannedCase, Result, Run
from grader.checks.prolog._shared.goals import records_in
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog.plunit.plan import Case, Suite
from grader.checks.prolog.plunit.running import PlunitRecord, passes, request
from grader.engines.prolog import Reply, items


class SuiteCases:
    """The `CaseSet` of a `plunit` problem. A test is run without the earlier ones, unless those are asked for too."""

    seconds_per_case = 0.001

    def __init__(self, suite: Suite, bench: Bench) -> None:
        self._suite, self._bench = suite, bench
        self._quotes = bench.tool(Program).load(suite.database).syntax.quotes
        self._judged: dict[tuple[Case, str | None], bool] = {}
        self.database = suite.database
        self.cases = [PlannedCase(UNCOUNTED, case.budget, case.name) for case in suite.cases]

    def runs(self, budgets: dict[int, int]) -> list[Run]:
        places = sorted(budgets)
        cases = [self._suite.cases[place].model_copy(update={"budget": budgets[place]}) for place in places]
        return [Run(request(self._suite, cases), places)]

    def results(self, replies: Sequence[tuple[Run, Reply]]) -> list[list[Result]]:
        return [
            [
                Result(self._passes(self._suite.cases[place], record), record.inferences, bool(record.stopped))
                for place, record in zip(run.cases, records_in(reply, PlunitRecord, len(run.cases)), strict=False)
            ]
            for run, reply in replies
        ]

    def covering(self, cases: Sequence[int], budget: int) -> str:
        tests = (self._suite.cases[place] for place in cases)
        goals = items(f"1-(grader_suite_run:bare_test({test.fixture},{test.run}))" for test in tests)
        return f"grader_suite_run:install({self._suite.prelude}),grader_coverage:cover(Goal-Goal,{budget},{goals})"

    def _passes(self, case: Case, record: PlunitRecord) -> bool:
        if (case, record.seen) not in self._judged:
            self._judged[case, record.seen] = passes(case, record, self._suite, self._quotes, self._bench)
        return self._judged[case, record.seen]
