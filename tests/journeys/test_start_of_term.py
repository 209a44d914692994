"""A term's start, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.fixtures import layouts
from tests.fixtures.campus import RIGHT, grade_queued
from tests.fixtures.site import assert_accessible

COURSE = "/courses/logic"
TINY = f"{COURSE}/assignments/tiny"


def choose_file(page, name, data):
    page.set_input_files("[name=file]", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_from_a_roster_to_a_pairs_late_upload_and_its_extension(service, week, browse):
    ines = browse(week.ines)
    ines.goto(f"{COURSE}/people")
    choose_file(ines, "roster.xls", layouts.BRIGHTSPACE.encode("utf-16"))
    press(ines, "Preview the import")
    expect(ines.get_by_role("group", name="New")).to_contain_text("Noé D'Éon")
    assert_accessible(ines)
    press(ines, "Import the roster")
    expect(ines.get_by_text("1 added, 1 updated")).to_be_visible()

    ines.goto(f"{TINY}/policy")
    ines.fill("[name=due]", "2026-09-30T20:00")
    ines.fill("[name=late_penalty]", "25")
    ines.select_option("[name=partners]", "yes")
    press(ines, "Save the policy")
    expect(ines.get_by_text("Due on Wed 30 Sep 2026, 20:00 CEST.")).to_be_visible()

    ada, bob = browse(week.ada), browse(week.bob)
    ada.goto(f"{TINY}/")
    ada.get_by_label("A classmate's").fill(week.bob.login)
    press(ada, "Invite")
    expect(ada.get_by_text("You have invited")).to_be_visible()
    bob.goto(f"{COURSE}/")
    bob.locator(".notice").get_by_role("link").click()
    press(bob, "Accept")
    expect(bob.get_by_text("late and loses 25%")).to_be_visible()
    assert_accessible(bob)
    choose_file(bob, "tiny.pl", RIGHT)
    bob.get_by_label("I understand").check()
    press(bob, "Submit")
    bob.wait_for_url("**/submissions/*")
    grade_queued(service)

    ines.goto(f"{TINY}/extensions")
    for name, text in {"logins": week.bob.login, "days": "1", "reason": "Ill"}.items():
        ines.fill(f"[name={name}]", text)
    press(ines, "Grant")
    expect(ines.get_by_text("Their partner Ada Lovelace")).to_be_visible()
    for page, line in [(ada, "So far: 0.75 of 1."), (bob, "So far: 1 of 1.")]:
        page.goto(f"{COURSE}/grades")
        expect(page.get_by_text(line)).to_be_visible()


@pytest.mark.exhaustive
def test_staff_pages_are_accessible_on_a_phone(week, browse):
    week.rule(partners=True)
    page = browse(week.ines, viewport={"width": 390, "height": 700})
    paths = [f"{COURSE}/{each}" for each in ("people", f"people/{week.ada.id}", "settings", "export")]
    for path in [*paths, *(f"{TINY}/{each}" for each in ("policy", "extensions", "pairs", "import"))]:
        assert page.goto(path).ok
        assert_accessible(page)
