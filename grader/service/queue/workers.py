"""The table of running workers, which each keeps up to date for itself."""

from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlalchemy.orm import Session

from grader.service.submissions.runs import GRADER_VERSION
from grader.storage.database import insert
from grader.storage.tables.jobs import Worker

FORGOTTEN_AFTER = timedelta(hours=1)


def record_heartbeat(session: Session, now: datetime, name: str, engines: str, started_at: datetime) -> None:
    """Note that this worker is alive, and delete those that have long been silent."""
    row = {"engines": engines, "grader_version": GRADER_VERSION, "started_at": started_at}
    statement = insert(session, Worker).values(name=name, seen_at=now, **row)
    session.execute(statement.on_conflict_do_update(index_elements=[Worker.name], set_={"seen_at": now}))
    session.execute(delete(Worker).where(Worker.seen_at < now - FORGOTTEN_AFTER))


def remove(session: Session, name: str) -> None:
    session.execute(delete(Worker).filter_by(name=name))
