"""A refused form comes back with what was typed."""

import io

import pytest

from grader.course.policy import Policy
from grader.service.assignments import withdrawal
from grader.service.gradebook import policies
from tests.fixtures.campus import RIGHT, grade_queued
from tests.fixtures.campus import TINY as TINY_FILES
from tests.fixtures.forms import Form
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import soup

SETTINGS, TINY = "/courses/logic/settings", "/courses/logic/assignments/tiny/"


def returned(form, response):
    return Form.on(form.client, form.page, "#refusal", response)


def test_a_form_comes_back_on_its_page_and_works_once_it_is_corrected(site, campus):
    form = Form.on(site.client(campus.ines), SETTINGS, "[name=id]")

    response = form.send(id="Not an id!", title="Logic <2027>")

    again, page = returned(form, response), soup(response)
    assert (response.status_code, page.title.text) == (400, "Error: Settings · Steadfast")
    assert [again.fields()[name] for name in ("id", "title")] == ["Not an id!", "Logic <2027>"]
    assert again.tag.select("[autofocus] [role=alert]")
    other = Form.on(form.client, form.action, "[name=timezone]", response)
    assert (other.action, other.fields()["title"]) == (SETTINGS, "Logic Programming")
    assert again.send(id="logic-2027").location == "/courses/logic-2027/settings"


def test_a_stale_form_stays_stale_after_another_refusal(site, campus):
    form = Form.on(site.client(campus.ines), f"{TINY}policy", "[name=max_attempts]")
    policies.set_policy(campus.service, campus.assignment, Policy(max_attempts=5))

    again = returned(form, form.send(max_attempts="many"))

    assert again.fields()["seen"] == form.fields()["seen"]
    assert again.send(max_attempts="3").status_code == 409


def test_a_password_never_comes_back(site, campus):
    form = Form.on(site.client(), "/sign-in?next=/help", "[name=password]")

    response = form.send(login="nobody", password="my pass phrase")

    assert returned(form, response).fields()["login"] == "nobody"
    assert returned(form, response).action == "/sign-in?next=/help"
    assert "my pass phrase" not in response.text


@pytest.mark.parametrize(("site_of_sender", "shown"), [("same-origin", ["Was in hospital"]), ("cross-site", [])])
def test_what_was_typed_after_the_session_ended_can_be_copied(site, campus, site_of_sender, shown):
    form = Form.on(site.client(campus.tom), f"{TINY}extensions", "[name=reason]")
    form.client.delete_cookie("steadfast")
    form.client.environ_base["HTTP_SEC_FETCH_SITE"] = site_of_sender

    response = form.send(reason="Was in hospital", form_secret="current", current="my pass phrase")

    assert (response.status_code, [each.text.strip() for each in soup(response).select("textarea")]) == (401, shown)


def test_a_form_that_is_gone_leaves_its_error_at_the_top_of_the_page(site, campus):
    form = Form.on(site.client(campus.ada), TINY, "[name=file]")
    policies.set_policy(campus.service, campus.assignment, Policy(closes=campus.service.now()))
    campus.service.now.advance(minutes=1)

    page = soup(form.send(file=(io.BytesIO(RIGHT), "tiny.pl")))

    assert "closed" in page.select_one("main > #refusal").text


@pytest.mark.parametrize("java_script_enabled", [True, pytest.param(False, marks=pytest.mark.exhaustive)])
def test_the_error_of_a_long_form_comes_into_view_on_a_phone(browse, campus, java_script_enabled):
    from playwright.sync_api import expect

    page = browse(campus.ines, viewport={"width": 360, "height": 500}, java_script_enabled=java_script_enabled)
    page.goto(f"{TINY}policy")
    page.get_by_label("Most attempts").fill("many")
    page.get_by_role("button", name="Save the policy").click()

    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("#refusal")).to_be_focused()
    expect(page.get_by_label("Most attempts")).to_have_value("many")


@pytest.mark.exhaustive
def test_a_chosen_file_outlasts_a_warning_that_the_page_did_not_have(browse, campus):
    from playwright.sync_api import expect

    policies.set_policy(campus.service, campus.assignment, Policy(due=campus.service.now(), late_penalty=10))
    page = browse(campus.ada)
    page.goto(TINY)
    campus.service.now.advance(minutes=1)
    page.set_input_files("[name=file]", {"name": "tiny.pl", "mimeType": "text/plain", "buffer": RIGHT})
    page.get_by_role("button", name="Submit").click()
    page.get_by_label("I understand").check()
    page.get_by_role("button", name="Submit").click()

    expect(page.get_by_text("Checksum")).to_be_visible()


@pytest.mark.exhaustive
@pytest.mark.parametrize("java_script_enabled", [True, False])
def test_a_lone_button_is_confirmed_at_the_top_of_its_page(browse, campus, java_script_enabled):
    from playwright.sync_api import expect

    other = publish_uncompiled(campus.service, "logic", "other", TINY_FILES)
    policies.set_policy(campus.service, other, Policy(due=campus.service.now()))
    withdrawal.set_state(campus.service, campus.course, "other", "removed")
    campus.submit(campus.ada)
    grade_queued(campus.service)
    campus.service.now.advance(days=1)
    page = browse(campus.ines, java_script_enabled=java_script_enabled)
    page.goto("/courses/logic/")

    page.get_by_role("button", name="Restore", exact=True).click()
    page.get_by_label("Lower this grade").check()
    page.locator("#refusal").get_by_role("button").click()

    expect(page.get_by_text("is published again")).to_be_visible()


@pytest.mark.exhaustive
def test_a_button_that_asks_first_does_not_ask_again_beside_its_losses(browse, campus):
    from playwright.sync_api import expect

    other = publish_uncompiled(campus.service, "logic", "other", TINY_FILES)
    policies.set_policy(campus.service, other, Policy(due=campus.service.now()))
    campus.submit(campus.ada)
    grade_queued(campus.service)
    campus.service.now.advance(days=1)
    page, asked = browse(campus.ines), []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.goto(f"{TINY}versions")

    page.get_by_role("button", name="Unpublish").click()
    page.get_by_label("Lower this grade").check()
    page.locator("#refusal").get_by_role("button").click()

    expect(page.get_by_text("is unpublished")).to_be_visible()
    assert len(asked) == 1
