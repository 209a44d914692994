"""Which account a platform's member has: by their sign-on, a verified address, or their student id in the course."""

import secrets
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.lti.messages import Member
from grader.lti.roles import MOODLE, rank
from grader.model.names import may_be_same_name
from grader.service import audit
from grader.service.accounts import identities
from grader.service.accounts.people import lock_logins
from grader.service.accounts.protection import at_stake_elsewhere, has_joined
from grader.service.courses.merging import merge_in
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.lti import LtiContext, LtiMember, LtiPlatform
from grader.storage.tables.people import Person
from grader.storage.tables.sign_on import Identity


def claim_of(platform: LtiPlatform, member: Member) -> identities.Claim:
    verified = platform.trust_email if member.email_verified is None else member.email_verified
    return identities.Claim(platform.provider, platform.name, member.user_id, member.full_name, member.email, verified)


def enrolment_of(session: Session, context: LtiContext, person_id: int) -> Enrolment | None:
    return session.scalar(select(Enrolment).filter_by(course_id=context.course_id, person_id=person_id))


def vouches_for_ids(context: LtiContext) -> bool:
    """On Moodle people edit their own ID number, unless an administrator has locked it."""
    return context.product not in (None, MOODLE)


def account_for(session: Session, now: datetime, context: LtiContext, member: Member) -> Person | None:
    """Find or make it. None if an account may be theirs, and they have to sign in to it once to show that."""
    claim = claim_of(context.platform, member)
    known = session.get(Identity, (claim.provider, claim.subject))
    if known and enrolment_of(session, context, known.person_id):
        return known.person
    lock_logins(session)
    person, listed = identities.recognise(session, now, claim), _with_same_id(session, context, member)
    place = listed[0] if len(listed) == 1 and _may_take(session, context, member, listed[0]) else None
    if person:
        if place and not enrolment_of(session, context, person.id) and not _has_joined(session, place.person_id):
            _replace(session, now, place, person)
        return person
    holders = identities.holders_of(session, claim)
    if place and not at_stake_elsewhere(session, [context.course_id], [place.person_id]):
        if claim.verified and not holders:
            place.person.email = place.person.email or claim.address
        return identities.attach(session, now, claim, place.person)
    has_been_here = session.get(LtiMember, (context.id, member.user_id)) is not None
    if holders or listed or has_been_here:
        return None
    return identities.attach(session, now, claim, _new_account(session, now, claim, member))


def _with_same_id(session: Session, context: LtiContext, member: Member) -> list[Enrolment]:
    """The course's members with their student id. Under quite another name, one of the two ids is a slip."""
    if not (wanted := (member.student_id or "").strip().lstrip("0")):
        return []
    same = select(Enrolment).filter_by(course_id=context.course_id)
    return [
        each
        for each in session.scalars(same.where(func.ltrim(Enrolment.student_id, "0") == wanted))
        if each.person.name == each.person.login or may_be_same_name(each.person.name, member.full_name)
    ]


def _may_take(session: Session, context: LtiContext, member: Member, place: Enrolment) -> bool:
    """An id alone gives no role that the platform does not, and no place that it knows as someone else's."""
    assert member.role
    if not vouches_for_ids(context) or place.role == "instructor" or rank(place.role) > rank(member.role):
        return False
    return not identities.is_connected(session, place.person_id, context.platform.provider)


def _has_joined(session: Session, person_id: int) -> bool:
    return bool(session.scalar(select(has_joined()).select_from(Person).where(Person.id == person_id)))


def _replace(session: Session, now: datetime, place: Enrolment, person: Person) -> None:
    """Give someone who has an account from another course the place that a roster made for them in this one."""
    own = Enrolment(course=place.course, person=person, role=place.role, dropped=place.dropped)
    session.add(own)
    session.flush()
    merge_in(session, now, audit.Actor(course_id=place.course_id), [(own, place)])


def _new_account(session: Session, now: datetime, claim: identities.Claim, member: Member) -> Person:
    """An unverified address is not kept: a later roster would give its owner's place to this account."""
    email = claim.address if claim.verified else None
    login = email or f"{claim.label.lower()}-{secrets.token_hex(6)}"
    person = Person(login=login, name=claim.name or login, family_name=member.family_name, email=email, created_at=now)
    session.add(person)
    session.flush()
    return person
