"""The audit log."""

from datetime import datetime
from typing import NamedTuple, Self

from sqlalchemy.orm import Session

from grader.storage.tables.audit import AuditEntry
from grader.storage.tables.courses import Enrolment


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
    """Note a change, in the transaction that makes it. `details` must be fit for JSON."""
    who = {"actor_id": actor.person_id, "course_id": actor.course_id}
    session.add(AuditEntry(**who, action=action, summary=summary, details=details, created_at=now))
