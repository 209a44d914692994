"""Points that staff give."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class Override(Base):
    """A grade set by staff. Only added: the latest stands, and one without points lifts those before it."""

    __tablename__ = "overrides"
    __table_args__ = (Index(None, "assignment_id", "person_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    points: Mapped[float | None]
    reason: Mapped[str]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    created_at: Mapped[datetime]


class Mark(Base):
    """A student's points for a problem that is marked by hand."""

    __tablename__ = "marks"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    problem: Mapped[str] = mapped_column(primary_key=True)
    points: Mapped[float]
    submission_id: Mapped[int | None] = mapped_column(ForeignKey("submissions.id"))
    """The attempt that the marker read."""
    author_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    marked_at: Mapped[datetime]
