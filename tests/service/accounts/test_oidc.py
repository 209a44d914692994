"""Against oidc-provider-mock, which scripts/install --tests puts into an environment of its own."""

import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from authlib.integrations.flask_client import FlaskOAuth2App

from grader.service.accounts import passwords
from grader.storage.tables.people import Person
from grader.wiring.settings import Settings
from grader.wiring.sign_on_checks import check_provider
from tests.fixtures.server import eventually, free_port
from tests.fixtures.site import assert_accessible, soup

PROVIDER = Path(sys.prefix, "oidc-provider", "bin", "oidc-provider-mock")


@pytest.fixture(scope="module")
def issuer():
    url = f"http://localhost:{(port := free_port())}"

    def is_up():
        assert process.poll() is None
        try:
            return requests.get(f"{url}/jwks", timeout=60).ok
        except requests.ConnectionError:
            return False

    command = [PROVIDER, "--port", str(port), "--require-nonce", "true"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(is_up)
            yield url
        finally:
            process.terminate()


@pytest.fixture
def oidc(issuer, site, campus, address, visitor):
    site.app.config.update(OIDC_ISSUER=issuer, OIDC_CLIENT_ID="steadfast", OIDC_CLIENT_SECRET="x", OIDC_NAME="Uni")

    def callback(subject, browser, **claims):
        """Where the provider sends this browser back to."""
        requests.put(f"{issuer}/users/{subject}", json=claims, timeout=60).raise_for_status()
        form = browser.get(f"{address}/sign-on/oidc", params={"next": "/courses"}, allow_redirects=False).next.url
        return browser.post(form, data={"sub": subject}, allow_redirects=False).next.url

    def sign_on(subject, browser=None, **claims):
        browser = browser or visitor()
        browser.get(callback(subject, browser, **claims))
        return browser

    return SimpleNamespace(callback=callback, sign_on=sign_on)


ADA = {"email": "Ada@example.edu", "email_verified": True}


def test_a_verified_address_finds_the_account_once_and_then_only_the_subject_counts(oidc, login_of):
    first = oidc.sign_on("u1", **ADA)
    assert (first.page.url.endswith("/courses"), login_of(first)) == (True, "ada@example.edu")
    assert login_of(oidc.sign_on("u1", email="bob@example.edu", email_verified=True)) == "ada@example.edu"
    assert login_of(oidc.sign_on("next-holder-of-the-address", **ADA)) is None


@pytest.mark.parametrize(
    ("claims", "trusted", "login"),
    [
        ({"email_verified": False}, True, None),
        ({"email_verified": "false"}, False, None),
        ({}, False, None),
        ({}, True, "kim@example.edu"),
        ({"email": "\N{KELVIN SIGN}im@example.edu", "email_verified": True}, True, None),
        ({"email": "nobody@example.edu", "email_verified": True}, True, None),
    ],
)
def test_an_unverified_address_never_opens_an_account(oidc, site, campus, login_of, claims, trusted, login):
    campus.enrol("Kim Lee")
    site.app.config["OIDC_TRUST_EMAIL"] = trusted
    assert login_of(oidc.sign_on("u2", **{"email": "kim@example.edu"} | claims)) == login


def test_a_callback_is_good_once_and_only_in_its_own_browser(oidc, visitor, login_of):
    ada, other, copy = visitor(), visitor(), visitor()
    url = oidc.callback("u1", ada, **ADA)
    copy.cookies.update(ada.cookies)
    assert [browser.get(url).status_code for browser in (other, ada, copy)] == [400, 200, 400]
    assert [login_of(browser) for browser in (other, ada, copy)] == [None, "ada@example.edu", None]


def test_a_token_that_is_replayed_or_missing_is_refused(oidc, monkeypatch, login_of):
    fetch, tokens = FlaskOAuth2App.fetch_access_token, []

    def the_first_token_again(*arguments, **options):
        tokens.append(fetch(*arguments, **options))
        return dict(tokens[0])

    monkeypatch.setattr(FlaskOAuth2App, "fetch_access_token", the_first_token_again)
    assert [login_of(oidc.sign_on("u1", **ADA)) for _ in range(2)] == ["ada@example.edu", None]
    del tokens[0]["id_token"]
    assert "no ID token" in oidc.sign_on("u1", **ADA).page.text


@pytest.mark.parametrize(("subject", "login"), [("u4", "ada@example.edu"), ("another", None)])
def test_a_profile_counts_only_for_the_tokens_subject(oidc, monkeypatch, login_of, subject, login):
    monkeypatch.setattr(FlaskOAuth2App, "userinfo", lambda *_, **__: {"sub": subject, **ADA})
    assert login_of(oidc.sign_on("u4")) == login


@pytest.mark.parametrize(
    "claims",
    [{"aud": "another"}, {"azp": "another"}, {"iss": "https://elsewhere.example"}, {"exp": int(time.time()) - 600}],
)
def test_a_token_that_is_expired_or_wrongly_addressed_is_refused(oidc, login_of, claims):
    browser = oidc.sign_on("u3", **ADA, **claims)
    assert (browser.page.status_code, login_of(browser)) == (400, None)


def test_the_doctor_passes_a_working_provider(issuer):
    assert issuer in check_provider(Settings(oidc_issuer=issuer, oidc_client_id="steadfast", oidc_client_secret="x"))


def test_a_provider_that_is_down_or_not_set_up_is_said_to_be(site):
    assert (
        site.client().get("/sign-on/oidc").status_code,
        soup(site.client().get("/sign-in")).select("[href*=oidc]"),
    ) == (404, [])
    down = f"http://127.0.0.1:{free_port()}"
    site.app.config.update(OIDC_ISSUER=down, OIDC_CLIENT_ID="steadfast", OIDC_CLIENT_SECRET="x")
    assert "use your password" in site.client().get("/sign-on/oidc").text


@pytest.mark.exhaustive
def test_the_owner_connects_an_unverified_sign_on_by_password_and_can_disconnect_it(
    oidc, campus, address, new_page, login_of
):
    with campus.service.write() as session:
        session.get(Person, campus.bob.id).password_hash = passwords.hash_password("correct horse")
    page = new_page(address)
    page.goto("/account")
    page.get_by_role("link", name="Sign in with Uni").click()
    page.locator("input[name=sub]").fill("bob@example.edu")
    page.keyboard.press("Enter")
    page.wait_for_url("**/sign-on/connect?*")
    assert_accessible(page)
    page.get_by_role("link", name="Sign in to connect it").click()
    page.get_by_label("E-mail address").fill("bob@example.edu")
    page.get_by_label("Password").fill("correct horse")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Connect to my account").click()
    page.wait_for_url(f"{address}/account")
    assert_accessible(page)
    assert login_of(oidc.sign_on("bob@example.edu")) == "bob@example.edu"

    page.get_by_role("button", name="Disconnect").click()
    page.get_by_text("no longer opens").wait_for()
    assert login_of(oidc.sign_on("bob@example.edu")) is None
