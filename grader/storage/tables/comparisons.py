"""Searches for similar submissions."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base
from grader.storage.tables.jobs import Job


class Comparison(Base):
    """An assignment's latest search. The pairs are its job's result."""

    __tablename__ = "comparisons"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id"))

    job: Mapped[Job] = relationship(lazy="joined", innerjoin=True)
