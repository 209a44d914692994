"""The OpenID Connect provider, over Authlib, which keeps the state, nonce and PKCE verifier in the session."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import structlog
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import MismatchingIssuerError, MismatchingStateError
from authlib.integrations.flask_client import FlaskOAuth2App, OAuth
from flask import current_app
from joserfc.errors import JoseError
from requests import RequestException
from werkzeug import Response
from werkzeug.exceptions import BadGateway

from grader.model.errors import BadInput
from grader.service.accounts.identities import Claim
from grader.service.accounts.sign_on_tickets import TicketExpired
from grader.service.errors import NotFound

CLOCK_SKEW_SECONDS = 60
ISSUER_REMEDY = (
    "GRADER_OIDC_ISSUER must be the issuer as the provider itself writes it. Microsoft Entra needs your tenant's id "
    "there, not `common` or a domain: https://login.microsoftonline.com/TENANT-ID/v2.0"
)

log = structlog.get_logger()


def discovery_url(issuer: str) -> str:
    return f"{issuer.rstrip('/')}/.well-known/openid-configuration"


def redirect_to_provider(callback_url: str) -> Response:
    with _provider_errors() as provider:
        return provider.authorize_redirect(callback_url)


def handle_callback() -> Claim:
    """Handle the provider's callback, and return the identity that it confirms."""
    with _provider_errors() as provider:
        token = provider.authorize_access_token(leeway=CLOCK_SKEW_SECONDS)
        if not (signed := token.get("userinfo")) or "id_token" not in token:
            raise BadInput("The provider sent no ID token, so nobody is signed in.")
        lacks_email = "email" not in signed and "userinfo_endpoint" in provider.load_server_metadata()
        profile: dict[str, Any] = provider.userinfo(token=token) if lacks_email else signed
    if profile.get("sub") != signed["sub"]:
        raise BadInput("The provider's answer was refused: its profile is of another person than its token.")
    config = current_app.config
    # Some providers write the flag as text.
    verified = profile.get("email_verified", config.get("OIDC_TRUST_EMAIL")) in (True, "true")
    name, email = str(profile.get("name") or ""), str(profile.get("email") or "")
    return Claim(f"oidc:{signed['iss']}", config["OIDC_NAME"], str(signed["sub"]), name, email or None, verified)


@contextmanager
def _provider_errors() -> Iterator[FlaskOAuth2App]:
    try:
        yield _provider()
    except MismatchingStateError as error:
        raise TicketExpired from error
    except MismatchingIssuerError as error:
        log.error("sign-on set up wrongly", error=str(error))
        message = f"The campus sign-on is set up wrongly, so use your password. For the operator: {ISSUER_REMEDY}"
        raise BadGateway(message) from error
    except (AuthlibBaseError, JoseError) as error:
        log.warning("sign-on refused", error=str(error))
        # The description can come from the address bar, so it is not shown as our words.
        denied = error.error == "access_denied"
        raise BadInput(
            "The provider did not sign you in." if denied else "The provider's answer was refused."
        ) from error
    except RequestException as error:
        log.error("sign-on provider unreachable", error=str(error))
        raise BadGateway("The campus sign-on does not answer. Try again, or use your password.") from error


def _provider() -> FlaskOAuth2App:
    """Kept with the app, since it remembers the provider's endpoints and keys."""
    config = current_app.config
    if not config.get("OIDC_ISSUER"):
        raise NotFound("This site has no campus sign-on.")
    if "openid" not in current_app.extensions:
        current_app.extensions["openid"] = OAuth(current_app).register(
            "campus",
            client_id=config["OIDC_CLIENT_ID"],
            client_secret=config["OIDC_CLIENT_SECRET"],
            server_metadata_url=discovery_url(config["OIDC_ISSUER"]),
            client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256", "default_timeout": 10},
        )
    return cast(FlaskOAuth2App, current_app.extensions["openid"])
