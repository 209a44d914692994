"""The one place where a grade is derived. Every page and export shows what `derive` returns."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from grader.course.counted_attempt import counted_attempt, earned
from grader.course.late_penalty import ON_TIME, Lateness, spend_grace_days
from grader.course.policy import Attempt, CourseRules, GradedAssignment, StudentWork
from grader.model.points import rounded

Status = Literal["missing", "excused", "pending", "graded"]
_NO_WORK = StudentWork()


class Grade(NamedTuple):
    """A student's grade on one assignment. While it is pending, `points` are those so far, if there are any."""

    assignment: GradedAssignment
    work: StudentWork
    status: Status
    points: float | None = None
    attempt: Attempt | None = None
    """The attempt that counts."""
    lateness: Lateness = ON_TIME
    grace_days: int = 0
    """Spent on this assignment, whichever attempt counts."""
    late_attempts: Mapping[int, Lateness] = {}
    """By the attempt's id."""

    @property
    def max_points(self) -> float:
        return self.assignment.max_points

    @property
    def submission_id(self) -> int | None:
        return self.attempt.id if self.attempt else None

    @property
    def days_late(self) -> int:
        return self.lateness.days

    @property
    def attempts_used(self) -> int:
        return sum(not attempt.failed for attempt in self.work.attempts)

    @property
    def awaits_release(self) -> bool:
        """There is work, and all that the grade is out of is withheld."""
        return self.status == "pending" and not self.max_points


class StudentGrades(NamedTuple):
    """One student's grades, by assignment."""

    grades: Mapping[int, Grade]
    grace_days_left: int


def derive(rules: CourseRules, record: Mapping[int, StudentWork]) -> StudentGrades:
    """A student's grades from their record, by assignment. Neither the clock nor anyone else's record matters."""
    lateness, spent = spend_grace_days(rules, record)
    grades = {
        key: _grade(assignment, record.get(key, _NO_WORK), lateness.get(key, {}), spent.get(key, 0))
        for key, assignment in rules.assignments.items()
    }
    return StudentGrades(grades, rules.grace_days - sum(spent.values()))


def rescore(
    rules: CourseRules, student_grades: StudentGrades, assignment_id: int, scores: Mapping[int, float]
) -> Mapping[int, Grade]:
    """The grades that can change if these attempts at one assignment get other scores, as `derive` would give them."""
    old = student_grades.grades[assignment_id]
    attempts = tuple(
        each._replace(score=scores[each.id], failed=False) if each.id in scores else each for each in old.work.attempts
    )
    work = old.work._replace(attempts=attempts)
    if any(each.failed and each.id in scores for each in old.work.attempts):
        # An attempt that had failed now spends grace days, which other assignments may have needed.
        record = {key: grade.work for key, grade in student_grades.grades.items()}
        return derive(rules, record | {assignment_id: work}).grades
    return {assignment_id: _grade(old.assignment, work, old.late_attempts, old.grace_days)}


def _grade(assignment: GradedAssignment, work: StudentWork, lateness: Mapping[int, Lateness], grace_days: int) -> Grade:
    if work.extension.excused:
        return Grade(assignment, work, "excused")
    marks = [work.marks[problem] for problem in assignment.by_hand if problem in work.marks]
    is_marked = len(marks) == len(assignment.by_hand)
    counted = counted_attempt(assignment, work, work.attempts, lateness)
    awaits_days = counted is not None and lateness.get(counted.id, ON_TIME).is_unknown
    if awaits_days and assignment.policy.counts == "best":
        settled = [each for each in work.attempts if not lateness.get(each.id, ON_TIME).is_unknown]
        counted = counted_attempt(assignment, work, settled, lateness) or counted
    late = lateness.get(counted.id, ON_TIME) if counted else ON_TIME

    def grade(status: Status, points: float | None = None) -> Grade:
        points = None if points is None else rounded(points)
        return Grade(assignment, work, status, points, counted, late, grace_days, lateness)

    if work.override and not assignment.withheld:
        return grade("graded", min(work.override.points, assignment.most_points + work.override.extra))
    if not work.attempts and not marks:
        return grade("missing")
    if not assignment.max_points:
        return grade("pending")
    if not work.attempts:  # handed in on paper
        return grade("graded" if is_marked else "pending", sum(marks))
    if counted is None or counted.score is None or late.is_unknown:
        return grade("pending")
    if not marks and not assignment.max_checked:  # nobody has looked at any of it, which is not a zero
        return grade("pending")
    waiting = any(attempt.score is None and not attempt.failed for attempt in work.attempts)
    pending = waiting or awaits_days or not is_marked or work.attempts[-1].failed or awaits_regrade(assignment, counted)
    return grade("pending" if pending else "graded", earned(assignment, work, counted, lateness))


def awaits_regrade(assignment: GradedAssignment, attempt: Attempt) -> bool:
    """Whether a problem that the grade is out of has never been checked for this attempt, which is not a zero."""
    return bool(attempt.unchecked) and any(
        each.id in attempt.unchecked and each.id not in assignment.regraded and not each.bonus
        for each in assignment.checked
    )
