"""Tickets carry state between the steps of a sign-on. Each is single-use, expires, and is tied to one browser."""

import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from sqlalchemy import delete

from grader.model.errors import BadInput
from grader.service.context import Service
from grader.storage.tables.sign_on import Ticket

LIFETIME = timedelta(minutes=30)


class TicketExpired(BadInput):
    def __init__(self) -> None:
        super().__init__("This sign-on has expired or has been used. Start it again.")


def issue(service: Service, step: str, content: dict[str, Any], browser: str | None) -> str:
    """`browser` is a secret that the browser keeps in a cookie. Without one, the key alone is enough."""
    key, now = secrets.token_urlsafe(), service.now()
    with service.write() as session:
        session.execute(delete(Ticket).where(Ticket.expires_at < now))
        session.add(Ticket(key=key, step=step, content={**content, "browser": browser}, expires_at=now + LIFETIME))
    return key


def read(service: Service, step: str, key: str, cookies: Collection[str]) -> dict[str, Any]:
    """A ticket's content, if this browser began the sign-on. That check prevents login CSRF."""
    with service.read() as session:
        ticket = session.get(Ticket, key) if key.isprintable() else None
    if ticket is None or ticket.step != step or ticket.expires_at < service.now():
        raise TicketExpired
    if ticket.content["browser"] not in (None, *cookies):
        raise BadInput("This sign-on began in another browser, or cookies are off. Start it again, in a new window.")
    return ticket.content


def spend(service: Service, step: str, key: str) -> dict[str, Any]:
    """Delete the ticket and return its content. Of concurrent callers, only one succeeds."""
    if not key.isprintable():
        raise TicketExpired
    with service.write() as session:
        good = delete(Ticket).filter_by(key=key, step=step).where(Ticket.expires_at >= service.now())
        content: dict[str, Any] | None = session.scalar(good.returning(Ticket.content))
    if content is None:
        raise TicketExpired
    return content
