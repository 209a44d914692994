"""A course's audit log, as its staff read it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, or_, select

from grader.service.context import Service
from grader.service.paging import Page
from grader.storage.tables.audit import AuditEntry
from grader.storage.tables.people import Person


@dataclass(frozen=True)
class Log:
    entries: Sequence[AuditEntry]
    page: Page


def read_log(service: Service, course_id: int, search: str, page_number: int) -> Log:
    """The newest first. Each word of `search` has to be in an entry's summary, its action or its actor's name."""
    chosen = select(AuditEntry).filter_by(course_id=course_id)
    for word in search.split()[:10]:
        actors = select(Person.id).where(Person.name.icontains(word, autoescape=True))
        texts = (column.icontains(word, autoescape=True) for column in (AuditEntry.summary, AuditEntry.action))
        chosen = chosen.where(or_(*texts, AuditEntry.actor_id.in_(actors)))
    with service.read() as session:
        page = Page.of(session.scalars(chosen.with_only_columns(func.count(AuditEntry.id))).one(), page_number)
        return Log(session.scalars(chosen.order_by(AuditEntry.id.desc()).slice(page.start, page.stop)).all(), page)
