"""Extensions, more attempts and excusals."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.explanations import describe_extension
from grader.course.policy import Extension, extended
from grader.course.policy_form import MOST_ATTEMPTS, MOST_DAYS
from grader.model.errors import BadInput
from grader.service import audit
from grader.service.accounts.people import lock_people, student_by_login
from grader.service.context import Service
from grader.service.courses.access import find_student
from grader.service.forms import typed_text
from grader.service.gradebook.student_records import partner_of
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.people import Person
from grader.storage.tables.policies import StoredExtension


class Granted(NamedTuple):
    assignment: Assignment
    person: Person
    extension: Extension
    reason: str

    @property
    def due(self) -> datetime | None:
        return extended(self.assignment.due_at, self.extension, self.assignment.course.timezone)

    @property
    def words(self) -> str:
        return describe_extension(self.extension)


def grant(
    service: Service,
    assignment: Assignment,
    person_id: int,
    extension: Extension,
    reason: str,
    *,
    actor_id: int | None = None,
) -> None:
    """Replaces what the student had on this assignment. `Extension()` takes that away, and needs no reason."""
    with service.write() as session:
        enrolment = find_student(session, assignment.course_id, person_id)
        _grant(session, service.now(), assignment, [enrolment.person], extension, reason, actor_id)


def withdraw_extension(service: Service, assignment: Assignment, person_id: int, *, actor_id: int) -> None:
    grant(service, assignment, person_id, Extension(), "", actor_id=actor_id)


def grant_to(
    service: Service,
    assignment: Assignment,
    logins: Sequence[str],
    extension: Extension,
    reason: str,
    *,
    actor_id: int | None = None,
) -> list[Person]:
    """`grant`, to all of these students or to none. Returns their partners who have less than this."""
    if not logins:
        raise BadInput("Name a student by their login.")
    with service.write() as session:
        people = {student_by_login(session, assignment.course_id, login).person: None for login in logins}
        _grant(session, service.now(), assignment, list(people), extension, reason, actor_id)
        partners = filter(None, (partner_of(session, assignment.id, person.id) for person in people))
        held = {partner: _extension(session.get(StoredExtension, (assignment.id, partner.id))) for partner in partners}
    return [partner for partner, has in held.items() if has.days < extension.days or has.attempts < extension.attempts]


def list_granted(
    service: Service, course_id: int, *, assignment_id: int | None = None, person_id: int | None = None
) -> list[Granted]:
    """By assignment and login."""
    query = select(StoredExtension, Assignment, Person).select_from(StoredExtension).join(Assignment).join(Person)
    query = query.where(Assignment.course_id == course_id)
    query = query.where(Assignment.id == assignment_id) if assignment_id else query
    query = query.where(Person.id == person_id) if person_id else query
    with service.read() as session:
        rows = session.execute(query).all()
    granted = (Granted(assignment, person, _extension(row), row.reason) for row, assignment, person in rows)
    return sorted(granted, key=lambda each: (each.assignment.id, each.person.login))


def _grant(
    session: Session,
    now: datetime,
    assignment: Assignment,
    people: Sequence[Person],
    extension: Extension,
    reason: str,
    actor_id: int | None,
) -> None:
    if not (0 <= extension.days <= MOST_DAYS and 0 <= extension.attempts <= MOST_ATTEMPTS):
        raise BadInput(f"Grant from 0 to {MOST_DAYS:,} days, and from 0 to {MOST_ATTEMPTS:,} attempts.")
    reason = typed_text(reason, "a reason", required=any(extension))
    lock_people(session, [person.id for person in people])
    for person in people:
        row = session.get(StoredExtension, (assignment.id, person.id))
        before = _extension(row)
        if any(extension):
            whose = {"assignment_id": assignment.id, "person_id": person.id}
            session.merge(StoredExtension(**whose, **extension._asdict(), reason=reason))
        elif row:
            session.delete(row)
        else:
            continue
        summary = (
            f"Changed what {person.name} is granted in {assignment.slug}: "
            f"{describe_extension(before)} → {describe_extension(extension)}"
        )
        details = {"login": person.login, "reason": reason}
        audit.record(session, now, audit.Actor(actor_id, assignment.course_id), "allowance.set", summary, **details)


def _extension(row: StoredExtension | None) -> Extension:
    return Extension(row.days, row.attempts, row.excused) if row else Extension()
