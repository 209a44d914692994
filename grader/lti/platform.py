"""A registered LTI platform's settings, and the key with which we sign messages to it."""

import time
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

import requests
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from pylti1p3.registration import Registration

TIMEOUT_SECONDS = 10
LONGEST_ROUND_SECONDS = 180


@dataclass(frozen=True)
class Platform:
    issuer: str
    client_id: str
    deployments: tuple[str, ...]
    auth_url: str
    token_url: str
    keys_url: str
    token_audience: str | None = None

    def registration(self, private_key: str | None = None) -> Registration:
        """The platform as pylti1p3 takes it. Only what we sign needs `private_key`."""
        registration = (
            Registration()
            .set_issuer(self.issuer)
            .set_client_id(self.client_id)
            .set_auth_token_url(self.token_url)
            .set_auth_audience(self.token_audience or self.token_url)
            .set_key_set_url(self.keys_url)
        )
        if private_key:
            # Only PyJWT gets this key, and would parse and check its text again for each signature.
            registration.set_tool_private_key(cast("str", _parsed(private_key)))
            registration.set_tool_public_key(_public_key(private_key))
        return registration


class Connection(requests.Session):
    """pylti1p3 sets no time limit, and reads a link to the next page only if `rel` is quoted."""

    def __init__(self) -> None:
        super().__init__()
        self._ends = time.monotonic() + LONGEST_ROUND_SECONDS

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        if time.monotonic() > self._ends:  # pages that link to each other would never end
            raise requests.Timeout
        response = super().send(request, **{**options, "timeout": TIMEOUT_SECONDS})
        if following := response.links.get("next"):
            response.headers["Link"] = f'<{following["url"]}>; rel="next"'
        return response


def new_private_key() -> str:
    key = rsa.generate_private_key(public_exponent=65537, key_size=2048)
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()


def key_set(private_key: str) -> dict[str, Any]:
    """What platforms fetch to check our signatures."""
    return {"keys": [Registration.get_jwk(_public_key(private_key))]}


@cache
def _parsed(private_key: str) -> PrivateKeyTypes:
    return serialization.load_pem_private_key(private_key.encode(), password=None)


def _public_key(private_key: str) -> str:
    key = _parsed(private_key).public_key()
    return key.public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()
