"""Editing, trying and handing in on the page, without JavaScript and with it."""

import io
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from grader.cli import asking, main
from grader.service.accounts import api_tokens
from grader.service.submissions.results import submitted_files
from tests.fixtures.campus import RIGHT, TINY, WRONG, grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import assert_accessible, soup, words

PLACE = "/courses/logic/assignments/tiny"
EDIT = f"{PLACE}/edit"
TEXT = "text:tiny.pl"
STARTER = "% Write it here.\n"


@pytest.fixture(autouse=True)
def starter(campus):
    campus.assignment = publish_uncompiled(
        campus.service, "logic", "tiny", TINY | {"starter/tiny.pl": STARTER.encode()}
    )


def editor(client, address=EDIT, response=None):
    return Form.on(client, address, "code-editor", response)


def test_without_javascript_text_is_tried_kept_and_handed_in(campus, site):
    client = site.client(campus.ada)
    form = editor(client)
    assert form.fields()[TEXT] == STARTER and form.tag.button.text == "Run"

    form.action = f"{EDIT}/queries"
    assert "</textarea> x" in editor(client, response=form.send({TEXT: "</textarea> x"})).fields()[TEXT]
    tried = form.send({TEXT: "\r\nwarm(blue).\r\n", "query": "warm(X)"}).location
    grade_queued(campus.service)
    assert soup(client.get(tried)).select_one(".output").text == "X = blue."

    submission = int(editor(client, tried).send().location.rpartition("/")[2])
    assert submitted_files(campus.service, campus.ada.id, submission) == {"tiny.pl": b"\nwarm(blue).\n"}
    assert "attempt 1 is newer" in words(client.get(f"{EDIT}?attempt=starter"))
    assert site.client(campus.bob).get(f"{EDIT}?attempt={submission}").status_code == 404


def test_a_picture_of_the_attempt_is_handed_in_again_or_replaced(campus, site):
    yaml = (
        TINY["assignment.yaml"].replace(b"[tiny.pl]", b"[tiny.pl, proof.pdf]") + b"  proof: {check: manual, task: T}\n"
    )
    publish_uncompiled(campus.service, "logic", "tiny", TINY | {"assignment.yaml": yaml})
    client, stored = site.client(campus.ada), []
    for number, picture in enumerate((b"%PDF-1.4 one", None, b"%PDF-1.4 two")):
        attached = {"file": (io.BytesIO(picture), "scan.pdf")} if picture else {}
        address = editor(client).send({TEXT: f"warm({number})."}, **attached).location
        stored.append(submitted_files(campus.service, campus.ada.id, int(address.rpartition("/")[2]))["proof.pdf"])
    assert stored == [b"%PDF-1.4 one", b"%PDF-1.4 one", b"%PDF-1.4 two"]


def test_the_api_runs_a_findings_query_on_other_text(campus, site):
    submission, client = campus.submit(campus.ada, WRONG).id, site.client()
    client.environ_base["HTTP_AUTHORIZATION"] = (
        f"Bearer {api_tokens.create_token(campus.service, campus.ada.login, 'x')}"
    )
    grade_queued(campus.service)
    body = {"finding": "warm:1", "submission": submission, "files": {"tiny.pl": "warm(_) :- throw(mine)."}}

    sent = client.post(f"/api/v1{PLACE}/queries", json=body)
    grade_queued(campus.service)

    assert (sent.status_code, sent.json["status"]) == (202, "queued")
    assert "`mine` is thrown" in client.get(sent.location).json["answer"]
    for refused in ({}, {"query": "true"}, {"finding": "warm:1"}):
        assert client.post(f"/api/v1{PLACE}/queries", json=refused).status_code == 400


def test_the_command_prints_an_answer_and_its_notes(campus, site, tmp_path, monkeypatch):
    (tmp_path / "mine.pl").write_text("warm(X) :- read(X).\nbad(.\n")
    (tmp_path / "typed").write_text("pink.")
    monkeypatch.setattr(asking, "time", SimpleNamespace(sleep=lambda _: grade_queued(campus.service)))
    token = api_tokens.create_token(campus.service, campus.ada.login, "x")
    arguments = ["ask", "logic", "tiny", f"{tmp_path}/mine.pl", "-q", "warm(X)", "--stdin", f"{tmp_path}/typed"]

    with site.listening() as url:
        result = CliRunner().invoke(main, [*arguments, "--url", url, "--token", token])

    assert (result.exit_code, result.stdout) == (0, "X = pink.\n") and "tiny.pl:2: " in result.stderr


