"""Learning platforms, their courses, and the grades that have reached them."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base
from grader.storage.tables.courses import Course


class LtiPlatform(Base):
    __tablename__ = "lti_platforms"
    __table_args__ = (UniqueConstraint("issuer", "client_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(unique=True)
    issuer: Mapped[str]
    client_id: Mapped[str]
    deployments: Mapped[list[str]]
    auth_url: Mapped[str]
    token_url: Mapped[str]
    keys_url: Mapped[str]
    token_audience: Mapped[str | None]
    trust_email: Mapped[bool]
    """The operator vouches that nobody there can choose their own address."""

    @property
    def provider(self) -> str:
        return f"lti:{self.name}"


class LtiContext(Base):
    """A platform's course, connected to one of ours."""

    __tablename__ = "lti_contexts"
    __table_args__ = (UniqueConstraint("platform_id", "deployment", "remote_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    platform_id: Mapped[int] = mapped_column(ForeignKey("lti_platforms.id", ondelete="CASCADE"))
    deployment: Mapped[str]
    remote_id: Mapped[str]
    title: Mapped[str]
    course_id: Mapped[int] = mapped_column(ForeignKey("courses.id"), index=True)
    roster_url: Mapped[str | None]
    columns_url: Mapped[str | None]
    columns_scope: Mapped[str | None]
    """The scope, of those that the platform grants, with which its columns can be listed."""
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id"))
    """The `sync_platform` job, which reads the roster and sends the grades."""
    active_at: Mapped[datetime]
    """The last launch or new grade. A quiet course is looked at less often."""
    roster_due_at: Mapped[datetime]
    roster_note: Mapped[str | None]
    """What the last reading of the roster did, or why it failed."""
    failures: Mapped[int] = mapped_column(default=0)
    """Rounds in a row in which the platform took no grades."""

    platform: Mapped[LtiPlatform] = relationship(lazy="joined", innerjoin=True)
    course: Mapped[Course] = relationship(lazy="joined", innerjoin=True)


class LtiMember(Base):
    __tablename__ = "lti_members"

    context_id: Mapped[int] = mapped_column(ForeignKey("lti_contexts.id", ondelete="CASCADE"), primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    role: Mapped[str | None]
    """As the platform last gave it; None for someone who has left."""


class LtiColumn(Base):
    """A column of the platform's gradebook (a line item), and the assignment that fills it."""

    __tablename__ = "lti_columns"
    __table_args__ = (UniqueConstraint("context_id", "url"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    context_id: Mapped[int] = mapped_column(ForeignKey("lti_contexts.id", ondelete="CASCADE"))
    url: Mapped[str]
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignments.id"))


class LtiScore(Base):
    """The grade that a platform last took for a member. While ours differs from it, ours is sent."""

    __tablename__ = "lti_scores"

    column_id: Mapped[int] = mapped_column(ForeignKey("lti_columns.id", ondelete="CASCADE"), primary_key=True)
    subject: Mapped[str] = mapped_column(primary_key=True)
    points: Mapped[float | None]
    max_points: Mapped[float | None]
    error: Mapped[str | None]
    """Why the last try failed."""
    failures: Mapped[int]
    """Tries in a row that failed."""
    tried_at: Mapped[datetime]
