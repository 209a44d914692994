"""Keeps an uploaded file from its preview until it is confirmed."""

import secrets
from datetime import timedelta

from sqlalchemy import delete, select

from grader.service.context import Service
from grader.service.errors import NotFound
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.staging import StagedFile

KEPT = timedelta(hours=6)


def stage(service: Service, sender: Enrolment, name: str, data: bytes) -> str:
    key, now = secrets.token_urlsafe(12), service.now()
    with service.write() as session:
        session.execute(delete(StagedFile).where(StagedFile.expires_at < now))
        session.add(StagedFile(key=key, enrolment_id=sender.id, name=name[:200], expires_at=now + KEPT, data=data))
    return key


def staged(service: Service, sender: Enrolment, key: str) -> StagedFile:
    with service.read() as session:
        file = session.scalar(select(StagedFile).filter_by(key=key, enrolment_id=sender.id))
    if file is None or file.expires_at < service.now():
        raise NotFound("That file has been imported, or has waited too long. Send it again.")
    return file


def unstage(service: Service, *keys: str) -> None:
    with service.write() as session:
        session.execute(delete(StagedFile).where(StagedFile.key.in_(keys)))
