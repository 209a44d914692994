"""Extensions, more attempts and excusals."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.explanations import describe_extension
from grader.course.policy import Extension, Policy, StudentWork
from grader.course.policy_form import MOST_ATTEMPTS, MOST_DAYS
from grader.model.errors import BadInput
from grader.service import audit
from grader.service.accounts.people import lock_people
from grader.service.context import Service
from grader.service.courses.access import find_student
from grader.service.courses.named_students import students_named
from grader.service.errors import ChangedMeanwhile
from grader.service.forms import typed_text
from grader.service.gradebook.policy_store import policy_of
from grader.service.gradebook.student_records import partner_of
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.people import Person
from grader.storage.tables.policies import StoredExtension


class Granted(NamedTuple):
    assignment: Assignment
    person: Person
    extension: Extension
    reason: str
    policy: Policy
    section: str | None

    @property
    def due(self) -> datetime | None:
        work = StudentWork(extension=self.extension, section=self.section)
        return self.policy.times_for(work, self.assignment.course.timezone).due

    @property
    def words(self) -> str:
        return describe_extension(self.extension)

    @property
    def revision(self) -> str:
        return ",".join(str(int(value)) for value in self.extension)


class Grants(NamedTuple):
    granted: Sequence[Granted]
    """All that each of the students has now."""
    left_out: Sequence[Person]
    """Their partners who have less."""
    replaced: Mapping[int, str]
    """By person, in words, an earlier grant of which they now have less."""


def grant(
    service: Service,
    assignment: Assignment,
    person_id: int,
    extension: Extension,
    reason: str,
    *,
    seen: str | None = None,
    actor_id: int | None = None,
) -> Granted:
    """Replaces what the student had on this assignment. `Extension()` takes that away, and needs no reason.

    `seen` is the `Granted.revision` from which a form was filled.
    """
    with service.write() as session:
        person = find_student(session, assignment.course_id, person_id).person
        lock_people(session, [person_id])
        held = _held(session, assignment, person)
        if seen not in (None, held.revision) and held.extension != extension:
            raise ChangedMeanwhile(
                f"What {person.name} is granted has changed meanwhile, to {held.words}. "
                "Nothing was saved. Send this again to replace it."
            )
        return _store(session, service.now(), held, extension, reason, actor_id)


def withdraw_extension(
    service: Service, assignment: Assignment, person_id: int, *, seen: str | None = None, actor_id: int
) -> None:
    grant(service, assignment, person_id, Extension(), "", seen=seen, actor_id=actor_id)


def grant_to(
    service: Service,
    assignment: Assignment,
    names: Sequence[str],
    extension: Extension,
    reason: str,
    *,
    replacing: Collection[str] = (),
    actor_id: int | None = None,
) -> Grants:
    """Add to what each of these students has, for all of them or none. The fields in `replacing` are set instead."""
    _check_limits(extension)
    reason = typed_text(reason, "a reason", required=any(extension))
    with service.write() as session:
        people = students_named(session, assignment.course, "\n".join(names))
        lock_people(session, [person.id for person in people])
        granted, left_out, replaced = [], [], {}
        for held in (_held(session, assignment, person) for person in people):
            had = held.extension
            added = Extension(
                had.days + extension.days, had.attempts + extension.attempts, had.excused or extension.excused
            )
            new = added._replace(**{name: getattr(extension, name) for name in replacing})
            if any(after < before for before, after in zip(had, new, strict=True)):
                replaced[held.person.id] = held.words
            keeps_something = any(value for name, value in had._asdict().items() if name not in replacing)
            reasons = [*held.reason.split("; "), reason] if keeps_something else [reason]
            all_reasons = "; ".join(dict.fromkeys(filter(None, reasons)))
            granted.append(_store(session, service.now(), held, new, all_reasons, actor_id))
        for each in granted:
            if partner := partner_of(session, assignment.id, each.person.id):
                theirs = _held(session, assignment, partner).extension
                if theirs.days < each.extension.days or theirs.attempts < each.extension.attempts:
                    left_out.append(partner)
    return Grants(granted, left_out, replaced)


def list_granted(
    service: Service, course_id: int, *, assignment_id: int | None = None, person_id: int | None = None
) -> list[Granted]:
    """By assignment and login."""
    query = select(StoredExtension, Assignment, Enrolment).select_from(StoredExtension).join(Assignment)
    query = query.join(
        Enrolment, (Enrolment.person_id == StoredExtension.person_id) & (Enrolment.course_id == course_id)
    )
    query = query.where(Assignment.course_id == course_id, IS_PUBLISHED)
    query = query.where(Assignment.id == assignment_id) if assignment_id else query
    query = query.where(Enrolment.person_id == person_id) if person_id else query
    with service.read() as session:
        rows = session.execute(query).all()
        policies = {assignment: policy_of(session, assignment) for assignment in {row[1] for row in rows}}
    granted = (
        Granted(assignment, member.person, _extension(row), row.reason, policies[assignment], member.section)
        for row, assignment, member in rows
    )
    return sorted(granted, key=lambda each: (each.assignment.id, each.person.login))


def own_due(service: Service, viewer: Enrolment, assignment: Assignment) -> datetime | None:
    with service.read() as session:
        return _held(session, assignment, viewer.person).due


def _held(session: Session, assignment: Assignment, person: Person) -> Granted:
    row = session.get(StoredExtension, (assignment.id, person.id))
    section = session.scalar(select(Enrolment.section).filter_by(course_id=assignment.course_id, person_id=person.id))
    reason = row.reason if row else ""
    return Granted(assignment, person, _extension(row), reason, policy_of(session, assignment), section)


def _check_limits(extension: Extension) -> None:
    if not (0 <= extension.days <= MOST_DAYS and 0 <= extension.attempts <= MOST_ATTEMPTS):
        raise BadInput(f"Grant from 0 to {MOST_DAYS:,} days, and from 0 to {MOST_ATTEMPTS:,} attempts.")


def _store(
    session: Session, now: datetime, held: Granted, extension: Extension, reason: str, actor_id: int | None
) -> Granted:
    _check_limits(extension)
    assignment, person = held.assignment, held.person
    new = held._replace(extension=extension, reason=typed_text(reason, "a reason", required=any(extension)))
    if any(extension):
        whose = {"assignment_id": assignment.id, "person_id": person.id}
        session.merge(StoredExtension(**whose, **extension._asdict(), reason=new.reason))
    elif row := session.get(StoredExtension, (assignment.id, person.id)):
        session.delete(row)
    else:
        return new
    summary = f"Changed what {person.name} is granted in {assignment.slug}: {held.words} → {new.words}"
    details = {"login": person.login, "reason": new.reason}
    audit.record(session, now, audit.Actor(actor_id, assignment.course_id), "allowance.set", summary, **details)
    return new


def _extension(row: StoredExtension | None) -> Extension:
    return Extension(row.days, row.attempts, row.excused) if row else Extension()
