"""An assignment's rules, and the exceptions to them. `grader.course.policy` says what they mean."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, true
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class StoredPolicy(Base):
    """Without a row, the defaults hold. The due time and the release are the assignment's own columns."""

    __tablename__ = "policies"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    opens_at: Mapped[datetime | None]
    closes_at: Mapped[datetime | None]
    late_penalty: Mapped[float]
    max_grace_days: Mapped[int | None]
    max_attempts: Mapped[int | None]
    cooldown_seconds: Mapped[int]
    counts: Mapped[str]
    weight: Mapped[float | None]
    partners: Mapped[bool]
    lms_column: Mapped[str | None]
    """The heading of its column in a learning system's gradebook."""
    lms_points: Mapped[float | None]
    droppable: Mapped[bool] = mapped_column(default=True, server_default=true())
    sections: Mapped[dict[str, Any] | None]
    """By a section's name, its due and closing times."""
    former_deadlines: Mapped[list[Any] | None] = mapped_column(JSON)


class StoredExtension(Base):
    """An extension, more attempts or an excusal."""

    __tablename__ = "allowances"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    days: Mapped[int]
    attempts: Mapped[int]
    excused: Mapped[bool]
    reason: Mapped[str]
