"""Grades for pages, exports and the API. They are derived on each reading and never stored."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from grader.course import arithmetic, totals
from grader.course.grades import Grade, Standing, derive
from grader.course.policy import Terms, extended
from grader.service.base import Service
from grader.service.records import Record, add_attempts, load_decisions, load_records, load_stamps
from grader.service.terms import load_terms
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
        return arithmetic.describe(self.terms, grade.task.policy, grade.work.allowance)

    def explain(self, person_id: int, assignment_id: int) -> list[str]:
        return arithmetic.explain(self.grade(person_id, assignment_id), self.terms.zone)

    def explain_total(self, person_id: int) -> list[str]:
        return arithmetic.explain_total(totals.shares(self.terms, self.standings[person_id], self.now))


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
        standings = _remembered(session, course, terms, ids)
    else:
        standings = {person: derive(terms, record) for person, record in load_records(session, terms, ids).items()}
    return Gradebook(now, terms, assignments, students, standings)


def own_grades(service: Service, student: Enrolment) -> Gradebook:
    with service.read() as session:
        return gradebook(session, service.now(), student.course, [student.person_id], as_student=True)


def what_if(session: Session, book: Gradebook, terms: Terms) -> Gradebook:
    """The same gradebook under other terms. Nothing changes."""
    records = load_records(session, terms, list(book.standings))
    standings = {person: derive(terms, record) for person, record in records.items()}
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


class _Derived(NamedTuple):
    """A standing, and all that it was derived from."""

    terms: Terms
    decisions: Record
    stamp: int
    standing: Standing


@cached(LRUCache(8), lock=Lock())
def _memory(engine: Engine, course_id: int) -> tuple[dict[int, _Derived], dict[int, Counter[int]]]:
    """Standings by person, and stamps by assignment."""
    return {}, {}


def _remembered(session: Session, course: Course, terms: Terms, people: Sequence[int]) -> dict[int, Standing]:
    """Derives again only the students for whom something has changed: a whole class takes too long for a page.

    What was remembered is checked against the rows each time, so no writer has to know of this memory.
    """
    memory, stamped = _memory(session.get_bind().engine, course.id)
    if people and (first := memory.get(people[0])) and first.terms == terms:
        terms = first.terms  # the same object, which is quick to compare for everyone else
    decisions, stamps = load_decisions(session, terms, people), load_stamps(session, terms, stamped)
    standings, stale = {}, {}
    for person in people:
        known = memory.get(person)
        if known and (known.stamp, known.decisions, known.terms) == (stamps[person], decisions[person], terms):
            standings[person] = known.standing
        else:
            stale[person] = dict(decisions[person])
    for person, stamp in add_attempts(session, terms, stale).items():
        standings[person] = derive(terms, stale[person])
        memory[person] = _Derived(terms, decisions[person], stamp, standings[person])
    return standings
