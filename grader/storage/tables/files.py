"""Contents, kept in the database so that workers share no disk."""

from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class Blob(Base):
    __tablename__ = "blobs"

    hash: Mapped[str] = mapped_column(primary_key=True)
    data: Mapped[bytes]
