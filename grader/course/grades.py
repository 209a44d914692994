"""The one place where a grade is derived. Every page and export shows what `derive` returns."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from grader.course.policy import Attempt, Task, Terms, Work
from grader.course.times import days_after

Status = Literal["missing", "excused", "pending", "graded"]
_NO_WORK = Work()


class Lateness(NamedTuple):
    """An attempt's days past the student's own due time, and how many of them grace days cover."""

    days: int = 0
    covered: int = 0

    def penalty(self, task: Task) -> float:
        """In percent."""
        return min(100, (self.days - self.covered) * task.policy.late_penalty)


_ON_TIME = Lateness()


class Grade(NamedTuple):
    """A student's standing on an assignment. While it is pending, `points` are those so far, if there are any."""

    task: Task
    work: Work
    status: Status
    points: float | None = None
    attempt: Attempt | None = None
    """The attempt that counts."""
    lateness: Lateness = _ON_TIME
    grace_days: int = 0
    """Spent on this assignment, whichever attempt counts."""
    late_attempts: Mapping[int, Lateness] = {}
    """By the attempt's id."""

    @property
    def max_points(self) -> float:
        return self.task.max_points

    @property
    def submission_id(self) -> int | None:
        return self.attempt.id if self.attempt else None

    @property
    def days_late(self) -> int:
        return self.lateness.days

    @property
    def attempts_used(self) -> int:
        return sum(not attempt.failed for attempt in self.work.attempts)


class Standing(NamedTuple):
    """One student's grades, by assignment."""

    grades: Mapping[int, Grade]
    grace_days_left: int


def derive(terms: Terms, record: Mapping[int, Work]) -> Standing:
    """A student's grades from their record, by assignment. Neither the clock nor anyone else's record matters."""
    lateness, spent = _spend_grace(terms, record)
    grades = {
        key: _grade(task, record.get(key, _NO_WORK), lateness.get(key, {}), spent.get(key, 0))
        for key, task in terms.tasks.items()
    }
    return Standing(grades, terms.grace_days - sum(spent.values()))


def rescore(terms: Terms, standing: Standing, assignment_id: int, scores: Mapping[int, float]) -> Mapping[int, Grade]:
    """The grades that can change if these attempts at one assignment get other scores, as `derive` would give them."""
    old = standing.grades[assignment_id]
    attempts = tuple(
        each._replace(score=scores[each.id], failed=False) if each.id in scores else each for each in old.work.attempts
    )
    work = old.work._replace(attempts=attempts)
    if any(each.failed and each.id in scores for each in old.work.attempts):
        # An attempt that had failed now spends grace days, which other assignments may have needed.
        record = {key: grade.work for key, grade in standing.grades.items()}
        return derive(terms, record | {assignment_id: work}).grades
    return {assignment_id: _grade(old.task, work, old.late_attempts, old.grace_days)}


def _spend_grace(terms: Terms, record: Mapping[int, Work]) -> tuple[dict[int, dict[int, Lateness]], dict[int, int]]:
    """For each assignment, the lateness of its late attempts, and the grace days spent on it.

    Days are spent in the order in which uploads arrive, whatever they score. So no later upload and no regrade takes
    a day away from earlier work, and the balance says nothing about a hidden result.
    """
    late = [
        (attempt.arrived, attempt.id, key, days)
        for key, work in record.items()
        if (due := terms.tasks[key].policy.due) and not work.allowance.excused
        for attempt in work.attempts
        if attempt.arrived > due and not attempt.failed
        if (days := days_after(attempt.arrived, due, terms.zone) - work.allowance.days) > 0
    ]
    lateness: dict[int, dict[int, Lateness]] = {}
    spent: dict[int, int] = {}
    left = terms.grace_days
    for _, attempt_id, key, days in sorted(late):
        policy = terms.tasks[key].policy
        wanted = days if policy.max_grace_days is None else min(days, policy.max_grace_days)
        more = min(left, wanted - spent.get(key, 0)) if policy.late_penalty else 0
        spent[key] = spent.get(key, 0) + more
        left -= more
        lateness.setdefault(key, {})[attempt_id] = Lateness(days, spent[key])
    return lateness, spent


def _grade(task: Task, work: Work, lateness: Mapping[int, Lateness], grace_days: int) -> Grade:
    if work.allowance.excused:
        return Grade(task, work, "excused")
    marked = sum(min(work.marks[problem], most) for problem, most in task.by_hand.items() if problem in work.marks)
    unmarked = [most for problem, most in task.by_hand.items() if problem not in work.marks]

    counted, best, waiting = None, -1.0, False
    for attempt in work.attempts:
        if attempt.score is None:
            waiting = waiting or not attempt.failed
            continue
        # Unmarked problems weigh in at full points, so that a late copy of a proof does not displace a timely one.
        worth = attempt.score + marked + sum(unmarked)
        if attempt.id in lateness:
            worth *= 1 - lateness[attempt.id].penalty(task) / 100
        # Of equal attempts the later counts: it may hold a better proof.
        if task.policy.counts == "last" or worth >= best - 1e-9:
            counted, best = attempt, worth

    late = lateness.get(counted.id, _ON_TIME) if counted else _ON_TIME
    if work.override and not task.withheld:
        return Grade(task, work, "graded", round(work.override.points, 2), counted, late, grace_days, lateness)
    if counted is None or counted.score is None:
        if len(unmarked) < len(task.by_hand) and not work.attempts:  # handed in on paper
            return Grade(task, work, "pending" if unmarked else "graded", round(marked, 2))
        return Grade(task, work, "pending" if work.attempts else "missing", None, None, late, grace_days, lateness)
    if unmarked and sum(unmarked) >= task.max_points - 1e-9:  # nobody has looked at any of it, which is not a zero
        return Grade(task, work, "pending", None, counted, late, grace_days, lateness)
    points = round((counted.score + marked) * (1 - late.penalty(task) / 100), 2)
    pending = waiting or bool(unmarked) or work.attempts[-1].failed
    return Grade(task, work, "pending" if pending else "graded", points, counted, late, grace_days, lateness)
