"""The gradebook's cache. No backup holds these tables, and their rows can be made again from the others.

They have no foreign keys, whose locks could make a write to the cache wait for an upload or the other way round.
"""

from sqlalchemy.orm import Mapped, mapped_column

from grader.storage.base import Base


class GradeRevision(Base):
    """A person's revision is the set of their tokens. Only `grader.storage.grade_revisions` writes them."""

    __tablename__ = "grade_revisions"
    __table_args__ = ({"sqlite_with_rowid": False},)

    person_id: Mapped[int] = mapped_column(primary_key=True)
    token: Mapped[str] = mapped_column(primary_key=True)


class CachedGrades(Base):
    """One student's derived grades in one course."""

    __tablename__ = "cached_grades"

    course_id: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str]
    """Names the code, the course's rules and the student's revision that they were derived from."""
    data: Mapped[bytes]


CACHE_TABLES = (GradeRevision.__tablename__, CachedGrades.__tablename__)
