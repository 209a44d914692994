"""Keys that are made at first need, and that every web process must share."""

from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class Secret(Base):
    __tablename__ = "secrets"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
