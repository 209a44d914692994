"""Grades for pages, exports and the API. They are derived from the rows, and a whole class's come from a cache."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course import explanations, totals
from grader.course.grades import Grade, StudentGrades
from grader.course.policy import CourseRules
from grader.service.context import Service
from grader.service.gradebook.grade_cache import cached_grades, derive_grades
from grader.service.gradebook.policy_store import load_rules
from grader.service.gradebook.student_records import awaited_releases
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.people import Person


class Student(NamedTuple):
    id: int
    """The person's."""
    login: str
    name: str
    family_name: str | None
    email: str | None
    student_id: str | None
    section: str | None
    username: str | None
    canvas_id: str | None
    dropped: bool


@dataclass(frozen=True)
class Gradebook:
    """People and assignments are named by their ids."""

    now: datetime
    rules: CourseRules
    assignments: Sequence[Assignment]
    students: Sequence[Student]
    """By login."""
    by_student: Mapping[int, StudentGrades]

    def grade(self, person_id: int, assignment_id: int) -> Grade:
        return self.by_student[person_id].grades[assignment_id]

    def total(self, person_id: int) -> float | None:
        """In percent; None while nothing counts."""
        return totals.percent(totals.shares(self.rules, self.by_student[person_id], self.now))

    def dropped(self, person_id: int) -> set[int]:
        """The assignments that the person's total leaves out as their lowest."""
        parts = totals.shares(self.rules, self.by_student[person_id], self.now) if self.rules.drop_lowest else []
        return {part.grade.assignment.id for part in parts if part.dropped}

    def describe_dropping(self) -> str:
        return explanations.describe_dropping(self.rules, self.now)

    def grace_days_left(self, person_id: int) -> int:
        return self.by_student[person_id].grace_days_left

    def due(self, person_id: int, assignment_id: int) -> datetime | None:
        """With the person's section and extension."""
        grade = self.grade(person_id, assignment_id)
        return grade.assignment.policy.times_for(grade.work, self.rules.zone).due

    def is_open(self, assignment_id: int) -> bool:
        """Whether students may read it yet."""
        opens = self.rules.assignments[assignment_id].policy.opens
        return opens is None or opens <= self.now

    def describe_rules(self, person_id: int, assignment_id: int) -> list[str]:
        grade = self.grade(person_id, assignment_id)
        return explanations.describe(self.rules, grade.assignment.policy, grade.work.extension, grade.work.section)

    def explain(self, person_id: int, assignment_id: int) -> list[str]:
        return explanations.explain(self.grade(person_id, assignment_id), self.rules.zone)

    def explain_total(self, person_id: int) -> list[str]:
        return explanations.explain_total(totals.shares(self.rules, self.by_student[person_id], self.now))


def gradebook(
    session: Session,
    now: datetime,
    course: Course,
    people: Collection[int] | None = None,
    *,
    as_student: bool = False,
) -> Gradebook:
    """The grades of a course's current students, or of the given `people`, even if they are staff or have dropped it.

    `as_student` leaves out whatever is not released to each of them.
    """
    rules, assignments = load_rules(session, now, course, as_student=as_student)
    students = load_students(session, course, people)
    ids = [student.id for student in students]
    if as_student:
        by_student = _derive_as_students(session, now, rules, ids)
    elif people is None:
        by_student = cached_grades(session, course.id, rules, ids)
    else:
        by_student = derive_grades(session, rules, ids)
    return Gradebook(now, rules, assignments, students, by_student)


def _derive_as_students(
    session: Session, now: datetime, rules: CourseRules, people: Collection[int]
) -> dict[int, StudentGrades]:
    alike: dict[frozenset[int], list[int]] = defaultdict(list)
    for person, awaited in awaited_releases(session, now, rules, people).items():
        alike[awaited].append(person)
    by_student: dict[int, StudentGrades] = {}
    for awaited, group in alike.items():
        by_student |= derive_grades(session, rules.withholding(awaited), group)
    return by_student


def own_grades(service: Service, student: Enrolment) -> Gradebook:
    with service.read() as session:
        return gradebook(session, service.now(), student.course, [student.person_id], as_student=True)


def load_students(session: Session, course: Course, people: Collection[int] | None = None) -> list[Student]:
    query = (
        select(Person.id, Person.login, Person.name, Person.family_name, Person.email)
        .add_columns(
            Enrolment.student_id, Enrolment.section, Enrolment.username, Enrolment.canvas_id, Enrolment.dropped
        )
        .join(Enrolment)
        .where(Enrolment.course_id == course.id)
    )
    chosen = (Enrolment.role == "student", ~Enrolment.dropped) if people is None else (Person.id.in_(list(people)),)
    students = [Student._make(row) for row in session.execute(query.where(*chosen))]
    return sorted(students, key=lambda student: student.login)


def class_grades(service: Service, course: Course) -> Gradebook:
    with service.read() as session:
        return gradebook(session, service.now(), course)
