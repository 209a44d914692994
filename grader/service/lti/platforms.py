"""The platforms that an operator has registered."""

from dataclasses import asdict
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import delete, select

from grader.lti.platform import Platform, key_set, new_private_key
from grader.model.errors import BadInput
from grader.service import audit
from grader.service.context import Service
from grader.service.courses.courses import check_slug
from grader.service.errors import Conflict, NotFound
from grader.service.secrets import secret
from grader.storage.tables.lti import LtiPlatform
from grader.storage.tables.sign_on import Identity


def register(
    service: Service, name: str, platform: Platform, *, trust_email: bool, actor_id: int | None = None
) -> None:
    """Add a platform, or replace the settings of the one with this name. Its people and courses stay connected."""
    check_slug(name, "a platform")
    for url in (platform.auth_url, platform.token_url, platform.keys_url):
        _check_url(url)
    with service.write() as session:
        twin = session.scalar(select(LtiPlatform).filter_by(issuer=platform.issuer, client_id=platform.client_id))
        if twin and twin.name != name:
            raise Conflict(f"That issuer and client id are already registered, as {twin.name}.")
        row = session.scalar(select(LtiPlatform).filter_by(name=name)) or LtiPlatform(name=name)
        for field, value in asdict(platform).items():
            setattr(row, field, value)
        row.trust_email = trust_email
        session.add(row)
        summary = f"Registered the platform {name}"
        audit.record(session, service.now(), audit.Actor(actor_id), "lti.register", summary)


def remove(service: Service, name: str, *, actor_id: int | None = None) -> None:
    """Accounts, work and grades stay. Another platform may take the name, so nobody stays connected to it."""
    with service.write() as session:
        row = session.scalar(select(LtiPlatform).filter_by(name=name))
        if row is None:
            raise NotFound(f"There is no platform {name}. `grader lti list` gives their names.")
        session.execute(delete(Identity).filter_by(provider=row.provider))
        session.delete(row)
        summary = f"Removed the platform {name}"
        audit.record(session, service.now(), audit.Actor(actor_id), "lti.remove", summary)


def list_platforms(service: Service) -> list[LtiPlatform]:
    with service.read() as session:
        return list(session.scalars(select(LtiPlatform).order_by(LtiPlatform.name)))


def settings_of(row: LtiPlatform) -> Platform:
    deployments = tuple(row.deployments)
    return Platform(
        row.issuer, row.client_id, deployments, row.auth_url, row.token_url, row.keys_url, row.token_audience
    )


def private_key(service: Service) -> str:
    return secret(service, "lti", new_private_key)


def public_keys(service: Service) -> dict[str, Any]:
    return key_set(private_key(service))


def tool_urls(site: str) -> dict[str, str]:
    """The addresses that a platform asks for, by what it calls them."""
    paths = {"Login initiation": "login", "Launch and redirect": "launch", "Deep linking": "choose", "Key set": "keys"}
    return {label: f"{site}/lti/{path}" for label, path in paths.items()}


def launch_url(service: Service) -> str:
    return f"{service.public_url}/lti/launch"


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost")
        if local or (parts.scheme == "https" and parts.hostname):
            return
    except ValueError:
        pass
    raise BadInput(f"`{url}` is not a platform's address. It starts with https://.")
