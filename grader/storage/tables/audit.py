"""Who changed what."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base
from grader.storage.tables.people import Person


class AuditEntry(Base):
    __tablename__ = "audit_entries"
    __table_args__ = (Index(None, "course_id", "id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))
    actor_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    """Empty for a command run on the server."""
    action: Mapped[str]
    """A stable name, such as `assignment.publish`."""
    summary: Mapped[str]
    details: Mapped[dict[str, Any]]
    created_at: Mapped[datetime]

    actor: Mapped[Person | None] = relationship(lazy="joined")
