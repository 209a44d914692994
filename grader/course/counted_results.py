"""A result from any version of an assignment, counted problem by problem against the current one.

Each problem keeps the share of its points that it earned. The current version says what it is worth, and whether it is
a bonus or hidden. A problem that is gone, or is now marked by hand, counts for nothing.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from grader.course.policy import GradedAssignment
from grader.model.report import SCORE_DIGITS, Report


class CountedScore(NamedTuple):
    score: float
    bonus: float = 0
    """The part of the score that bonus problems earned."""
    unchecked: tuple[str, ...] = ()
    """The problems that were added since, and so have no result."""


def counted_score(assignment: GradedAssignment, results: Mapping[str, tuple[float, float]]) -> CountedScore:
    """`results` has each problem's score, and what that was out of."""
    score, bonus, unchecked = 0.0, 0.0, []
    for problem in assignment.checked:
        if result := results.get(problem.id):
            earned = _scaled(problem.points, *result)
            score, bonus = score + earned, bonus + earned if problem.bonus else bonus
        else:
            unchecked.append(problem.id)
    return CountedScore(round(score, SCORE_DIGITS), bonus, tuple(unchecked))


def counted_report(assignment: GradedAssignment, report: Report) -> Report:
    """Without the problems that are withheld from the reader."""
    results = {problem.id: problem for problem in report.problems}
    # Problems that were all hidden, or all visible, shared a sandbox, so the notes of one can tell of another.
    telling = {results[each.id].hidden for each in assignment.withheld_problems if each.id in results}
    problems = [
        result.model_copy(
            update={
                "score": _scaled(each.points, result.score, result.max_score),
                "max_score": each.points,
                "hidden": each.hidden,
                "bonus": each.bonus or None,
                "notes": () if result.hidden in telling else result.notes,
            }
        )
        for each in assignment.checked
        if (result := results.get(each.id))
    ]
    counted = Report.of(report.submission, problems, report.notes)
    return counted.model_copy(update={"max_score": assignment.max_checked})


def counted_mark(points: float, out_of: float | None, most: float) -> float:
    """A mark by hand keeps its share too. `most` is what its problem is worth now."""
    return min(most, _scaled(most, points, out_of or most))


def as_of(now: datetime, assignment: GradedAssignment, report: Report) -> Report:
    """For a page: once they are released, no problem is called hidden."""
    return report.released() if assignment.policy.is_released(now) else report


def _scaled(most: float, score: float, out_of: float) -> float:
    return score if most == out_of else round(most * score / out_of, SCORE_DIGITS)
