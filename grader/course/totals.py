"""A course total from a student's grades."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.course.grades import Grade, StudentGrades
from grader.course.policy import CourseRules, GradedAssignment
from grader.model.points import rounded


class Share(NamedTuple):
    """An assignment's part in a total."""

    grade: Grade
    weight: float
    dropped: bool = False

    @property
    def earned(self) -> float:
        return self.weight * (self.grade.points or 0) / self.grade.max_points


def shares(rules: CourseRules, student_grades: StudentGrades, now: datetime) -> list[Share]:
    """What a total is made of: work with points, and work that is missing past its deadline."""
    parts = [
        Share(grade, weight)
        for grade in student_grades.grades.values()
        if grade.points is not None or _is_overdue(grade, rules.zone, now)
        if (weight := weight_of(grade.assignment)) and grade.max_points
    ]
    for place in _lowest(parts, rules.drop_lowest):
        parts[place] = parts[place]._replace(dropped=True)
    return parts


def weight_of(assignment: GradedAssignment) -> float:
    """An assignment with no weight of its own weighs as much as its points."""
    return assignment.max_points if assignment.policy.weight is None else assignment.policy.weight


def percent(parts: Iterable[Share]) -> float | None:
    """The weighted mean, or None while nothing counts."""
    kept = [part for part in parts if not part.dropped]
    return rounded(100 * _mean(kept)) if kept else None


def _mean(parts: Sequence[Share]) -> float:
    return sum(part.earned for part in parts) / sum(part.weight for part in parts)


def _lowest(parts: Sequence[Share], most: int) -> list[int]:
    """The places of up to `most` shares without which the mean is highest. At least one share stays.

    With unequal weights these need not have the lowest percentages. Each round drops those that lie furthest below the
    mean so far, until it stops rising (Dinkelbach's method).
    """
    if not most or len(parts) < 2:
        return []
    droppable = [place for place, part in enumerate(parts) if part.grade.assignment.policy.droppable]
    mean = _mean(parts)
    while True:
        gains = sorted((parts[place].earned - mean * parts[place].weight, place) for place in droppable)
        dropped = [place for gain, place in gains[: min(most, len(parts) - 1)] if gain < 1e-9]
        before, mean = mean, _mean([part for place, part in enumerate(parts) if place not in dropped])
        if mean < before + 1e-12:
            return dropped


def _is_overdue(grade: Grade, zone: str, now: datetime) -> bool:
    if grade.status != "missing":
        return False
    deadline = grade.assignment.policy.times_for(grade.work, zone).deadline
    return deadline is not None and deadline < now
