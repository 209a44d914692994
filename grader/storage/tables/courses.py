"""Courses, and who is in them."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base
from grader.storage.tables.people import Person


class Course(Base):
    __tablename__ = "courses"

    id: Mapped[int] = mapped_column(primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    """Its id in commands and addresses."""
    title: Mapped[str]
    timezone: Mapped[str]
    grace_days: Mapped[int] = mapped_column(default=0, server_default="0")
    drop_lowest: Mapped[int] = mapped_column(default=0, server_default="0")
    """How many grades the course total leaves out."""
    created_at: Mapped[datetime]
    archived_at: Mapped[datetime | None]

    @property
    def is_archived(self) -> bool:
        return self.archived_at is not None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class Enrolment(Base):
    __tablename__ = "enrolments"
    __table_args__ = (UniqueConstraint("course_id", "person_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    role: Mapped[str]
    """`student`, `ta` or `instructor`."""
    section: Mapped[str | None]
    student_id: Mapped[str | None]
    username: Mapped[str | None]
    """In the course's learning system."""
    canvas_id: Mapped[str | None]
    dropped: Mapped[bool] = mapped_column(default=False)

    course: Mapped[Course] = relationship(lazy="joined", innerjoin=True)
    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)

    @property
    def is_staff(self) -> bool:
        return self.role != "student"
