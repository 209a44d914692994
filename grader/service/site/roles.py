"""Who may create courses, and who administers the site. Neither role opens any course."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.lms.rosters import entry_of
from grader.model.errors import BadInput
from grader.service import audit
from grader.service.accounts.password_reset import Link, new_link
from grader.service.accounts.people import add_person, lock_logins, person_by_login
from grader.service.accounts.protection import has_joined
from grader.service.context import Service
from grader.service.errors import Conflict
from grader.storage.tables.people import Person
from grader.storage.tables.setup_links import SetupLink

ADMIN, CREATOR = "admin", "creator"
ROLES = {CREATOR: "may create courses", ADMIN: "administers the site"}


class Granted(NamedTuple):
    person: Person
    link: Link | None
    """For someone who cannot sign in yet."""


def list_holders(service: Service) -> list[Person]:
    with service.read() as session:
        return list(session.scalars(select(Person).where(Person.site_role.is_not(None)).order_by(Person.login)))


def set_role(service: Service, login: str, role: str | None, name: str = "", *, actor_id: int | None = None) -> Granted:
    """Give a role, or with None take it away. With a `name`, an account is made for a login that has none."""
    if role is not None and role not in ROLES:
        raise BadInput(f"A role on the site is {CREATOR} or {ADMIN}.")
    with service.write() as session:
        admins = select(Person.id).filter_by(site_role=ADMIN).order_by(Person.id).with_for_update(key_share=True)
        present = session.scalars(admins).all()
        person = account_for(session, service.now(), login, name if role else "")
        if actor_id and present == [person.id] and role != ADMIN:
            raise Conflict("The site would have no administrator. Make someone else one first.")
        store_role(session, service.now(), person, role, actor_id)
        return Granted(person, link_for_newcomer(session, service, person) if role else None)


def store_role(session: Session, now: datetime, person: Person, role: str | None, actor_id: int | None) -> None:
    person.site_role = role
    if role == ADMIN:
        session.execute(delete(SetupLink))
    summary = f"{person.login} {ROLES[role] if role else 'has no role on the site'}"
    audit.record(session, now, audit.Actor(actor_id), "site.role", summary)


def account_for(session: Session, now: datetime, login: str, name: str) -> Person:
    """The account with this login, or a new one."""
    lock_logins(session)
    if person := person_by_login(session, login):
        return person
    login, name = login.strip(), " ".join(name.split())
    if not login:
        raise BadInput("Give an e-mail address or a user name.")
    if not name:
        raise BadInput(f"Nobody has the login {login}. A new account needs a name too.")
    entry = entry_of(1, {"name": name, "email" if "@" in login else "username": login})
    return add_person(session, now, entry.login, entry.name or name)


def link_for_newcomer(session: Session, service: Service, person: Person) -> Link | None:
    is_new = session.scalar(select(Person.id).where(Person.id == person.id, ~has_joined()))
    return new_link(session, service, person, "handed") if is_new else None
