"""The late penalty, and the grace days that waive it."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from grader.course.policy import Attempt, CourseRules, GradedAssignment, Policy, StudentWork

_Place = tuple[datetime, int]
"""In the queue for grace days: an upload's time of arrival, and its id."""


class Lateness(NamedTuple):
    """An attempt's days past the student's own due time, and how many of them grace days cover."""

    days: int = 0
    covered: int = 0
    is_unknown: bool = False
    """It was imported without a time, and may be late. Until staff say, it has no points and spends no grace day."""

    def penalty(self, assignment: GradedAssignment) -> float:
        """In percent."""
        return min(100, (self.days - self.covered) * assignment.policy.late_penalty)

    def reduced(self, points: float, assignment: GradedAssignment) -> float:
        """What is left of these points after the penalty."""
        return points * (1 - self.penalty(assignment) / 100)


ON_TIME = Lateness()
_UNKNOWN = Lateness(is_unknown=True)


def days_late(attempt: Attempt, due: datetime | None, work: StudentWork, zone: str) -> int:
    """`due` is without the student's extension."""
    if due is None or attempt.failed:
        return 0
    return max(0, (attempt.timing.days_late(attempt.arrived, due, zone) or 0) - work.extension.days)


def _is_unknown(attempt: Attempt, due: datetime | None, work: StudentWork, zone: str) -> bool:
    timing = attempt.timing
    if due is None or attempt.failed or timing.days_late(attempt.arrived, due, zone) is not None:
        return False
    return timing.most_days_late(attempt.arrived, due, zone) > work.extension.days


def spend_grace_days(
    rules: CourseRules, record: Mapping[int, StudentWork]
) -> tuple[dict[int, dict[int, Lateness]], dict[int, int]]:
    """For each assignment, the lateness of its late attempts, and the grace days spent on it.

    Each late day of an assignment queues for a grace day, from the first upload that is so late, whatever it scores.
    So no later upload and no regrade takes a day away from earlier work, and the balance says nothing about a hidden
    result. A late day keeps its place when the deadline moves. So a later deadline only takes days out of the queue,
    and can lower no grade.
    """
    late: dict[int, dict[int, int]] = {}
    queue: list[tuple[_Place, int]] = []
    for key, work in record.items():
        policy = rules.assignments[key].policy
        due = policy.due_in(work.section)
        days = {each.id: count for each in work.attempts if (count := days_late(each, due, work, rules.zone))}
        if not days or work.extension.excused:
            continue
        late[key] = days
        most = rules.grace_days if policy.max_grace_days is None else min(rules.grace_days, policy.max_grace_days)
        wanted = min(max(days.values()), most) if policy.late_penalty else 0
        queue += [(_place(day, policy, work, rules.zone), key) for day in range(1, wanted + 1)]
    spent = Counter(key for _, key in sorted(queue)[: rules.grace_days])
    lateness = {
        key: {attempt: Lateness(count, min(count, spent[key])) for attempt, count in days.items()}
        for key, days in late.items()
    }
    for key, work in record.items():
        policy = rules.assignments[key].policy
        for attempt in work.attempts if policy.late_penalty else ():
            if not attempt.timing.is_timed and _is_unknown(attempt, policy.due_in(work.section), work, rules.zone):
                lateness.setdefault(key, {})[attempt.id] = _UNKNOWN
    return lateness, spent


def _place(day: int, policy: Policy, work: StudentWork, zone: str) -> _Place:
    """The earliest place that this late day has had, through all the moves of the deadline that it has waited out."""

    def first_upload(due: datetime | None) -> _Place | None:
        so_late = (each for each in work.attempts if days_late(each, due, work, zone) >= day)
        return min(((each.arrived, each.id) for each in so_late), default=None)

    place = first_upload(policy.due_in(work.section))
    assert place is not None
    for former in reversed(policy.former_deadlines):
        before = first_upload(former.due_in(work.section))
        if before is None or max(place, before)[0] > former.until:
            break
        place = min(place, before)
    return place
