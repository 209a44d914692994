"""Maps an OpenID Connect or LTI identity to an account.

An account is found by the provider's own id for the person. An e-mail address finds it only the first time, and only
if the address is verified. Otherwise its owner has to sign in and connect the two.
"""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session

from grader.service import audit
from grader.service.accounts import sign_on_tickets
from grader.service.context import Service
from grader.service.errors import Conflict
from grader.storage.database import insert
from grader.storage.tables.people import Person
from grader.storage.tables.sign_on import Identity


@dataclass(frozen=True)
class Claim:
    """What a provider says of a person."""

    provider: str
    label: str
    """The provider, as people know it."""
    subject: str
    name: str
    email: str | None
    verified: bool

    @property
    def address(self) -> str | None:
        """The e-mail address in lower case, or None if that could name another mailbox, as with a Kelvin sign."""
        email = (self.email or "").strip()
        return email.lower() if "@" in email and (email.isascii() or email == email.lower()) else None


def recognise(session: Session, now: datetime, claim: Claim) -> Person | None:
    if known := session.get(Identity, (claim.provider, claim.subject)):
        return known.person
    match holders_of(session, claim) if claim.verified else []:
        # If the provider already knows the holder under another id, the address has passed to someone else.
        case [holder] if not is_connected(session, holder.id, claim.provider):
            return attach(session, now, claim, holder)
    return None


def sign_on(service: Service, claim: Claim) -> Person | None:
    with service.write() as session:
        return recognise(session, service.now(), claim)


def holders_of(session: Session, claim: Claim) -> list[Person]:
    """The accounts with the claim's address, verified or not. A login comes before an address on file."""
    if claim.address is None:
        return []
    found = session.scalars(select(Person).where(or_(Person.login == claim.address, Person.email == claim.address)))
    holders = list(found)
    return [person for person in holders if person.login == claim.address] or holders


def attach(session: Session, now: datetime, claim: Claim, person: Person) -> Person:
    """Connect the identity to `person`. Returns its owner, who differs if another request connected it first."""
    row = {"provider": claim.provider, "subject": claim.subject, "person_id": person.id, "created_at": now}
    if session.scalar(insert(session, Identity).values(row).on_conflict_do_nothing().returning(Identity.person_id)):
        summary = f"Connected {person.login} to {claim.label}"
        audit.record(session, now, audit.Actor(), "identity.connect", summary, subject=claim.subject)
    return session.get_one(Identity, (claim.provider, claim.subject)).person


def offer(service: Service, claim: Claim, then: str, browser: str) -> str:
    """A ticket with which this browser may connect the claim to the account that it signs in to."""
    return sign_on_tickets.issue(service, "connect", {"claim": asdict(claim), "then": then}, browser)


def offered(service: Service, key: str, cookies: Collection[str]) -> Claim:
    return Claim(**sign_on_tickets.read(service, "connect", key, cookies)["claim"])


def accept(service: Service, key: str, cookies: Collection[str], person: Person) -> str:
    """Connect the offered identity to the signed-in person. Returns the URL to continue to."""
    claim = offered(service, key, cookies)
    then: str = sign_on_tickets.spend(service, "connect", key)["then"]
    with service.write() as session:
        if attach(session, service.now(), claim, person).id != person.id:
            raise Conflict("That sign-on has been connected to another account meanwhile.")
    return then


def identities_of(service: Service, person_id: int) -> list[Identity]:
    with service.read() as session:
        return list(session.scalars(select(Identity).filter_by(person_id=person_id).order_by(Identity.created_at)))


def disconnect(service: Service, person: Person, provider: str) -> None:
    with service.write() as session:
        session.execute(delete(Identity).filter_by(person_id=person.id, provider=provider))
        if person.password_hash is None and not session.scalar(select(Identity).filter_by(person_id=person.id)):
            raise Conflict("That is your only way to sign in, so it stays.")
        summary = f"Disconnected {person.login} from {provider}"
        audit.record(session, service.now(), audit.Actor(person.id), "identity.disconnect", summary)


def is_connected(session: Session, person_id: int, provider: str) -> bool:
    return session.scalar(select(Identity.subject).filter_by(person_id=person_id, provider=provider)) is not None
