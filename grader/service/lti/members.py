"""A platform's people, as members of the course that it is connected to.

Only what changes on the platform is carried over, so a role that staff have set here stays until it changes there.
"""

import secrets
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.lti.messages import Member
from grader.model.wording import counted
from grader.service import audit
from grader.service.accounts import identities
from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.service.courses.partners import end_partnerships
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.lti import LtiContext, LtiMember, LtiPlatform
from grader.storage.tables.people import Person

BATCH = 50
"""People changed in one transaction: uploads wait for it."""


def claim_of(platform: LtiPlatform, member: Member) -> identities.Claim:
    verified = platform.trust_email if member.email_verified is None else member.email_verified
    return identities.Claim(platform.provider, platform.name, member.user_id, member.full_name, member.email, verified)


def admit(session: Session, now: datetime, context: LtiContext, member: Member) -> Person | None:
    """Find or make the member's account, and enrol it. None if an account has their address, and may not be theirs."""
    lock_course(session, context.course_id)
    claim = claim_of(context.platform, member)
    person = identities.recognise(session, now, claim)
    if person is None:
        if identities.holders_of(session, claim):
            return None
        person = identities.attach(session, now, claim, _new_account(session, now, claim, member))
    known = session.get(LtiMember, (context.id, member.user_id))
    if known is None or (known.person_id, known.role) != (person.id, member.role):
        is_first = known is None or known.person_id != person.id
        session.merge(LtiMember(context_id=context.id, subject=member.user_id, person_id=person.id, role=member.role))
        _enrol(session, now, context, person, member, keep_role=is_first)
    return person


def sync_roster(service: Service, context: LtiContext, listed: Sequence[Member]) -> str:
    """Update the course from the platform's whole roster. Returns a note for its staff."""
    present = {member.user_id: member for member in listed if member.role}
    if not present:
        return "The platform listed nobody, so nothing was changed."
    with service.read() as session:
        rows = session.scalars(select(LtiMember).filter_by(context_id=context.id))
        roles = {row.subject: row.role for row in rows if row.role}
    changed = [member for subject, member in present.items() if roles.get(subject) != member.role]
    unproven = 0
    for start in range(0, len(changed), BATCH):
        with service.write() as session:
            batch = changed[start : start + BATCH]
            unproven += sum(admit(session, service.now(), context, member) is None for member in batch)
    gone = sorted(roles.keys() - present.keys())
    for start in range(0, len(gone), BATCH):
        with service.write() as session:
            lock_course(session, context.course_id)
            for subject in gone[start : start + BATCH]:
                _leave(session, service.now(), context, session.get_one(LtiMember, (context.id, subject)))
    note = f"The platform lists {counted(len(present), 'person', 'people')}."
    if unproven:
        note += (
            f" For {unproven:,} of them, an account here has the same e-mail address, which is not verified."
            " Their grades are sent once they have opened a link there and signed in."
        )
    return note


def _new_account(session: Session, now: datetime, claim: identities.Claim, member: Member) -> Person:
    """An unverified address is not kept: a later roster would give its owner's place to this account."""
    email = claim.address if claim.verified else None
    login = email or f"{claim.label.lower()}-{secrets.token_hex(6)}"
    person = Person(login=login, name=claim.name or login, family_name=member.family_name, email=email, created_at=now)
    session.add(person)
    session.flush()
    return person


def _enrol(
    session: Session, now: datetime, context: LtiContext, person: Person, member: Member, *, keep_role: bool
) -> None:
    assert member.role
    enrolment = _enrolment(session, context, person.id)
    if enrolment is None:
        enrolment = Enrolment(course_id=context.course_id, person=person, student_id=member.student_id)
    elif not enrolment.dropped and (keep_role or enrolment.role == member.role or _is_last_teacher(session, enrolment)):
        return
    was_student = enrolment.role == "student"
    enrolment.role, enrolment.dropped = member.role, False
    session.add(enrolment)
    if was_student:
        end_partnerships(session, context.course_id)
    _record(session, now, context, f"{context.platform.name} enrolled {person.login} as {member.role}")


def _leave(session: Session, now: datetime, context: LtiContext, known: LtiMember) -> None:
    known.role = None
    # Each section may be a course of its own on the platform.
    elsewhere = select(LtiMember).filter_by(person_id=known.person_id).where(LtiMember.role.is_not(None))
    if session.scalar(elsewhere.join(LtiContext).filter_by(course_id=context.course_id).limit(1)):
        return
    enrolment = _enrolment(session, context, known.person_id)
    if enrolment and not enrolment.dropped and not _is_last_teacher(session, enrolment):
        enrolment.dropped = True
        end_partnerships(session, context.course_id)
        _record(session, now, context, f"{context.platform.name} dropped {enrolment.person.login}")


def _enrolment(session: Session, context: LtiContext, person_id: int) -> Enrolment | None:
    return session.scalar(select(Enrolment).filter_by(course_id=context.course_id, person_id=person_id))


def _is_last_teacher(session: Session, enrolment: Enrolment) -> bool:
    teachers = select(Enrolment.id).filter_by(course_id=enrolment.course_id, role="instructor", dropped=False)
    return list(session.scalars(teachers)) == [enrolment.id]


def _record(session: Session, now: datetime, context: LtiContext, summary: str) -> None:
    audit.record(session, now, audit.Actor(course_id=context.course_id), "lti.roster", summary)
