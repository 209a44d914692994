"""Chooses among the clauses of a wrong answer's proof, where the solution cannot judge the student's own helpers."""

from collections.abc import Sequence
from typing import TypeVar

from grader.checks._locating.faulty_program import CoveredCase, Unit
from grader.checks._locating.ranking import ochiai
from grader.checks.prolog._shared.coverage import PROBES_COST, coverage
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog.relation.explaining.context import FaultContext, Place
from grader.checks.prolog.relation.plan import FAILS, Batch
from grader.engines.prolog import items

MOST_CASES = 40
"""Of those with a wrong answer, and again of those with right ones."""
MOST_ANSWERS = 5
MOST_BUDGET = 100_000
NEARLY = 0.9
"""The share of the best score that makes a clause as likely."""
MOST_LIKELIEST = 2

T = TypeVar("T")


def likeliest(context: FaultContext, clauses: Sequence[Place]) -> list[Place]:
    """The one or two that are most in the proofs of wrong answers, and least in those of right answers.

    Empty if that does not tell them apart.
    """
    database = context.result.db_cases.database
    results = [
        each for each in context.progress.results if each.db_cases.database == database and each.judgement.faults
    ]
    faulty = {each.case.query for each in results}
    failing = _spread(
        [context.result.case, *(each.case for each in results if "wrong_answer" in each.judgement.faults)]
    )
    ended = context.progress.ended[database]
    passing = _spread([case for case in ended if case.expected != FAILS and case.query not in faulty])
    cases = [*failing, *passing]
    most = 1 if context.keys.answers == "first" else max(MOST_ANSWERS, context.witness.place + 1)
    queries = items(f"{most}-{case.query.arguments}" for case in cases)
    budget = min(MOST_BUDGET, PROBES_COST * Batch.of(cases).budget)
    goal = f"grader_coverage:cover({context.declaration.call},{budget},{queries})"
    found = coverage(context.bench.tool(Program), database, [context.declaration.indicator], context.right, goal)

    units = [Unit(probe.file, probe.clause, probe.clause) for probe in found.probes]
    covered = [
        CoveredCase(number >= len(failing), frozenset(units[place] for place in trace.proving))
        for number, trace in enumerate(found.traces)
        if trace.proving
    ]
    scores = ochiai([Unit(file, line, line) for file, line in filter(None, clauses)], covered)
    best = [unit for unit, score in scores.items() if score >= NEARLY * max(scores.values())]
    if len(best) == len(scores):
        return []
    return [(unit.file, unit.first) for unit in best[:MOST_LIKELIEST]]


def _spread(cases: list[T]) -> list[T]:
    return cases[:: 1 + len(cases) // MOST_CASES]
