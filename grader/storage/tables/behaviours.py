"""How programs behave, so that a class's mistakes can be counted without reading its reports."""

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class Behaviour(Base):
    """One way in which programs behave on one problem, described by the first finding of the first that did."""

    __tablename__ = "behaviours"
    __table_args__ = (UniqueConstraint("assignment_id", "signature"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))
    signature: Mapped[str]
    problem: Mapped[str]
    kind: Mapped[str | None]
    """Empty for a right program."""
    message: Mapped[str | None]
    query: Mapped[str | None]
    parts: Mapped[dict[str, float]] = mapped_column(JSON)
    """The credit for each mode, tier or test."""


class RunBehaviour(Base):
    """A run has one for each problem."""

    __tablename__ = "run_behaviours"
    __table_args__ = ({"sqlite_with_rowid": False},)

    run_id: Mapped[int] = mapped_column(ForeignKey("runs.id"), primary_key=True)
    behaviour_id: Mapped[int] = mapped_column(ForeignKey("behaviours.id"), primary_key=True)


class BehaviourLink(Base):
    """The same mistake under two versions of an assignment: one program showed both. The later has both's comments."""

    __tablename__ = "behaviour_links"

    later_id: Mapped[int] = mapped_column(ForeignKey("behaviours.id"), primary_key=True)
    earlier_id: Mapped[int] = mapped_column(ForeignKey("behaviours.id"), primary_key=True)
