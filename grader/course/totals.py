"""A course total from a student's grades."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from grader.course.grades import Grade, Standing
from grader.course.policy import Task, Terms, extended


class Share(NamedTuple):
    """An assignment's part in a total."""

    grade: Grade
    weight: float

    @property
    def earned(self) -> float:
        return self.weight * (self.grade.points or 0) / self.grade.max_points


def shares(terms: Terms, standing: Standing, now: datetime) -> list[Share]:
    """What a total is made of: work with points, and work that is missing past its deadline."""
    return [
        Share(grade, weight)
        for grade in standing.grades.values()
        if grade.points is not None or _is_overdue(grade, terms.zone, now)
        if (weight := weight_of(grade.task)) and grade.max_points
    ]


def weight_of(task: Task) -> float:
    """An assignment with no weight of its own weighs as much as its points."""
    return task.max_points if task.policy.weight is None else task.policy.weight


def percent(parts: Iterable[Share]) -> float | None:
    """The weighted mean, or None while nothing counts."""
    earned = weight = 0.0
    for share in parts:
        earned, weight = earned + share.earned, weight + share.weight
    return round(100 * earned / weight, 2) if weight else None


def _is_overdue(grade: Grade, zone: str, now: datetime) -> bool:
    if grade.status != "missing":
        return False
    deadline = extended(grade.task.policy.due or grade.task.policy.closes, grade.work.allowance, zone)
    return deadline is not None and deadline < now
