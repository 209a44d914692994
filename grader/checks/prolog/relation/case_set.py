"""A relation's queries, for the search for a faulty line."""

from collections.abc import Sequence
from itertools import groupby

from grader.checks.base import Bench
from grader.checks.prolog._locating.case_set import PlannedCase, Result, Run
from grader.checks.prolog._shared.sessions import Inspection, Program
from grader.checks.prolog.relation.answer_comparison import Judge, Trial
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.own_facts import plan_on_own_facts
from grader.checks.prolog.relation.plan import Case, DatabaseCases, RelationPlan
from grader.engines.prolog import Outcome, Reply, items
from grader.engines.prolog.outcomes import FIELD, SETTLED

STREAM = 12
"""How many answers of an endless stream are looked at."""
SPARE_ANSWERS = 1
SECONDS_PER_QUERY, SECONDS_PER_INPUT = 0.00015, 0.0005


class Queries:
    """The `CaseSet` of a relation."""

    def __init__(self, keys: Keys, bench: Bench, db_cases: DatabaseCases, inspection: Inspection) -> None:
        self._keys, self._db_cases, self._judge = keys, db_cases, Judge(keys, bench, db_cases)
        declaration = db_cases.declaration
        inspection = inspection.when_fed() if declaration.reads else inspection
        self._isolated = inspection.isolation == "fork"
        options = [*inspection.options(), *(["printing"] if keys.judges_output else []), "brief"]
        self._setting = declaration.setting(options)
        self._cases = [*sorted(db_cases.cases), *db_cases.drawn]
        self._judged: dict[tuple[int, str], bool] = {}
        self.database = db_cases.database
        self.cases = [PlannedCase(case.used, case.budget, case.query.mode) for case in self._cases]
        self.seconds_per_case = SECONDS_PER_INPUT if declaration.reads else SECONDS_PER_QUERY

    def runs(self, budgets: dict[int, int]) -> list[Run]:
        def fork(place: int) -> tuple[int, int]:
            return self._most(self._cases[place]), place if self._isolated else 0

        runs = []
        for (most, _), group in groupby(sorted(budgets, key=fork), key=fork):
            places = list(group)
            queries = items(f"{budgets[place]}-{self._cases[place].query.arguments}" for place in places)
            # Writing and judging answers is no counted work, so only a few more than are due get reported.
            room = min(most, SPARE_ANSWERS + max(self._cases[place].expected.count(FIELD) for place in places))
            runs.append(Run(f"grader_observe:careful({self._setting},{most},{room},{queries})", places))
        return runs

    def results(self, replies: Sequence[tuple[Run, Reply]]) -> list[list[Result]]:
        seen = [list(zip(run.cases, map(Outcome.parse, reply.records), strict=False)) for run, reply in replies]
        doubtful: dict[tuple[int, str], Trial] = {}
        for place, outcome in (each for outcomes in seen for each in outcomes):
            key = (place, outcome.record())
            if outcome.status not in ("end", "more") or key[1] == self._cases[place].expected:
                self._judged[key] = outcome.status in ("end", "more")
            elif key not in self._judged:
                doubtful[key] = (self._cases[place], outcome)
        for key, judgement in zip(doubtful, self._judge.judgements(list(doubtful.values())), strict=True):
            self._judged[key] = not judgement.faults and not self._is_endless(*doubtful[key])
        return [
            [
                Result(self._judged[place, outcome.record()], outcome.usage.used, outcome.status not in SETTLED)
                for place, outcome in outcomes
            ]
            for outcomes in seen
        ]

    def covering(self, cases: Sequence[int], budget: int) -> str:
        queries = items(f"{self._most(self._cases[place])}-{self._cases[place].query.arguments}" for place in cases)
        return f"grader_coverage:cover({self._db_cases.declaration.call},{budget},{queries})"

    def _most(self, case: Case) -> int:
        if self._keys.answers == "first":
            return 1
        return STREAM if self._may_stream(case) else max(STREAM, 10 * self._db_cases.most)

    def _may_stream(self, case: Case) -> bool:
        return case.infinite or self._keys.answers == "some"

    def _is_endless(self, case: Case, outcome: Outcome) -> bool:
        """It was stopped after ten times the answers that the solution ever has."""
        return outcome.status == "more" and self._keys.answers != "first" and not self._may_stream(case)


def queries_of(keys: Keys, plan: RelationPlan, bench: Bench, database: str | None) -> Queries | None:
    if plan.own_facts and database is None and (own := plan_on_own_facts(keys, plan, bench)):
        keys, plan, bench = own
    db_cases = min(plan.per_database, key=lambda each: (each.hidden, each.database != database))
    if db_cases.hidden:
        return None
    declaration = db_cases.declaration
    inspection = bench.tool(Program).inspect(declaration.indicator, db_cases.database, declaration.mentions)
    return Queries(keys, bench, db_cases, inspection) if inspection and inspection.defined else None
