"""Runs a relation's failing queries again, with right answers from the other problems' predicates.

A call whose right answers the sandbox has not been given goes to the program's own clauses, and is reported. The
queries are run until no such call is left.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from grader.checks.base import Bench
from grader.checks.prolog._shared.declaration import Declaration
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.checks.prolog._shared.verdicts import UNREADABLE
from grader.checks.prolog.relation.results import CaseResult
from grader.checks.prolog.relation.student_run import StudentRun, budgeter_for
from grader.engines.prolog import Outcome, items, string

MOST_QUERIES = 20
MOST_ROUNDS = 8
MOST_CALLS = 1000
CALL = "call "
"""Starts the detail of a record in which runtimes/prolog/explaining/mending.pl reports a call."""


@dataclass(frozen=True)
class FailedQueries:
    """The `FailedCases` of a relation. Those on hidden facts are left out, or the note would tell of these."""

    bench: Bench
    student_runs: dict[str | None, StudentRun]
    results: Sequence[CaseResult]
    """The smallest of each kind, and then all."""
    findings: int

    @property
    def name(self) -> str:
        return self._declaration.shown

    def may_call(self, other: Self) -> bool:
        return bool(self.results) and other._declaration.indicator in self._callees

    def are_mended_by(self, others: Sequence[Self], throwaway: Bench) -> bool:
        databases = dict.fromkeys(result.db_cases.database for result in self.results)
        try:
            return all(self._are_mended_on(database, others, throwaway) for database in databases)
        except UNREADABLE:
            return False

    @property
    def _declaration(self) -> Declaration:
        return next(iter(self.student_runs.values())).db_cases.declaration

    @cached_property
    def _callees(self) -> set[str]:
        goal = f"grader_mending:callees({self._declaration.indicator})"
        try:
            reply = self.bench.tool(Program).call(goal, self.results[0].db_cases.database, cpu_seconds=2)
            return {said["callee"] for said in reply.dicts()}
        except UNREADABLE:
            return set()

    def _are_mended_on(self, database: str | None, others: Sequence[Self], throwaway: Bench) -> bool:
        first = self.student_runs[database]
        helpers = [other._declaration for other in others]
        results = [result for result in self.results if result.db_cases.database == database]
        sample = [*results[: self.findings], *results[:: 1 + len(results) // MOST_QUERIES]]
        cases = list(dict.fromkeys(result.case for result in sample))

        program, declaration = throwaway.tool(Program), first.db_cases.declaration
        if not program.inspect(declaration.indicator, database, declaration.mentions):
            return False
        budgeter = budgeter_for(first.keys, throwaway, [first.db_cases])
        runner = StudentRun(first.keys, throwaway, first.db_cases, first.inspection, budgeter).runner
        table: dict[str, str] = {}
        for _ in range(MOST_ROUNDS):
            known = items(f"{string(call)}-{answers}" for call, answers in table.items())
            mend = f"grader_mending:mend({items(helper.indicator for helper in helpers)},{known})"
            program.call(mend, database, fork=False, quotes="string")
            outcomes: list[Outcome] = []
            for case in cases:
                outcomes += runner.carefully([case], [case.budget], runner.most_answers(case, only_first=False))
                if outcomes[-1].status not in ("end", "more", "error"):
                    break
            details = (detail for outcome in outcomes for detail in outcome.details)
            calls = {detail.removeprefix(CALL) for detail in details if detail.startswith(CALL)} - table.keys()
            if not calls:
                judgements = first.judge.judgements(list(zip(cases, outcomes, strict=False)))
                return bool(table) and not any(judgement.faults for judgement in judgements)
            if len(table) + len(calls) > MOST_CALLS:
                return False
            table |= self._right_answers(helpers, sorted(calls), database)
        return False

    def _right_answers(self, helpers: list[Declaration], calls: list[str], database: str | None) -> dict[str, str]:
        """For each call a Prolog list of texts, or `unknown`."""
        goal = (
            f"grader_truth:right_answers({items(string(each.whole) for each in helpers)},{items(map(string, calls))})"
        )
        said = list(self.bench.tool(Reference).call(goal, database, cpu_seconds=5, quotes="string").dicts())
        found = {call: items(map(string, each["answers"])) for call, each in zip(calls, said, strict=False) if each}
        return {call: found.get(call, "unknown") for call in calls}
