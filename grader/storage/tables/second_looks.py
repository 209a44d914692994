"""The second look at programs with full marks."""

from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class Look(Base):
    """The second look at one version of an assignment."""

    __tablename__ = "second_looks"

    version_id: Mapped[int] = mapped_column(ForeignKey("assignment_versions.id"), primary_key=True)
    newest_run: Mapped[int]
    """The id of the assignment's newest run when the job was queued."""
    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id"))
    seconds: Mapped[float]
    """Of workers' time, so far."""
    found: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    """Each a `FoundCase`, with the `submission` that its report is about. They are only ever added."""


class LookedAt(Base):
    __tablename__ = "second_look_programs"

    version_id: Mapped[int] = mapped_column(ForeignKey("assignment_versions.id"), primary_key=True)
    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), primary_key=True)
    progress: Mapped[dict[str, Any]] = mapped_column(JSON)
    """A `Progress`."""
