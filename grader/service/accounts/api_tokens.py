"""API tokens. Only their hashes are stored."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from grader.service import audit
from grader.service.accounts.people import find_person
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.secrets import token_hash
from grader.storage.database import Unavailable
from grader.storage.tables.people import Person
from grader.storage.tables.tokens import Token

_HOLDER = select(Person, Token).join(Token).filter_by(hash=bindparam("hash"), revoked_at=None)


def create_token(service: Service, login: str, label: str = "", *, actor_id: int | None = None) -> str:
    # The prefix keeps a token from being read as an option, and lets secret scanners know it.
    text = f"sf_{secrets.token_urlsafe()}"
    with service.write() as session:
        person, now = find_person(session, login), service.now()
        session.add(Token(person_id=person.id, hash=token_hash(text), label=label, created_at=now))
        audit.record(session, now, audit.Actor(actor_id), "token.create", f"Made a token for {person.login}")
    return text


def list_tokens(service: Service, login: str) -> list[Token]:
    """The person's tokens that are not revoked."""
    with service.read() as session:
        person = find_person(session, login)
        return list(session.scalars(select(Token).filter_by(person_id=person.id, revoked_at=None).order_by(Token.id)))


def revoke_token(service: Service, login: str, token_id: int, *, actor_id: int | None = None) -> None:
    with service.write() as session:
        person, now = find_person(session, login), service.now()
        tokens = {token.id: token for token in session.scalars(select(Token).filter_by(person_id=person.id))}
        if token_id not in tokens:
            raise NotFound(f"{person.login} has no token {token_id}.")
        tokens[token_id].revoked_at = tokens[token_id].revoked_at or now
        summary = f"Revoked token {token_id} of {person.login}"
        audit.record(session, now, audit.Actor(actor_id), "token.revoke", summary)


def revoke_all(session: Session, now: datetime, *people: int) -> None:
    session.execute(update(Token).where(Token.person_id.in_(people), Token.revoked_at.is_(None)).values(revoked_at=now))


def token_holder(service: Service, text: str) -> Person | None:
    with service.read() as session:
        found = session.execute(_HOLDER, {"hash": token_hash(text)}).first()
    if found is None:
        return None
    person, token = found
    if token.used_at is None or service.now() - token.used_at > timedelta(hours=1):
        # Results stay readable while the disk is full.
        with suppress(Unavailable), service.write() as session:
            session.execute(update(Token).filter_by(id=token.id).values(used_at=service.now()))
    return person
