"""The one place where a grade is derived. Every page and export shows what `derive` returns."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from grader.course.counted_attempt import counted_attempt
from grader.course.late_penalty import ON_TIME, Lateness, spend_grace_days
from grader.course.policy import Attempt, CourseRules, GradedAssignment, StudentWork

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
    marked = sum(
        min(work.marks[problem], most) for problem, most in assignment.by_hand.items() if problem in work.marks
    )
    unmarked = [most for problem, most in assignment.by_hand.items() if problem not in work.marks]

    # Unmarked problems weigh in at full points, so that a late copy of a proof does not displace a timely one.
    counted = counted_attempt(assignment, work.attempts, lateness, marked + sum(unmarked))

    late = lateness.get(counted.id, ON_TIME) if counted else ON_TIME
    if work.override and not assignment.withheld:
        return Grade(assignment, work, "graded", round(work.override.points, 2), counted, late, grace_days, lateness)
    if counted is None or counted.score is None:
        if len(unmarked) < len(assignment.by_hand) and not work.attempts:  # handed in on paper
            return Grade(assignment, work, "pending" if unmarked else "graded", round(marked, 2))
        return Grade(
            assignment, work, "pending" if work.attempts else "missing", None, None, late, grace_days, lateness
        )
    if (
        unmarked and sum(unmarked) >= assignment.max_points - 1e-9
    ):  # nobody has looked at any of it, which is not a zero
        return Grade(assignment, work, "pending", None, counted, late, grace_days, lateness)
    points = round(late.reduced(counted.score + marked, assignment), 2)
    waiting = any(attempt.score is None and not attempt.failed for attempt in work.attempts)
    pending = waiting or bool(unmarked) or work.attempts[-1].failed
    return Grade(assignment, work, "pending" if pending else "graded", points, counted, late, grace_days, lateness)
