"""The late penalty, and the grace days that waive it."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.course.policy import CourseRules, GradedAssignment, StudentWork
from grader.course.times import days_after


class Lateness(NamedTuple):
    """An attempt's days past the student's own due time, and how many of them grace days cover."""

    days: int = 0
    covered: int = 0

    def penalty(self, assignment: GradedAssignment) -> float:
        """In percent."""
        return min(100, (self.days - self.covered) * assignment.policy.late_penalty)

    def reduced(self, points: float, assignment: GradedAssignment) -> float:
        """What is left of these points after the penalty."""
        return points * (1 - self.penalty(assignment) / 100)


ON_TIME = Lateness()


def spend_grace_days(
    rules: CourseRules, record: Mapping[int, StudentWork]
) -> tuple[dict[int, dict[int, Lateness]], dict[int, int]]:
    """For each assignment, the lateness of its late attempts, and the grace days spent on it.

    Days are spent in the order in which uploads arrive, whatever they score. So no later upload and no regrade takes
    a day away from earlier work, and the balance says nothing about a hidden result.
    """
    late = [
        (attempt.arrived, attempt.id, key, days)
        for key, work in record.items()
        if (due := rules.assignments[key].policy.due) and not work.extension.excused
        for attempt in work.attempts
        if attempt.arrived > due and not attempt.failed
        if (days := days_after(attempt.arrived, due, rules.zone) - work.extension.days) > 0
    ]
    lateness: dict[int, dict[int, Lateness]] = {}
    spent: dict[int, int] = {}
    left = rules.grace_days
    for _, attempt_id, key, days in sorted(late):
        policy = rules.assignments[key].policy
        wanted = days if policy.max_grace_days is None else min(days, policy.max_grace_days)
        more = min(left, wanted - spent.get(key, 0)) if policy.late_penalty else 0
        spent[key] = spent.get(key, 0) + more
        left -= more
        lateness.setdefault(key, {})[attempt_id] = Lateness(days, spent[key])
    return lateness, spent
