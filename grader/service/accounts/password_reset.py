"""Single-use links with which a person chooses a password: to join, or after forgetting it. Only hashes are stored."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.lms.gradebooks import Table, write_csv
from grader.service import audit
from grader.service.accounts.api_tokens import revoke_all
from grader.service.accounts.passwords import hash_password
from grader.service.accounts.people import find_person, lock_people
from grader.service.accounts.protection import at_stake_elsewhere, has_joined, taught_by
from grader.service.context import Service
from grader.service.errors import Forbidden, NotFound
from grader.service.secrets import token_hash
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.links import PasswordLink
from grader.storage.tables.people import Person

TO_JOIN, TO_RESET = timedelta(days=14), timedelta(hours=24)


class Link(NamedTuple):
    person: Person
    url: str
    expires_at: datetime


def newcomers(session: Session, course_id: int) -> list[Person]:
    """The course's members who cannot sign in yet, sorted by login."""
    members = select(Person).join(Enrolment).where(Enrolment.course_id == course_id, ~Enrolment.dropped)
    return sorted(session.scalars(members.where(~has_joined())), key=lambda person: person.login)


def new_link(session: Session, service: Service, person: Person, delivery: str, handed_to: int | None = None) -> Link:
    """Earlier links go on working until one is used, so that a second mail does not spoil the first."""
    token, now = secrets.token_urlsafe(), service.now()
    expires_at = now + (TO_RESET if person.password_hash else TO_JOIN)
    session.add(
        PasswordLink(
            hash=token_hash(token),
            person_id=person.id,
            delivery=delivery,
            handed_to_id=handed_to,
            created_at=now,
            expires_at=expires_at,
        )
    )
    # In the query, which is never logged.
    return Link(person, f"{service.public_url}/join?token={token}", expires_at)


def link_for_login(service: Service, login: str, *, actor_id: int | None = None) -> Link:
    """A link for any account, for an administrator or the operator's command."""
    with service.write() as session:
        person = find_person(session, login)
        summary = f"Made a password link for {person.login}"
        audit.record(session, service.now(), audit.Actor(actor_id), "link.hand", summary)
        return new_link(session, service, person, "handed")


def link_for_member(service: Service, instructor: Enrolment, person: Person) -> Link:
    with service.write() as session:
        if person.id in _protected_accounts(session, instructor.person_id, [person.id]):
            raise Forbidden(
                f"{person.name} has a role outside the courses that you teach, and a link would open that to you. "
                "They can have one by mail, or from an administrator of this site."
            )
        return _hand_over(session, service, instructor.course_id, [person], instructor.person_id)[0]


def may_have_link(service: Service, instructor: Enrolment, person: Person) -> bool:
    with service.read() as session:
        return person.id not in _protected_accounts(session, instructor.person_id, [person.id])


def links_for_newcomers(
    service: Service, course: Course, *, actor_id: int | None = None
) -> tuple[list[Link], list[Person]]:
    """Links for newcomers who cannot be mailed, and the people whose link this instructor may not have."""
    with service.write() as session:
        people = [person for person in newcomers(session, course.id) if not (service.mailer and person.email)]
        barred = _protected_accounts(session, actor_id, [person.id for person in people]) if actor_id else set()
        links = _hand_over(session, service, course.id, [each for each in people if each.id not in barred], actor_id)
    return links, [person for person in people if person.id in barred]


def as_csv(links: Sequence[Link], barred: Sequence[Person]) -> str:
    """For a mail merge."""
    rows: Table = [[each.person.login, each.person.name, each.person.email, each.url] for each in links]
    rows += [[each.login, each.name, each.email, "none: also in a course that you do not teach"] for each in barred]
    return write_csv([["login", "name", "email", "link"], *rows])


def link_holder(service: Service, token: str) -> Person:
    """The person whose link this is. It does not use the link up, since mail scanners open every link."""
    with service.read() as session:
        return _holder(session, service.now(), token)


def choose_password(service: Service, token: str, password: str) -> Person:
    """Uses up all of the person's links, and ends their sessions. A reset also revokes their API tokens."""
    person = link_holder(service, token)
    hashed = hash_password(password)
    with service.write() as session:
        lock_people(session, [person.id])
        person = _holder(session, service.now(), token)
        if person.password_hash:
            revoke_all(session, service.now(), person.id)
        person.password_hash = hashed
        session.execute(delete(PasswordLink).filter_by(person_id=person.id))
        summary = f"Chose a password for {person.login} through a link"
        audit.record(session, service.now(), audit.Actor(person.id), "password.choose", summary)
        return person


def _hand_over(
    session: Session, service: Service, course_id: int, people: Sequence[Person], actor_id: int | None
) -> list[Link]:
    if people:
        summary = f"Took password links for {people[0].name if len(people) == 1 else f'{len(people)} people'}"
        logins = [person.login for person in people]
        audit.record(session, service.now(), audit.Actor(actor_id, course_id), "link.hand", summary, logins=logins)
    return [new_link(session, service, person, "handed", actor_id) for person in people]


def _protected_accounts(session: Session, instructor_id: int, people: Collection[int]) -> set[int]:
    """Those whose link this instructor may not have, since it would open their work or role in another course."""
    return at_stake_elsewhere(session, taught_by(session, instructor_id), people)


def _holder(session: Session, now: datetime, token: str) -> Person:
    link = session.get(PasswordLink, token_hash(token))
    if link is None or link.expires_at <= now:
        raise NotFound("This link has been used, has expired, or was not copied whole.")
    if link.handed_to_id and _protected_accounts(session, link.handed_to_id, [link.person_id]):
        raise NotFound("This link no longer works, as it would now open another course too. Ask for a new one.")
    return session.get_one(Person, link.person_id)
