"""Assignments, their versions, and the plans compiled from them."""

from datetime import datetime
from typing import Literal, NotRequired, TypedDict

from sqlalchemy import JSON, ForeignKey, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base, Manifest
from grader.storage.tables.courses import Course

State = Literal["published", "unpublished", "removed"]


class ProblemSummary(TypedDict):
    id: str
    check: str
    points: float
    hidden: bool
    bonus: NotRequired[bool]


class AssignmentVersion(Base):
    """An assignment's folder as it was published once. Never changed."""

    __tablename__ = "assignment_versions"
    __table_args__ = (UniqueConstraint("assignment_id", "number"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    number: Mapped[int]
    digest: Mapped[str]
    files: Mapped[Manifest] = mapped_column(deferred=True)
    title: Mapped[str]
    language: Mapped[str]
    submit: Mapped[list[str]]
    problems: Mapped[list[ProblemSummary]] = mapped_column(JSON)
    max_score: Mapped[float]
    author_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    created_at: Mapped[datetime]


class Assignment(Base):
    __tablename__ = "assignments"
    __table_args__ = (UniqueConstraint("course_id", "slug"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    slug: Mapped[str]
    """Its id in commands and addresses: the name of its folder."""
    version_id: Mapped[int | None] = mapped_column(
        ForeignKey("assignment_versions.id", use_alter=True, deferrable=True, initially="DEFERRED")
    )
    """What new uploads are graded against. Empty only inside the transaction that makes the row."""
    state: Mapped[State] = mapped_column(Text, default="published", server_default="published")
    due_at: Mapped[datetime | None]
    released_at: Mapped[datetime | None]
    """From when students see the results of hidden problems."""
    created_at: Mapped[datetime]

    course: Mapped[Course] = relationship(lazy="joined", innerjoin=True)
    version: Mapped[AssignmentVersion] = relationship(foreign_keys=[version_id], lazy="joined", post_update=True)

    @property
    def title(self) -> str:
        return self.version.title


IS_PUBLISHED = Assignment.state == "published"
"""Every query for a course's assignments needs this: the others are neither shown nor counted."""


class StoredPlan(Base):
    """A cache: a missing plan is compiled again."""

    __tablename__ = "plans"

    key: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[bytes]
    created_at: Mapped[datetime]
