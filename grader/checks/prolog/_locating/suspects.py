"""Chooses the clauses to show where no repair was found."""

from collections import Counter
from collections.abc import Mapping, Sequence

from grader.checks._locating.faulty_program import CoveredCase, Unit
from grader.checks._locating.ranking import ochiai

MOST_GOALS, WEIGHT_OF_GOALS = 5, 0.2
"""A longer clause has more room for a slip."""
REPEATED = 0.6
"""Clauses that take part in the same cases are one lead. Each after the first counts for so much less."""
NEARLY = 0.9
"""The share of a marked clause's score that makes another worth showing beside it."""
LEAST = 0.3
"""The share of the best score below which no clause is shown."""


def likeliest_clauses(goals: Mapping[Unit, int], cases: Sequence[CoveredCase], marked: Sequence[Unit]) -> list[Unit]:
    """`goals` are the clauses that may be shown, each with its number of goals."""
    scores = {
        unit: score * (1 + min(goals[unit], MOST_GOALS)) ** WEIGHT_OF_GOALS
        for unit, score in ochiai(list(goals), cases).items()
    }
    least = max([LEAST * max(scores.values(), default=0), *(NEARLY * scores.get(unit, 0) for unit in marked)])
    weighted = {unit: score for unit, score in scores.items() if score and score >= least}
    leads: Counter[tuple[bool, ...]] = Counter()
    for unit in sorted(weighted, key=lambda unit: -weighted[unit]):
        lead = tuple(unit in case.units for case in cases)
        weighted[unit] *= REPEATED ** leads[lead]
        leads[lead] += 1
    return sorted(weighted, key=lambda unit: -weighted[unit])
