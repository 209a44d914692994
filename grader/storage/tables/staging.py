"""Files that wait between a preview and its confirmation."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class StagedFile(Base):
    __tablename__ = "staged_files"

    key: Mapped[str] = mapped_column(primary_key=True)
    enrolment_id: Mapped[int] = mapped_column(ForeignKey("enrolments.id"))
    """Who sent it, and to which course."""
    name: Mapped[str]
    expires_at: Mapped[datetime]
    data: Mapped[bytes]
