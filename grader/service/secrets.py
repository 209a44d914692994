"""Secret keys, which are generated on first use, and the hashing of tokens."""

import hashlib
import secrets
from collections.abc import Callable

from grader.service.context import Service
from grader.storage.database import insert
from grader.storage.tables.secrets import Secret


def secret(service: Service, name: str, make: Callable[[], str] = secrets.token_urlsafe) -> str:
    """The same value in every process, however many ask first."""
    with service.read() as session:
        if stored := session.get(Secret, name):
            return stored.value
    value = make()
    with service.write() as session:
        session.execute(insert(session, Secret).values(name=name, value=value).on_conflict_do_nothing())
        return session.get_one(Secret, name).value


def token_hash(token: str) -> str:
    """A token is 256 random bits, so a fast hash is as safe as a slow one."""
    return hashlib.sha256(token.encode()).hexdigest()
