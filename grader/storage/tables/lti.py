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
    product: Mapped[str | None]
    """Such as `canvas` or `moodle`: empty if its launches name none, and None until the next launch."""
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
    held_drops: Mapped[list[str] | None]
    """The subjects whom the roster no longer lists, while they are too many to drop without an instructor."""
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
    """What the platform supports; None for someone who has left."""
    launch_role: Mapped[str | None]
    roster_role: Mapped[str | None]
    """As their last launch and the roster gave it; None while that source has not named them."""
    granted_role: Mapped[str | None]
    """The role that the platform last gave them here. If theirs is another, staff have set it."""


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
    submitted_at: Mapped[datetime | None]
    """The time of the upload that the grade was for."""
    error: Mapped[str | None]
    """Why the last try failed."""
    failures: Mapped[int]
    """Tries in a row that failed."""
    tried_at: Mapped[datetime]
