"""The queue. These rows are the truth; Redis only wakes workers."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class Job(Base):
    __tablename__ = "jobs"
    __table_args__ = (Index(None, "state", "priority", "ready_at", "id"), Index(None, "person_id", "state"))

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    """One of those in `service.queue.job_kinds`."""
    person_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    """Who is waiting for it."""
    course_id: Mapped[int | None] = mapped_column(ForeignKey("courses.id"))
    submission_id: Mapped[int | None] = mapped_column(ForeignKey("submissions.id"), index=True)
    version_id: Mapped[int | None] = mapped_column(ForeignKey("assignment_versions.id"))
    state: Mapped[str] = mapped_column(default="queued")
    """`queued`, `running`, `done`, `failed` or `cancelled`."""
    priority: Mapped[int]
    ready_at: Mapped[datetime]
    """The time from which it may run. It orders the jobs of one priority."""
    attempt: Mapped[int] = mapped_column(default=0)
    """Rises with each claim. Only the latest attempt may store a result."""
    faults: Mapped[int] = mapped_column(default=0)
    """Attempts that went wrong since it was queued or retried by staff."""
    lost_seconds: Mapped[int] = mapped_column(server_default="0")
    """How long it ran in the attempts that were set aside for quicker jobs."""
    worker: Mapped[str | None]
    lease_ends_at: Mapped[datetime | None]
    created_at: Mapped[datetime]
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None] = mapped_column(index=True)
    error: Mapped[str | None]
    arguments: Mapped[dict[str, Any] | None]
    result: Mapped[dict[str, Any] | None]


class Worker(Base):
    """A worker's last sign of life."""

    __tablename__ = "workers"

    name: Mapped[str] = mapped_column(primary_key=True)
    engines: Mapped[str]
    grader_version: Mapped[str]
    started_at: Mapped[datetime]
    seen_at: Mapped[datetime]
