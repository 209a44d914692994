"""Forms that were sent, with their answers, so that one sent twice does its work once."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class SentForm(Base):
    __tablename__ = "sent_forms"

    hash: Mapped[str] = mapped_column(primary_key=True)
    sent_at: Mapped[datetime] = mapped_column(index=True)
    answer: Mapped[bytes | None]
    """Encrypted. None while the first request is at work."""
