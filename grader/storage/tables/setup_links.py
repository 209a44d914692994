"""Single-use links that make an administrator of the site."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class SetupLink(Base):
    __tablename__ = "setup_links"

    hash: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[datetime]
