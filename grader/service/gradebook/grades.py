"""Grades for pages, exports and the API. They are derived from the rows, and a whole class's come from a cache."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course import explanations, totals
from grader.course.grades import Grade, Standing
from grader.course.policy import Terms, extended
from grader.service.context import Service
from grader.service.gradebook.grade_cache import cached_standings, derive_standings
from grader.service.gradebook.policy_store import load_terms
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
    terms: Terms
    assignments: Sequence[Assignment]
    students: Sequence[Student]
    """By login."""
    standings: Mapping[int, Standing]

    def grade(self, person_id: int, assignment_id: int) -> Grade:
        return self.standings[person_id].grades[assignment_id]

    def total(self, person_id: int) -> float | None:
        """In percent; None while nothing counts."""
        return totals.percent(totals.shares(self.terms, self.standings[person_id], self.now))

    def grace_days_left(self, person_id: int) -> int:
        return self.standings[person_id].grace_days_left

    def due(self, person_id: int, assignment_id: int) -> datetime | None:
        """With the person's extension."""
        grade = self.grade(person_id, assignment_id)
        return extended(grade.task.policy.due, grade.work.allowance, self.terms.zone)

    def is_open(self, assignment_id: int) -> bool:
        """Whether students may read it yet."""
        opens = self.terms.tasks[assignment_id].policy.opens
        return opens is None or opens <= self.now

    def rules(self, person_id: int, assignment_id: int) -> list[str]:
        grade = self.grade(person_id, assignment_id)
        return explanations.describe(self.terms, grade.task.policy, grade.work.allowance)

    def explain(self, person_id: int, assignment_id: int) -> list[str]:
        return explanations.explain(self.grade(person_id, assignment_id), self.terms.zone)

    def explain_total(self, person_id: int) -> list[str]:
        return explanations.explain_total(totals.shares(self.terms, self.standings[person_id], self.now))


def gradebook(
    session: Session,
    now: datetime,
    course: Course,
    people: Collection[int] | None = None,
    *,
    as_student: bool = False,
) -> Gradebook:
    """The grades of a course's current students, or of the given `people`, even if they are staff or have dropped it.

    `as_student` leaves out whatever is not released.
    """
    terms, assignments = load_terms(session, now, course, as_student=as_student)
    students = load_students(session, course, people)
    ids = [student.id for student in students]
    if people is None and not as_student:
        standings = cached_standings(session, course.id, terms, ids)
    else:
        standings = derive_standings(session, terms, ids)
    return Gradebook(now, terms, assignments, students, standings)


def own_grades(service: Service, student: Enrolment) -> Gradebook:
    with service.read() as session:
        return gradebook(session, service.now(), student.course, [student.person_id], as_student=True)


def what_if(session: Session, book: Gradebook, terms: Terms) -> Gradebook:
    """The same gradebook under other terms. Nothing changes."""
    standings = derive_standings(session, terms, book.standings)
    return Gradebook(book.now, terms, book.assignments, book.students, standings)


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
