"""External identities (OpenID Connect and LTI), sign-ons in progress, and ended sessions."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from grader.storage.base import Base
from grader.storage.tables.people import Person


class Identity(Base):
    __tablename__ = "identities"

    provider: Mapped[str] = mapped_column(primary_key=True)
    """`oidc:ISSUER` or `lti:NAME`. Platforms go by our name for them, because unrelated ones can share an issuer."""
    subject: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    created_at: Mapped[datetime]

    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)

    @property
    def is_campus(self) -> bool:
        return self.provider.startswith("oidc:")


class Ticket(Base):
    """State that is carried between the steps of a sign-on. It is single-use, and expires."""

    __tablename__ = "tickets"

    key: Mapped[str] = mapped_column(primary_key=True)
    step: Mapped[str]
    content: Mapped[dict[str, Any]]
    expires_at: Mapped[datetime] = mapped_column(index=True)


class EndedSession(Base):
    """A session that its holder has signed out of."""

    __tablename__ = "ended_sessions"

    id: Mapped[str] = mapped_column(primary_key=True)
    ended_at: Mapped[datetime]
