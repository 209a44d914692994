"""Accounts. What a person may do depends on the course: see `courses.Enrolment`."""

from datetime import datetime

from sqlalchemy import false
from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class Person(Base):
    __tablename__ = "people"

    id: Mapped[int] = mapped_column(primary_key=True)
    login: Mapped[str] = mapped_column(unique=True)
    """In lower case."""
    name: Mapped[str]
    family_name: Mapped[str | None]
    """The end of `name`, where a roster gave it apart."""
    name_corrected: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Staff have typed the name, so no roster replaces it."""
    email: Mapped[str | None]
    password_hash: Mapped[str | None]
    site_role: Mapped[str | None]
    """`creator` of courses, or `admin`."""
    created_at: Mapped[datetime]
