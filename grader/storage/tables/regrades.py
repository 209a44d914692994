"""Regrades: what was graded again, and what counted before."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base
from grader.storage.tables.assignments import AssignmentVersion


class Regrade(Base):
    __tablename__ = "regrades"

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), index=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("assignment_versions.id"))
    state: Mapped[str] = mapped_column(default="preview")
    """`preview`, `discarded`, `applied` or `undone`."""
    never_lower: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime]
    applied_at: Mapped[datetime | None]

    version: Mapped[AssignmentVersion] = relationship(lazy="joined", innerjoin=True)


class RegradedSubmission(Base):
    __tablename__ = "regraded_submissions"

    regrade_id: Mapped[int] = mapped_column(ForeignKey("regrades.id"), primary_key=True)
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), primary_key=True)
    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id"))
    replaced_run_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id"))
    """The run that undoing brings back."""
