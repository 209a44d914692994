"""A course total from a student's grades."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from grader.course.grades import Grade, StudentGrades
from grader.course.policy import CourseRules, GradedAssignment, extended


class Share(NamedTuple):
    """An assignment's part in a total."""

    grade: Grade
    weight: float

    @property
    def earned(self) -> float:
        return self.weight * (self.grade.points or 0) / self.grade.max_points


def shares(rules: CourseRules, student_grades: StudentGrades, now: datetime) -> list[Share]:
    """What a total is made of: work with points, and work that is missing past its deadline."""
    return [
        Share(grade, weight)
        for grade in student_grades.grades.values()
        if grade.points is not None or _is_overdue(grade, rules.zone, now)
        if (weight := weight_of(grade.assignment)) and grade.max_points
    ]


def weight_of(assignment: GradedAssignment) -> float:
    """An assignment with no weight of its own weighs as much as its points."""
    return assignment.max_points if assignment.policy.weight is None else assignment.policy.weight


def percent(parts: Iterable[Share]) -> float | None:
    """The weighted mean, or None while nothing counts."""
    earned = weight = 0.0
    for share in parts:
        earned, weight = earned + share.earned, weight + share.weight
    return round(100 * earned / weight, 2) if weight else None


def _is_overdue(grade: Grade, zone: str, now: datetime) -> bool:
    if grade.status != "missing":
        return False
    deadline = extended(grade.assignment.policy.due or grade.assignment.policy.closes, grade.work.extension, zone)
    return deadline is not None and deadline < now
