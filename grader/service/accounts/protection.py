"""Accounts that matter outside some courses, and that those courses' instructors and platforms may not take over."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, select, true
from sqlalchemy.orm import Session

from grader.storage.tables.courses import Enrolment
from grader.storage.tables.people import Person
from grader.storage.tables.sign_on import Identity
from grader.storage.tables.submissions import Submission


def has_joined() -> ColumnElement[bool]:
    """A condition on people: they have a way to sign in."""
    return Person.password_hash.is_not(None) | Person.id.in_(select(Identity.person_id))


def taught_by(session: Session, person_id: int) -> set[int]:
    taught = select(Enrolment.course_id).filter_by(person_id=person_id, role="instructor", dropped=False)
    return set(session.scalars(taught))


def known_elsewhere(session: Session, courses: Collection[int], people: Collection[int]) -> set[int]:
    """Those who have a place outside these courses. Their name, login and address are not these courses' to change."""
    return _elsewhere(session, courses, people, true())


def at_stake_elsewhere(session: Session, courses: Collection[int], people: Collection[int]) -> set[int]:
    """Those of them whose account would open work or a role outside these courses, or is in use already."""
    at_stake = (Enrolment.role != "student") | has_joined() | Person.id.in_(select(Submission.person_id))
    return _elsewhere(session, courses, people, at_stake)


def _elsewhere(
    session: Session, courses: Collection[int], people: Collection[int], condition: ColumnElement[bool]
) -> set[int]:
    enrolled = select(Person.id).join(Enrolment).where(Enrolment.course_id.not_in(list(courses)), condition)
    on_the_site = select(Person.id).where(Person.site_role.is_not(None))
    return {
        each for query in (enrolled, on_the_site) for each in session.scalars(query.where(Person.id.in_(list(people))))
    }
