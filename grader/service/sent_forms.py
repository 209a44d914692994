"""Lets one request do a form's work, and keeps its answer for any that repeats it.

A form is known by a digest of all that was sent, a random key included. An answer may hold a token or a session, so it
is encrypted with that digest, which is not stored.
"""

import base64
import hashlib
import time
from datetime import timedelta

from cryptography.fernet import Fernet
from sqlalchemy import delete, update

from grader.service.context import Service
from grader.storage.database import insert
from grader.storage.tables.sent_forms import SentForm

KEPT = timedelta(days=14)
LONGEST_WORK = timedelta(seconds=60)
"""After this the first request is taken for dead, and a repeat does the work."""
POLL_SECONDS = 0.05


def claim(service: Service, digest: bytes) -> bytes | None:
    """None if the caller is the first, and must `store_answer` or `release`. Otherwise the first one's answer."""
    while True:
        with service.write() as session:
            session.execute(delete(SentForm).where(SentForm.sent_at < service.now() - KEPT))
            added = insert(session, SentForm).values(hash=_hash(digest), sent_at=service.now())
            if session.scalar(added.on_conflict_do_nothing().returning(SentForm.hash)):
                return None
        if answer := earlier_answer(service, digest):
            return answer


def earlier_answer(service: Service, digest: bytes) -> bytes | None:
    """Waits for a request that is still at work. None if there was none, or it was refused or has died."""
    while True:
        with service.read() as session:
            sent = session.get(SentForm, _hash(digest))
        if sent is None:
            return None
        if sent.answer:
            return _cipher(digest).decrypt(sent.answer)
        if service.now() - sent.sent_at > LONGEST_WORK:
            release(service, digest)
            return None
        time.sleep(POLL_SECONDS)


def store_answer(service: Service, digest: bytes, answer: bytes) -> None:
    with service.write() as session:
        session.execute(update(SentForm).filter_by(hash=_hash(digest)).values(answer=_cipher(digest).encrypt(answer)))


def release(service: Service, digest: bytes) -> None:
    """Let the form be sent again."""
    with service.write() as session:
        session.execute(delete(SentForm).filter_by(hash=_hash(digest), answer=None))


def _hash(digest: bytes) -> str:
    return hashlib.sha256(digest).hexdigest()


def _cipher(digest: bytes) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(digest))
