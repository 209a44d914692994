"""Hashing, checking and changing passwords, and the session keys that depend on them."""

import hashlib
import secrets
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerifyMismatchError
from sqlalchemy import bindparam, delete, exists, select

from grader.model.errors import BadInput
from grader.service import audit
from grader.service.accounts.api_tokens import revoke_all
from grader.service.accounts.people import person_by_login
from grader.service.context import Service
from grader.storage.database import insert
from grader.storage.tables.links import PasswordLink
from grader.storage.tables.people import Person
from grader.storage.tables.sign_on import EndedSession

SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 256
CLOSED = "!"
"""In place of a hash: no password matches it, and no earlier session goes on."""

_hasher = PasswordHasher()
_HOLDER = select(Person).where(Person.id == bindparam("person"), ~exists().where(EndedSession.id == bindparam("id")))


def hash_password(password: str) -> str:
    """Slow on purpose, so call it outside a transaction. Refuses a password of the wrong length."""
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise BadInput(f"A password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    return _hasher.hash(_normal(password))


def authenticate(service: Service, login: str, password: str) -> Person | None:
    with service.read() as session:
        person = person_by_login(session, login)
    return person if _matches(person.password_hash if person else None, password) else None


def change_password(service: Service, person: Person, current: str, new: str) -> Person:
    """Ends every session of this person, and revokes their API tokens."""
    if not _matches(person.password_hash, current):
        raise BadInput("That is not your current password.")
    hashed = hash_password(new)
    with service.write() as session:
        person = session.get_one(Person, person.id)
        person.password_hash = hashed
        revoke_all(session, service.now(), person.id)
        session.execute(delete(PasswordLink).filter_by(person_id=person.id))
        summary = f"Changed the password of {person.login}"
        audit.record(session, service.now(), audit.Actor(person.id), "password.change", summary)
        return person


def session_key(person: Person, continuing: str | None = None) -> str:
    """The key of a new session, or of the one that it is `continuing`. A change of password invalidates it."""
    return f"{_credential(person)}:{_session_id(continuing) if continuing else secrets.token_urlsafe(12)}"


def person_in(key: str) -> int:
    """The id of the person whose session it claims to be."""
    return int(key.partition(":")[0])


def session_holder(service: Service, key: str) -> Person | None:
    with service.read() as session:
        person = session.scalar(_HOLDER, {"person": person_in(key), "id": _session_id(key)})
    return person if person and key == session_key(person, key) else None


def end_session(service: Service, key: str) -> None:
    """From now on no copy of its cookie works. The row stays for good, since use renews a cookie's signature."""
    with service.write() as session:
        ended = insert(session, EndedSession).values(id=_session_id(key), ended_at=service.now())
        session.execute(ended.on_conflict_do_nothing())


def _credential(person: Person) -> str:
    return f"{person.id}:{hashlib.sha256((person.password_hash or '').encode()).hexdigest()[:16]}"


def _session_id(key: str) -> str:
    return key.rpartition(":")[2]


def _matches(hashed: str | None, password: str) -> bool:
    """Takes as long without a hash as with one, so that its time does not tell who has an account."""
    try:
        return _hasher.verify(hashed or _decoy(), _normal(password)) and hashed is not None
    except (VerifyMismatchError, InvalidHashError):
        return False


@cache
def _decoy() -> str:
    return _hasher.hash("")


def _normal(password: str) -> str:
    """Keyboards differ in how they spell an accented letter."""
    return unicodedata.normalize("NFKC", password)
