"""Submissions, their grading runs, and each run's scores by problem."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.model.report import Report
from grader.storage.base import Base, Manifest
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.people import Person


class ProblemScore(Base):
    """One problem of a run, so that lists and charts need not read reports."""

    __tablename__ = "problem_scores"

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    problem: Mapped[str] = mapped_column(primary_key=True)
    score: Mapped[float]
    max_score: Mapped[float]
    hidden: Mapped[bool]


class Run(Base):
    """One grading of a submission against one version. Never changed."""

    __tablename__ = "runs"

    id: Mapped[int] = mapped_column(primary_key=True)
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id"), unique=True)
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), index=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("assignment_versions.id"))
    score: Mapped[float]
    max_score: Mapped[float]
    visible_score: Mapped[float]
    """Without the hidden problems."""
    visible_max_score: Mapped[float]
    engine: Mapped[str]
    """The interpreter's name for its version."""
    grader_version: Mapped[str]
    seconds: Mapped[float] = mapped_column(index=True)
    """The index lets metrics add these up without reading the reports."""
    created_at: Mapped[datetime]
    # Last, because SQLite reads through a long value to reach the columns after it.
    report_json: Mapped[str] = mapped_column(deferred=True)

    @property
    def report(self) -> Report:
        """The whole report, hidden problems included."""
        return Report.model_validate_json(self.report_json)


class Submission(Base):
    """An accepted upload. Only `status` and `run_id` ever change."""

    __tablename__ = "submissions"
    __table_args__ = (Index(None, "assignment_id", "person_id", "id", "run_id", "status"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    version_id: Mapped[int] = mapped_column(ForeignKey("assignment_versions.id"))
    """The version that was current when it arrived."""
    files: Mapped[Manifest]
    checksum: Mapped[str]
    arrived_at: Mapped[datetime]
    status: Mapped[str] = mapped_column(default="queued")
    """`queued`, `grading`, `graded` or `failed`. A regrade leaves it alone."""
    run_id: Mapped[int | None] = mapped_column(
        ForeignKey("runs.id", use_alter=True, deferrable=True, initially="DEFERRED")
    )
    """The run that counts."""

    assignment: Mapped[Assignment] = relationship()
    person: Mapped[Person] = relationship()
    run: Mapped[Run | None] = relationship(foreign_keys=[run_id], post_update=True)
