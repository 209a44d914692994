"""What staff and students write to each other about a submission."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base
from grader.storage.tables.people import Person


class Comment(Base):
    """On one submission, or on a behaviour and so on every submission that shows it."""

    __tablename__ = "comments"

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    submission_id: Mapped[int | None] = mapped_column(ForeignKey("submissions.id"), index=True)
    behaviour_id: Mapped[int | None] = mapped_column(ForeignKey("behaviours.id"), index=True)
    file: Mapped[str | None]
    line: Mapped[int | None]
    text: Mapped[str]
    author_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    created_at: Mapped[datetime]

    author: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class RegradeRequest(Base):
    __tablename__ = "regrade_requests"

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), index=True)
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), index=True)
    student_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    text: Mapped[str]
    created_at: Mapped[datetime]
    answer: Mapped[str | None]
    answerer_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    answered_at: Mapped[datetime | None]

    student: Mapped[Person] = relationship(foreign_keys=[student_id], lazy="joined", innerjoin=True)
    answerer: Mapped[Person | None] = relationship(foreign_keys=[answerer_id], lazy="joined")
