"""A platform's people, as members of the course that it is connected to.

A role that staff have set here stays until it changes in the platform's roster. A launch never changes it, unless the
platform shares no roster.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.lms.reconciling import is_most
from grader.lti.messages import Member
from grader.lti.roles import awaits_roster, rank, supported_role
from grader.model.wording import counted
from grader.service import audit
from grader.service.accounts import identities
from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.service.courses.partners import end_partnerships
from grader.service.errors import Forbidden
from grader.service.lti.accounts import account_for, claim_of, enrolment_of, vouches_for_ids
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.lti import LtiContext, LtiMember
from grader.storage.tables.people import Person

Source = Literal["launch", "roster"]

BATCH = 50
"""People changed in one transaction: uploads wait for it."""


def admit(session: Session, now: datetime, context: LtiContext, member: Member, source: Source) -> Person | None:
    """Find or make the member's account, and enrol it. None if they have to show first that an account is theirs."""
    if context.course.is_archived:
        return _archived_member(session, now, context, member)
    lock_course(session, context.course_id)
    if (person := account_for(session, now, context, member)) is None:
        return None
    known = session.get(LtiMember, (context.id, member.user_id))
    if known is None or known.person_id != person.id:
        unheard = dict.fromkeys(("role", "launch_role", "roster_role", "granted_role"))
        known = session.merge(LtiMember(context_id=context.id, subject=member.user_id, person_id=person.id, **unheard))
    _follow_role(session, now, context, known, member, source)
    return person


def sync_roster(service: Service, context: LtiContext, listed: Sequence[Member]) -> str:
    """Update the course from the platform's whole roster. Returns a note for its staff."""
    present = {member.user_id: member for member in listed if member.role}
    if not present:
        return "The platform listed nobody, so nothing was changed."
    with service.read() as session:
        known = {row.subject: row for row in session.scalars(select(LtiMember).filter_by(context_id=context.id))}
    changed = [each for key, each in present.items() if key not in known or known[key].roster_role != each.role]
    unproven = 0
    for start in range(0, len(changed), BATCH):
        with service.write() as session:
            batch = changed[start : start + BATCH]
            unproven += sum(admit(session, service.now(), context, member, "roster") is None for member in batch)

    gone = sorted(subject for subject, row in known.items() if row.role and subject not in present)
    students = {subject for subject, row in known.items() if row.role == "student"}
    is_held = is_most(len(students.intersection(gone)), len(students))
    with service.write() as session:
        session.execute(update(LtiContext).filter_by(id=context.id).values(held_drops=gone if is_held else None))
    for start in range(0, 0 if is_held else len(gone), BATCH):
        with service.write() as session:
            drop(session, service.now(), context, gone[start : start + BATCH])

    note = f"The platform lists {counted(len(present), 'person', 'people')}."
    if unproven:
        note += (
            f" For {unproven:,} of them, an account here has the same e-mail address or student id, which does not"
            " prove that it is theirs. Their grades are sent once they have opened a link there and signed in."
        )
    return note


def drop(session: Session, now: datetime, context: LtiContext, subjects: Sequence[str]) -> None:
    """Note that these have left the platform's course, and drop those who are in no other that is connected."""
    lock_course(session, context.course_id)
    for subject in subjects:
        known = session.get_one(LtiMember, (context.id, subject))
        known.role = known.launch_role = known.roster_role = None
        # Each section may be a course of its own on the platform.
        elsewhere = select(LtiMember).filter_by(person_id=known.person_id).where(LtiMember.role.is_not(None))
        if session.scalar(elsewhere.join(LtiContext).filter_by(course_id=context.course_id).limit(1)):
            continue
        enrolment = enrolment_of(session, context, known.person_id)
        if enrolment and not enrolment.dropped and not _is_last_teacher(session, enrolment):
            enrolment.dropped = True
            _record(session, now, context, f"{context.platform.name} dropped {enrolment.person.login}")
    end_partnerships(session, context.course_id)


def _follow_role(
    session: Session, now: datetime, context: LtiContext, known: LtiMember, member: Member, source: Source
) -> None:
    """Store the role that one source gives, and bring the enrolment in line with both."""
    assert member.role
    arrives, has_roster = known.role is None, bool(context.roster_url)
    if source == "roster":
        earlier, known.roster_role = known.roster_role, member.role
    else:
        # Where there is a roster, only a change in it replaces a role that staff have set.
        earlier = None if has_roster else known.launch_role
        known.launch_role = member.role
    known.role = supported_role(known.launch_role, known.roster_role, has_roster=has_roster, product=context.product)
    if waits := awaits_roster(known.launch_role, known.roster_role, has_roster=has_roster):
        context.roster_due_at = now

    enrolment = enrolment_of(session, context, known.person_id)
    if enrolment is None:
        person = session.get_one(Person, known.person_id)
        enrolment = Enrolment(course_id=context.course_id, person=person, student_id=member.student_id)
        _grant(session, now, context, known, enrolment, known.role)
    elif enrolment.dropped:
        if arrives:
            _grant(session, now, context, known, enrolment, known.role)
    elif earlier and earlier != member.role:
        # The other source may not have caught up, and must not turn a promotion into a demotion.
        towards = max if rank(member.role) > rank(earlier) else min
        _grant(session, now, context, known, enrolment, towards(enrolment.role, known.role, key=rank))
    elif enrolment.role == known.granted_role and not waits:
        _grant(session, now, context, known, enrolment, known.role)
    if not enrolment.student_id and vouches_for_ids(context):
        enrolment.student_id = member.student_id


def _archived_member(session: Session, now: datetime, context: LtiContext, member: Member) -> Person:
    person = identities.recognise(session, now, claim_of(context.platform, member))
    if person is None or enrolment_of(session, context, person.id) is None:
        raise Forbidden("This course is archived, and takes in nobody new.")
    return person


def _grant(
    session: Session, now: datetime, context: LtiContext, known: LtiMember, enrolment: Enrolment, role: str
) -> None:
    if enrolment.role == "instructor" and role != "instructor" and _is_last_teacher(session, enrolment):
        return
    known.granted_role = role
    if enrolment.role == role and not enrolment.dropped:
        return
    was_student = enrolment.role == "student"
    enrolment.role, enrolment.dropped = role, False
    session.add(enrolment)
    if was_student:
        end_partnerships(session, context.course_id)
    _record(session, now, context, f"{context.platform.name} enrolled {enrolment.person.login} as {role}")


def _is_last_teacher(session: Session, enrolment: Enrolment) -> bool:
    teachers = select(Enrolment.id).filter_by(course_id=enrolment.course_id, role="instructor", dropped=False)
    return list(session.scalars(teachers)) == [enrolment.id]


def _record(session: Session, now: datetime, context: LtiContext, summary: str) -> None:
    audit.record(session, now, audit.Actor(course_id=context.course_id), "lti.roster", summary)
