"""The audit log: recording a change, and searching a course's entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.model.names import NameSearch
from grader.service.context import Service
from grader.service.errors import Conflict
from grader.service.paging import Page
from grader.storage.tables.audit import AuditEntry
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.people import Person

_ALSO_ARCHIVED = ("course.archive", "course.copy", "site.instructor", "link.hand", "link.mail")
"""These change no work and no grade. The last three let someone in to read them."""


class Actor(NamedTuple):
    """Who makes a change, and in which course."""

    person_id: int | None = None
    """None for a command run on the server, or for the service itself."""
    course_id: int | None = None
    """None for a change outside any course, such as to an account."""

    @classmethod
    def of(cls, member: Enrolment) -> Self:
        return cls(member.person_id, member.course_id)


def record(session: Session, now: datetime, actor: Actor, action: str, summary: str, **details: object) -> None:
    """Note a change, in the transaction that makes it. `details` must be fit for JSON.

    Refuses a change to an archived course, whether a page, a command or a job makes it.
    """
    if actor.course_id and action not in _ALSO_ARCHIVED:
        require_unarchived(session.get_one(Course, actor.course_id))
    who = {"actor_id": actor.person_id, "course_id": actor.course_id}
    entry = AuditEntry(**who, action=action, summary=summary, details=details, created_at=now)
    session.add(entry)
    if actor.course_id:
        session.info.setdefault("audit", []).append(entry)  # so that `Service.write` checks the course's grades


def require_unarchived(course: Course) -> None:
    if course.is_archived:
        raise Conflict(f"{course.title} is archived, and takes no uploads or changes.")


@dataclass(frozen=True)
class Log:
    entries: Sequence[AuditEntry]
    page: Page


def read_log(service: Service, course_id: int, search: str, page_number: int) -> Log:
    """The newest first. Each word of `search` has to be in an entry's summary, its action or its actor's name."""
    wanted = NameSearch(search)
    texts = (AuditEntry.summary, AuditEntry.action, Person.name) if wanted else ()
    entries = select(AuditEntry.id, *texts).outerjoin(AuditEntry.actor).where(AuditEntry.course_id == course_id)
    newest_first = AuditEntry.id.desc()
    with service.read() as session:
        # Not in SQL: the two databases disagree on case, and neither knows accents.
        found = [key for key, *words in session.execute(entries.order_by(newest_first)) if wanted.finds(*words)]
        page = Page.of(len(found), page_number)
        shown = select(AuditEntry).where(AuditEntry.id.in_(page.rows(found))).order_by(newest_first)
        return Log(session.scalars(shown).all(), page)
