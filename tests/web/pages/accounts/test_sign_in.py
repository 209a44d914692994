import pytest

from grader.service.accounts import passwords
from grader.service.accounts.api_tokens import create_token, list_tokens
from grader.storage.tables.people import Person
from tests.fixtures.forms import Form
from tests.fixtures.site import soup, words

PASSWORD = "a long password"


@pytest.fixture
def site(term):
    return term.site


@pytest.fixture(scope="module")
def hashed():
    return passwords.hash_password(PASSWORD)


@pytest.fixture
def ada(term, hashed):
    with term.service.write() as session:
        person = session.get_one(Person, term.ada.id)
        person.password_hash = hashed
        return person


def sign_in(client, password=PASSWORD, login=" Ada@Example.edu", then=""):
    return client.post("/sign-in", query_string={"next": then}, data={"login": login, "password": password})


def test_signing_in_leads_to_the_page_that_was_wanted(site, ada):
    client = site.client()
    assert client.get("/courses/logic/grades").location == "/sign-in?next=/courses/logic/grades"

    response = sign_in(client, then="/courses/logic/grades")

    assert response.location == "/courses/logic/grades"
    assert {"HttpOnly", "SameSite=Lax"} < set(response.headers["Set-Cookie"].split("; "))
    assert client.get(response.location).headers["Cache-Control"] == "no-store"
    assert ada.password_hash.startswith("$argon2id$")


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com", "/\\example.com", "/\t/example.com"])
def test_signing_in_never_leads_off_the_site(site, ada, elsewhere):
    assert site.client(ada).get("/sign-in", query_string={"next": elsewhere}).location == "/"


def test_a_wrong_password_and_an_unknown_login_are_answered_alike(site, ada):
    answers = [sign_in(site.client(), "not hers"), sign_in(site.client(), login="nobody@example.edu")]

    assert [each.status_code for each in answers] == [400, 400]
    assert words(answers[0]) == words(answers[1])


def test_after_ten_failures_a_login_is_locked_from_that_address_only(new_site, term, ada):
    site = new_site(term.service)
    here, there = site.client(), site.client()
    there.environ_base["REMOTE_ADDR"] = "192.0.2.1"

    assert [sign_in(here, "a guess").status_code for _ in range(11)] == [400] * 10 + [429]
    assert sign_in(here).status_code == 429
    assert sign_in(there).status_code == 303


def test_a_new_password_ends_every_other_session(site, ada):
    here, there = site.client(ada), site.client(ada)

    assert here.post("/account/password", data={"current": "not hers", "new": "another one"}).status_code == 400
    assert here.post("/account/password", data={"current": PASSWORD, "new": "another one"}).status_code == 303

    assert [each.get("/account").status_code for each in (here, there)] == [200, 302]


def test_after_a_new_password_the_open_page_signs_out_and_tokens_are_revoked(site, term, ada):
    client, token = site.client(ada), create_token(term.service, ada.login)
    del client.environ_base["HTTP_X_CSRFTOKEN"]
    sign_out = Form.on(client, "/account", "[action='/sign-out']")

    assert Form.on(client, "/account", "[name=new]").send(current=PASSWORD, new="another one").status_code == 303

    assert "your API tokens are revoked" in words(client.get("/account"))
    assert client.get("/api/v1/courses", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert (sign_out.send().status_code, client.get("/account").status_code) == (303, 302)


def test_signing_out_ends_every_copy_of_the_cookie_and_no_other_session(site, ada):
    here, copy, elsewhere = site.client(ada), site.client(), site.client(ada)
    copy.set_cookie("steadfast", here.get_cookie("steadfast").value)
    sign_in(here)
    assert copy.get("/account").status_code == 200

    here.post("/sign-out")

    assert [each.get("/account").status_code for each in (here, copy, elsewhere)] == [302, 302, 200]


def test_reloading_a_new_tokens_page_makes_no_other(site, term, ada):
    form, before = Form.on(site.client(ada), "/account", "[name=label]"), len(list_tokens(term.service, ada.login))

    shown = {soup(form.send(label="Laptop")).select_one("#token").text for _ in range(2)}

    assert (len(shown), len(list_tokens(term.service, ada.login))) == (1, before + 1)
