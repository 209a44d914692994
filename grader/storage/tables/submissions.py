"""Submissions, their grading runs, and each run's scores by problem."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, true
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


class ClassImport(Base):
    """One import of a learning system's "download all" zip."""

    __tablename__ = "class_imports"

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), index=True)
    system: Mapped[str]
    lms_points: Mapped[float | None]
    """What the assignment is out of in that system, if a list that came with an import has said."""
    actor_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    created_at: Mapped[datetime]

    actor: Mapped[Person | None] = relationship(lazy="joined")


class Submission(Base):
    """An accepted upload, or a piece of imported work. Its files never change."""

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
    """Unless it `is_timed`, this is only when it was imported."""
    status: Mapped[str] = mapped_column(default="queued")
    """`queued`, `grading`, `graded` or `failed`. A regrade leaves it alone."""
    run_id: Mapped[int | None] = mapped_column(
        ForeignKey("runs.id", use_alter=True, deferrable=True, initially="DEFERRED")
    )
    """The run that counts."""
    origins: Mapped[dict[str, Any] | None]
    """The path under which each file was handed in, where that is known."""
    ungraded: Mapped[Manifest | None]
    """Notebooks as they came, and source files that lay outside the program's folder."""
    import_id: Mapped[int | None] = mapped_column(ForeignKey("class_imports.id"), index=True)
    piece: Mapped[str | None]
    """What the learning system's archive called its author."""
    is_timed: Mapped[bool] = mapped_column(server_default=true())
    called_late: Mapped[bool | None]
    days_late: Mapped[int | None]
    """These three are its `grader.course.timing.Timing`."""
    set_aside: Mapped[str | None]
    """Empty while it counts. Else `alone` or `with_import` if staff set it aside, or `by_import` if a later one did."""
    set_aside_reason: Mapped[str | None]

    assignment: Mapped[Assignment] = relationship()
    person: Mapped[Person] = relationship()
    run: Mapped[Run | None] = relationship(foreign_keys=[run_id], post_update=True)


STANDS = Submission.set_aside.is_(None)
"""A condition on submissions: it is not set aside."""
