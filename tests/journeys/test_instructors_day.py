from playwright.sync_api import expect

from tests.fixtures.campus import HALF_RIGHT, RIGHT, grade_queued
from tests.fixtures.site import assert_accessible


def tab_to(page, role, name):
    target = page.get_by_role(role, name=name, exact=True).first.element_handle()
    for _ in range(100):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError(f"Tab does not reach {name}")


def press(page, role, name):
    tab_to(page, role, name)
    page.keyboard.press("Enter")


def test_an_instructor_fixes_an_assignment_previews_the_regrade_and_applies_it(campus, browse):
    campus.submit(campus.ada, RIGHT)
    campus.submit(campus.bob, HALF_RIGHT)
    grade_queued(campus.service)
    page = browse(campus.ines)

    def let_the_worker_work():
        expect(page.locator(".waiting")).to_be_visible()
        grade_queued(campus.service)
        expect(page.locator(".waiting")).to_have_count(0)

    page.goto("/courses/logic/drafts/")
    assert_accessible(page)
    press(page, "button", "Edit")
    let_the_worker_work()
    press(page, "link", "solution/tiny.pl")
    expect(page.get_by_role("heading", name="solution/tiny.pl")).to_be_visible()
    press(page, "group", "solution/tiny.pl: press Enter to type, and Escape to stop")
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(HALF_RIGHT.decode())
    page.keyboard.press("Escape")
    press(page, "button", "Save and verify")
    let_the_worker_work()
    expect(page.locator("main .notice")).to_contain_text("The solution gets full marks")
    assert_accessible(page)

    press(page, "link", "Try it as a student")
    expect(page.get_by_role("button", name="Grade it")).to_be_visible()
    page.set_input_files("[type=file]", {"name": "tiny.pl", "mimeType": "text/plain", "buffer": HALF_RIGHT})
    press(page, "button", "Grade it")
    let_the_worker_work()
    expect(page.locator(".total")).to_have_text("1 / 1")
    assert_accessible(page)
    press(page, "link", "Back to the draft")
    press(page, "button", "Publish")
    expect(page.locator("main .notice")).to_contain_text("Version 2 is published")

    press(page, "link", "Regrade")
    expect(page.locator("main")).to_contain_text("still count for 2 submissions")
    press(page, "button", "Preview a regrade")
    let_the_worker_work()
    expect(page.get_by_role("row", name="Ada Lovelace")).to_contain_text("−1")
    expect(page.get_by_role("row", name="Bob Kowalski")).to_contain_text("No longer")
    assert_accessible(page)
    press(page, "link", "Never lower a score")
    expect(page.get_by_role("link", name="Let scores fall too")).to_be_visible()
    expect(page.get_by_role("row", name="Ada Lovelace")).to_have_count(0)
    press(page, "button", "Apply this regrade")
    expect(page.locator("main .notice")).to_have_text("The regrade is applied to 1 submission.")
    assert_accessible(page)

    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "button", "Undo")
    expect(page.get_by_role("group", name="Grades that fall")).to_contain_text("Bob Kowalski")
    tab_to(page, "checkbox", "Lower this grade")
    page.keyboard.press("Space")
    press(page, "button", "Undo")
    expect(page.locator("main .notice")).to_contain_text("The regrade is undone")
