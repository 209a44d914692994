"""Assignments that are being written on the site."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base, Manifest
from grader.storage.tables.jobs import Job
from grader.storage.tables.people import Person


class Draft(Base):
    """An assignment's next version, which its instructors share. Publishing removes it."""

    __tablename__ = "drafts"
    __table_args__ = (UniqueConstraint("course_id", "slug"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"))
    slug: Mapped[str]
    files: Mapped[Manifest]
    digest: Mapped[str]
    """Of the files. Whoever changes or publishes them must have seen these."""
    base_version_id: Mapped[int | None] = mapped_column(ForeignKey("assignment_versions.id"))
    """The version that was current when the draft began."""
    verification_id: Mapped[int] = mapped_column(ForeignKey("jobs.id"))
    mutation_id: Mapped[int] = mapped_column(ForeignKey("jobs.id"))
    mutants: Mapped[dict[str, Any] | None]
    """What the mutation job has found so far."""
    trial_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id"))
    questions_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id"))
    """If it began as a solution file: the job that last drafted its files."""
    editor_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    edited_at: Mapped[datetime]

    verification: Mapped[Job] = relationship(foreign_keys=[verification_id], lazy="joined")
    mutation: Mapped[Job] = relationship(foreign_keys=[mutation_id], lazy="joined")
    trial: Mapped[Job | None] = relationship(foreign_keys=[trial_id], lazy="joined")
    questions: Mapped[Job | None] = relationship(foreign_keys=[questions_id], lazy="joined")
    editor: Mapped[Person] = relationship(lazy="joined")
