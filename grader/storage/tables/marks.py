"""Marks and overrides. These rows hold the current values, and the audit log the earlier ones."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey, exists
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import STANDS, Submission


class Override(Base):
    """Takes the place of a student's derived grade."""

    __tablename__ = "overrides"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    points: Mapped[float]
    extra: Mapped[float] = mapped_column(default=0, server_default="0")
    """How many of the points lay above the most that could be earned, when it was set."""
    reason: Mapped[str]
    author_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    created_at: Mapped[datetime]


class Mark(Base):
    """A student's points for a problem that is marked by hand."""

    __tablename__ = "marks"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    problem: Mapped[str] = mapped_column(primary_key=True)
    points: Mapped[float]
    out_of: Mapped[float | None]
    """What the problem was worth then, if that is known."""
    criteria: Mapped[dict[str, float]] = mapped_column(JSON)
    """The points for each line of the rubric."""
    remark: Mapped[str]
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"))
    """The attempt that the marker read."""
    revision: Mapped[int]
    """Rises with each change. A marker must have seen the latest to replace it."""
    marker_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    marked_at: Mapped[datetime]

    marker: Mapped[Person] = relationship(foreign_keys=[marker_id], lazy="joined", innerjoin=True)


MARK_STANDS = ~exists().where(Submission.id == Mark.submission_id, ~STANDS)
"""A condition on marks: the work that it was given to is not set aside."""


class MarkingShare(Base):
    """The marker who is assigned a student's work on an assignment."""

    __tablename__ = "marking_shares"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    marker_id: Mapped[int] = mapped_column(ForeignKey("people.id"))


class MarkingSettings(Base):
    __tablename__ = "marking_settings"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    names_hidden: Mapped[bool]
