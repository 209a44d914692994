"""Single-use links that let a person choose a password."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class PasswordLink(Base):
    __tablename__ = "password_links"

    hash: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    delivery: Mapped[str]
    """`handed` to staff, or by mail: `sending`, `mailed`, or `refused` by the server."""
    handed_to_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    """The instructor who was shown it."""
    created_at: Mapped[datetime]
    expires_at: Mapped[datetime]
