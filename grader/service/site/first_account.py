"""The single-use link that makes an administrator. Only whoever runs commands on the server can get one."""

import secrets
from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.service.accounts.passwords import hash_password
from grader.service.accounts.protection import has_joined
from grader.service.context import Service
from grader.service.demo.people import DEMO_DOMAIN
from grader.service.errors import Conflict, NotFound
from grader.service.secrets import token_hash
from grader.service.site.roles import ADMIN, account_for, store_role
from grader.storage.tables.links import PasswordLink
from grader.storage.tables.people import Person
from grader.storage.tables.setup_links import SetupLink

LIFETIME = timedelta(hours=24)


def is_empty(service: Service) -> bool:
    """Whether nobody has an account yet."""
    with service.read() as session:
        return session.scalar(select(Person.id).limit(1)) is None


def greeting(service: Service) -> str | None:
    """What the site says as it starts, while it has no administrator. One with real people gives no link unasked."""
    with service.read() as session:
        if session.scalar(select(Person.id).filter_by(site_role=ADMIN).limit(1)):
            return None
        if session.scalar(select(Person.id).where(~Person.login.endswith(f"@{DEMO_DOMAIN}")).limit(1)):
            return "To create courses in the browser, get an administrator's link with: grader site link"
    return f"Make your own account with this link. It works once, within 24 hours:\n  {new_setup_link(service)}"


def new_setup_link(service: Service) -> str:
    """Earlier links go on working until the site gets an administrator."""
    token = secrets.token_urlsafe()
    with service.write() as session:
        session.add(SetupLink(hash=token_hash(token), expires_at=service.now() + LIFETIME))
    # In the query, which is never logged.
    return f"{service.public_url}/setup?token={token}"


def check_link(service: Service, token: str) -> None:
    with service.read() as session:
        link = session.get(SetupLink, token_hash(token))
    if link is None or link.expires_at <= service.now():
        raise _no_such_link()


def create_admin(service: Service, token: str, name: str, login: str, password: str) -> Person:
    """An account that a roster made, and that nobody has joined yet, is taken over."""
    check_link(service, token)
    hashed = hash_password(password)
    with service.write() as session:
        _spend(session, service.now(), token)
        person = account_for(session, service.now(), login, name)
        if session.scalar(select(Person.id).where(Person.id == person.id, has_joined())):
            raise Conflict(f"{person.login} has an account already. Sign in to it, and open this link again.")
        person.password_hash = hashed
        session.execute(delete(PasswordLink).filter_by(person_id=person.id))
        store_role(session, service.now(), person, ADMIN, person.id)
        return person


def promote(service: Service, token: str, person_id: int) -> None:
    """Make an account that exists the administrator."""
    with service.write() as session:
        _spend(session, service.now(), token)
        store_role(session, service.now(), session.get_one(Person, person_id), ADMIN, person_id)


def _spend(session: Session, now: datetime, token: str) -> None:
    working = delete(SetupLink).filter_by(hash=token_hash(token)).where(SetupLink.expires_at > now)
    if session.scalar(working.returning(SetupLink.hash)) is None:
        raise _no_such_link()


def _no_such_link() -> NotFound:
    return NotFound(
        "This link has been used, has expired, or was not copied whole. "
        "On the server, `grader site link` prints another."
    )
