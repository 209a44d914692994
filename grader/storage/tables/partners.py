"""Who works with whom."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class Pairing(Base):
    """One student's partner or invitation on one assignment. A pair is two rows that name each other."""

    __tablename__ = "pairings"

    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    partner_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    invited_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    seeking: Mapped[bool] = mapped_column(default=False)
    agreed_attempts: Mapped[int | None]
    """With an invitation: the student was told that the pair would have only so many attempts left."""


class SharedSubmission(Base):
    """A submission counts for this person as well as for its uploader. It stays so when the pair splits."""

    __tablename__ = "shared_submissions"

    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True, index=True)