def type_in(page, text):
    page.locator(".ace_scroller").focus()
    for key in ("Enter", "Control+End"):
        page.keyboard.press(key)
    page.keyboard.type(text)
    page.wait_for_function("() => !document.querySelector('code-editor').isUnsaved")


def run(page, campus, press):
    with page.expect_response(lambda response: response.url.endswith("/queries")):
        press()
    grade_queued(campus.service)


def test_in_a_browser_findings_are_marked_and_run_and_the_keyboard_gets_out(campus, browse):
    campus.submit(campus.ada, WRONG)
    grade_queued(campus.service)
    page = browse(campus.ada, viewport={"width": 360, "height": 740})
    page.goto(EDIT)
    expect(page.locator(".marked.fault")).to_have_count(1)
    expect(page.locator(".ace_entity, .ace_constant").first).to_be_visible()
    assert_accessible(page)

    run(page, campus, page.get_by_role("button", name="Run it").first.click)
    expect(page.locator(".output")).to_contain_text("green")

    page.locator(".mark").first.click()
    page.keyboard.type("warm(pink). ")
    expect(page.locator(".marked")).to_have_count(0)
    for key in ("Escape", "Tab", "Tab"):
        page.keyboard.press(key)
    assert page.evaluate("!document.activeElement.closest('.code-box')")
    page.get_by_label("Query").fill("warm(X)")
    run(page, campus, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".output")).to_contain_text("X = pink")

    page.get_by_role("button", name="Hand in").click()
    page.wait_for_url("**/submissions/*")
    assert page.evaluate("localStorage.length") == 0


def test_a_draft_survives_a_reload_is_only_its_owners_and_never_hides_a_newer_attempt(campus, site, browse):
    page = browse(campus.ada)
    text = page.locator("textarea[data-file]")

    def sign_in(person):
        page.context.add_cookies(
            [{"name": "steadfast", "value": site.cookie(person), "url": page.url.split("/courses")[0]}]
        )
        page.reload()

    page.goto(EDIT)
    type_in(page, "mine")
    page.reload()
    expect(text).to_have_value(f"{STARTER}mine")

    sign_in(campus.bob)
    type_in(page, "his")
    expect(text).to_have_value(f"{STARTER}his")
    expect(page.locator(".drafts .notice")).to_have_count(0)
    assert "mine" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    campus.submit(campus.ada, RIGHT)
    sign_in(campus.ada)
    expect(page.locator(".drafts")).to_contain_text("began from the starter. It is not shown.")
    expect(text).to_have_value(RIGHT.decode())
    page.get_by_role("button", name="Use it").click()
    expect(text).to_have_value(f"{STARTER}mine")


def test_two_tabs_never_take_each_others_draft_away(campus, browse):
    first = browse(campus.ada)
    second = first.context.new_page()
    for page in (first, second):
        page.goto(EDIT)
    type_in(first, "long work")
    type_in(second, "warm(red).")

    first.reload()
    expect(first.locator("textarea[data-file]")).to_have_value(f"{STARTER}long work")
    expect(first.locator(".drafts")).to_contain_text("You also have a draft")

    second.get_by_role("button", name="Hand in").click()
    second.wait_for_url("**/submissions/*")
    first.reload()
    first.get_by_role("button", name="Use it").click()
    expect(first.locator("textarea[data-file]")).to_have_value(f"{STARTER}long work")


def test_without_https_a_draft_survives_a_reload_and_ends_at_sign_out(campus, browse):
    page = browse(campus.ada)
    page.add_init_script("delete Crypto.prototype.subtle")
    page.goto(EDIT)
    type_in(page, "mine")
    page.get_by_label("Plain text box").check()

    page.reload()
    expect(page.locator("textarea[data-file]")).to_have_value(f"{STARTER}mine")
    expect(page.locator("textarea[data-file]")).to_be_visible()
    expect(page.locator(".drafts")).to_contain_text("a draft ends when you close its tab")

    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in")
    assert "mine" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
