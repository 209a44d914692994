"""Against a provider that publishes what Microsoft Entra does."""

import threading

import flask
import pytest
from werkzeug.serving import make_server

from grader.model.errors import GraderFault
from grader.wiring.settings import Settings
from grader.wiring.sign_on_checks import check_platform, check_provider
from tests.fixtures.site import words


@pytest.fixture(scope="module")
def entra():
    app = flask.Flask(__name__)
    server = make_server("127.0.0.1", 0, app)
    url = f"http://127.0.0.1:{server.port}"

    @app.get("/<tenant>/v2.0/.well-known/openid-configuration")
    def discovery(tenant):
        issuer = f"{url}/{'{tenantid}' if tenant == 'common' else 1234}/v2.0"
        endpoints = {"jwks_uri": f"{url}/keys", "token_endpoint": f"{url}/token", "authorization_endpoint": url}
        return {"issuer": issuer, "claims_supported": ["sub", "email"], **endpoints}

    @app.get("/keys")
    def keys():
        return {"keys": [{"kty": "RSA"}]}

    @app.post("/token")
    def token():
        return {"error": "invalid_grant" if flask.request.authorization.password == "right" else "invalid_client"}, 400

    thread = threading.Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    yield url
    server.shutdown()
    thread.join()


def settings(issuer, secret="right"):
    return Settings(oidc_issuer=issuer, oidc_client_id="steadfast", oidc_client_secret=secret)


@pytest.mark.parametrize(
    ("path", "secret", "remedy"),
    [
        ("/common/v2.0", "right", "needs your tenant's id"),
        ("/uni.example/v2.0", "right", "calls itself .*/1234/v2.0"),
        ("/1234", "right", "answered 404. Check GRADER_OIDC_ISSUER"),
        ("/1234/v2.0", "wrong", "GRADER_OIDC_CLIENT_SECRET"),
    ],
)
def test_a_wrong_setting_is_named(entra, path, secret, remedy):
    with pytest.raises(GraderFault, match=remedy):
        check_provider(settings(entra + path, secret))


def test_a_provider_that_verifies_no_address_is_said_to(entra):
    assert "Without GRADER_OIDC_TRUST_EMAIL" in check_provider(settings(f"{entra}/1234/v2.0"))


def test_the_site_names_the_missing_tenant_before_anyone_types_a_password(entra, site):
    site.app.config.update(OIDC_ISSUER=f"{entra}/common/v2.0", OIDC_CLIENT_ID="steadfast", OIDC_CLIENT_SECRET="right")
    assert "needs your tenant's id" in words(site.client().get("/sign-on/oidc"))


def test_a_platforms_keys_are_fetched(entra):
    assert check_platform("moodle", f"{entra}/keys") == "moodle publishes its keys"
    with pytest.raises(GraderFault, match="--keys-url of moodle"):
        check_platform("moodle", f"{entra}/certs")
