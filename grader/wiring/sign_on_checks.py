"""`grader doctor`'s checks of the OpenID Connect provider and of LTI platforms. They sign nobody in."""

from typing import Any

import requests

from grader.model.errors import GraderFault
from grader.web.openid import ISSUER_REMEDY, discovery_url
from grader.wiring.settings import Settings

TIMEOUT_SECONDS = 10


def check_provider(settings: Settings) -> str:
    assert settings.oidc_issuer
    remedy = "Check GRADER_OIDC_ISSUER."
    metadata = _fetch(discovery_url(settings.oidc_issuer), remedy, "issuer", "jwks_uri", "token_endpoint")
    if str(metadata["issuer"]).rstrip("/") != settings.oidc_issuer.rstrip("/"):
        raise GraderFault(f"the provider calls itself {metadata['issuer']}\n{ISSUER_REMEDY}")
    _fetch(metadata["jwks_uri"], remedy, "keys")
    callback = f"{settings.site_address}/sign-on/oidc/callback"
    _check_client(settings, metadata["token_endpoint"], callback)
    text = f"{metadata['issuer']} answers. Its redirect address must be {callback}"
    claims = metadata.get("claims_supported")
    if claims and "email_verified" not in claims and not settings.oidc_trust_email:
        text += "\nIt lists no `email_verified`. Without GRADER_OIDC_TRUST_EMAIL, everyone needs a password at first."
    return text


def check_platform(name: str, keys_url: str) -> str:
    _fetch(keys_url, f"Check the --keys-url of {name}, in `grader lti add`.", "keys")
    return f"{name} publishes its keys"


def _check_client(settings: Settings, token_url: str, callback: str) -> None:
    """A made-up code is always refused: as `invalid_client` if the provider finds the id or the secret wrong."""
    form = {"grant_type": "authorization_code", "code": "doctor", "redirect_uri": callback}
    client = (settings.oidc_client_id or "", settings.oidc_client_secret or "")
    try:
        answer = requests.post(token_url, form, auth=client, timeout=TIMEOUT_SECONDS)
    except requests.RequestException as error:
        raise GraderFault(f"{token_url} does not answer ({type(error).__name__}).") from None
    if "invalid_client" in answer.text or "unauthorized_client" in answer.text:
        raise GraderFault("the client is refused. Check GRADER_OIDC_CLIENT_ID and GRADER_OIDC_CLIENT_SECRET.")


def _fetch(url: str, remedy: str, *wanted: str) -> dict[str, Any]:
    try:
        answer = requests.get(url, timeout=TIMEOUT_SECONDS)
        if not answer.ok:
            raise GraderFault(f"{url} answered {answer.status_code}. {remedy}")
        document = answer.json()
    except requests.RequestException as error:
        raise GraderFault(f"{url} gives no usable answer ({type(error).__name__}). {remedy}") from None
    if not isinstance(document, dict) or not all(document.get(name) for name in wanted):
        raise GraderFault(f"{url} does not give {', '.join(wanted)}. {remedy}")
    return document
