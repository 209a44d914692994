"""An LTI launch's authentication request and token check, and the deep-linking response."""

from functools import cache
from typing import Any, cast

import jwt
from pydantic import ValidationError
from pylti1p3.deep_link import DeepLink, TDeepLinkData
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.exception import LtiException
from pylti1p3.lineitem import LineItem
from pylti1p3.message_validators import get_validators
from requests import PreparedRequest

from grader.lti.messages import Launch
from grader.lti.platform import TIMEOUT_SECONDS, Platform
from grader.model.errors import BadInput

CLOCK_SKEW_SECONDS = 60
_CONTENT_ITEMS = "https://purl.imsglobal.org/spec/lti-dl/claim/content_items"


class LaunchRefused(BadInput):
    """A launch that we cannot trust or cannot use."""


def refusal_for(error: str | None) -> LaunchRefused:
    """For a platform that answers with an `error` in place of a launch."""
    if error in ("login_required", "interaction_required"):
        return LaunchRefused("You are no longer signed in on the platform. Sign in there, and open the link again.")
    return LaunchRefused(
        "The platform sent no launch: its link works only once, and only for a few minutes. "
        "Go back to the platform, reload its page, and open the link again."
    )


def authentication_url(
    platform: Platform, *, login_hint: str, message_hint: str | None, redirect_uri: str, state: str, nonce: str
) -> str:
    """Where the browser asks the platform for a signed launch."""
    request = PreparedRequest()
    request.prepare_url(
        platform.auth_url,
        {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": platform.client_id,
            "redirect_uri": redirect_uri,
            "login_hint": login_hint,
            "lti_message_hint": message_hint,
            "state": state,
            "nonce": nonce,
        },
    )
    return str(request.url)


def verified(platform: Platform, id_token: str, nonce: str) -> Launch:
    """Check a launch. The caller sees to it that `nonce` is good only once.

    PyJWT checks the token, because pylti1p3's `MessageLaunch` takes one with no expiry, ignores `azp`, and allows no
    difference between clocks.
    """
    try:
        claims = jwt.decode(
            id_token,
            _keys(platform.keys_url).get_signing_key_from_jwt(id_token).key,
            algorithms=["RS256"],
            issuer=platform.issuer,
            audience=platform.client_id,
            leeway=CLOCK_SKEW_SECONDS,
            options={"require": ["exp", "iat", "sub", "nonce"]},
        )
        launch = Launch.model_validate(claims, by_name=False)
        for validator in get_validators():  # type: ignore[no-untyped-call]
            if validator.can_validate(claims):
                validator.validate(claims)
    except ValidationError as error:
        claim = " ".join(map(str, error.errors()[0]["loc"]))
        raise LaunchRefused(f"The launch has no usable {claim}. Open the link from inside a course.") from error
    except jwt.PyJWKClientConnectionError as error:
        raise LaunchRefused(f"The platform's keys cannot be fetched from {platform.keys_url}. Try again.") from error
    except (jwt.PyJWTError, LtiException, ValueError) as error:
        raise LaunchRefused(f"The launch was refused: {error}") from error
    if claims["nonce"] != nonce:
        raise LaunchRefused("The launch answers another request than ours. Open the link again.")
    if _addressee(claims) != platform.client_id:
        raise LaunchRefused("The launch is addressed to another tool.")
    if launch.deployment not in platform.deployments:
        raise LaunchRefused(f"The deployment {launch.deployment} is not registered. The site's operator can add it.")
    return launch


@cache
def _keys(url: str) -> jwt.PyJWKClient:
    """It keeps the platform's keys for five minutes, and fetches them again for a key that it does not know."""
    return jwt.PyJWKClient(url, timeout=TIMEOUT_SECONDS)


def _addressee(claims: dict[str, Any]) -> str | None:
    audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
    return cast("str | None", claims.get("azp", audiences[0] if len(audiences) == 1 else None))


def deep_link_response(
    platform: Platform, private_key: str, launch: Launch, *, url: str, assignment: str, title: str, max_points: float
) -> str:
    """The signed message that makes the platform add a link to an assignment, and a column for its grades."""
    assert launch.deep_linking
    link = DeepLinkResource().set_url(url).set_title(title).set_custom_params({"assignment": assignment})
    if max_points > 0:
        link.set_lineitem(LineItem().set_score_maximum(max_points).set_label(title).set_resource_id(assignment))
    settings = cast("TDeepLinkData", launch.deep_linking.model_dump())
    response = DeepLink(platform.registration(private_key), launch.deployment, settings)
    # The claim `data` goes back only if the platform sent one.
    claims = {name: value for name, value in response.get_message_jwt([link]).items() if value is not None}
    for item in cast("list[dict[str, Any]]", claims[_CONTENT_ITEMS]):
        # In a frame the site has no cookies. Canvas takes only this name to mean a new tab.
        item["window"] = {"targetName": "_blank"}
    return cast("str", response.encode_jwt(claims))  # type: ignore[no-untyped-call]
