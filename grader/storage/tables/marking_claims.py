"""Which work a marker has open."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class MarkingClaim(Base):
    """Until it ends, **Mark the next** gives this submission to no other marker."""

    __tablename__ = "marking_claims"

    submission_id: Mapped[int] = mapped_column(ForeignKey("submissions.id"), primary_key=True)
    marker_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    ends_at: Mapped[datetime]
