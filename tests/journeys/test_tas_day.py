"""In a browser, and but for one test by keyboard alone."""

import csv

import pytest
from playwright.sync_api import expect

from grader.service.queue import execute
from tests.fixtures.campus import WRONG, grade_queued
from tests.fixtures.site import assert_accessible
from tests.fixtures.term import PROOF, TINY

CONTROLS = "a[href], button, summary, input:not([type=hidden]), select, textarea"


@pytest.fixture
def site(term):
    return term.site


def tab_to(page, target):
    """Tab passes every control on its way round, so one that it cannot reach fails the test."""
    expect(target).to_be_visible()
    target.evaluate("element => (window.wanted = element)")
    for _ in range(150):
        if page.evaluate("document.activeElement === wanted"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def follow(page, name):
    tab_to(page, page.get_by_role("link", name=name).first)
    press_to_leave(page, "Enter")


def press_to_leave(page, key):
    with page.expect_event("load"):
        page.keyboard.press(key)


def assert_usable(page):
    """Accessible, and no visible control is out of the order of tabs."""
    assert_accessible(page)
    skipped = "all => all.filter(each => each.checkVisibility() && each.tabIndex < 0).map(each => each.outerHTML)"
    assert not page.eval_on_selector_all(CONTROLS, skipped)


def test_a_ta_comments_on_a_mistake_overrides_a_grade_and_exports_the_gradebook(term, browse):
    page = browse(term.tom)
    page.goto("/")
    follow(page, "Tiny")
    assert_usable(page)
    follow(page, "All mistakes")
    assert_usable(page)

    follow(page, "warm/1")
    expect(page.get_by_role("heading", name="Example 1 of 2: Bob Kowalski")).to_be_visible()
    page.keyboard.type("cIs green warm? Just think.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".comment .typed")).to_have_text("Is green warm? Just think.")
    expect(page.get_by_role("button", name="Send to 2 students")).to_be_focused()
    assert_usable(page)
    press_to_leave(page, "j")

    follow(page, "Cleo Muñoz")
    expect(page.locator(".comment")).to_contain_text("Is green warm?")
    press_to_leave(page, "k")
    expect(page.locator("h1")).to_have_text("Ada Lovelace")
    press_to_leave(page, "d")
    expect(page.locator(".added").first).to_contain_text("warm(red).")
    press_to_leave(page, "d")
    press_to_leave(page, "k")
    page.keyboard.type("qwarm(X)")
    page.keyboard.press("Enter")
    expect(page.locator(".answer .waiting")).to_be_visible()
    grade_queued(term.service)
    expect(page.locator(".output")).to_contain_text(["X = green", "X = red"])

    page.keyboard.press("Escape")
    page.keyboard.type("o")
    for typed in ("7", "", "Shown in the lab"):
        page.keyboard.press("Tab")
        page.keyboard.type(typed)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("is not a number from 0 to 2")
    assert_usable(page)
    tab_to(page, page.get_by_label("Points, out of 2"))
    page.keyboard.type("1.5")
    page.keyboard.press("Enter")
    expect(page.locator("#grade")).to_contain_text("Staff set the grade to 1.5: Shown in the lab")
    expect(page.get_by_text("The grade is overridden for Bob Kowalski.").first).to_be_in_viewport()

    follow(page, "Gradebook")
    assert_usable(page)
    page.keyboard.type("/bob")
    press_to_leave(page, "Enter")
    expect(page.locator("tbody tr")).to_contain_text(["set 1.5"])
    follow(page, "Export")
    tab_to(page, page.get_by_role("button", name="Download the gradebook"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert {row["login"]: row["tiny"] for row in rows}["bob@example.edu"] == "1.5"
    assert "Is green warm?" in term.read(term.bob, term.page_of(term.bob))


def test_a_ta_marks_one_proof_after_another(term, browse):
    page, asked = browse(term.tom), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    # These PDFs have no pages, and the viewer's complaint would take the keyboard at some moment.
    page.route("**/proof.pdf", lambda route: route.fulfill(body=""))
    page.goto(f"{PROOF}/marking")
    follow(page, "Mark the next")
    assert_usable(page)

    for name, step in (("Ada Lovelace", "2"), ("Bob Kowalski", "0.5"), ("Cleo Muñoz", "1")):
        expect(page.locator("h1")).to_have_text(name)
        page.keyboard.type("m1")
        page.keyboard.press("Tab")
        page.keyboard.type(step)
        press_to_leave(page, "Enter")

    expect(page.locator("main")).to_contain_text("Nothing else waits for you")
    assert [term.grade(each, term.proof).points for each in (term.ada, term.bob, term.cleo)] == [3, 1.5, 2]
    assert asked == []


def test_a_click_on_a_lines_number_starts_a_comment_there(term, browse):
    page = browse(term.tom)
    page.goto(term.page_of(term.cleo))

    page.locator("#f1-3 .number").click()
    page.get_by_label("Comment on line 3").fill("Unify in the head.")
    page.locator(".listing").get_by_role("button", name="Add the comment").click()

    expect(page.locator("#f1-3 + .comment")).to_contain_text("Unify in the head.")
    expect(page.locator(".listing textarea")).to_have_count(0)


def test_sending_one_comment_keeps_the_other_drafts(term, browse):
    page = browse(term.tom)
    page.goto(term.page_of(term.cleo))
    for line in (1, 3):
        page.locator(f"#f1-{line} .number").click()
        page.get_by_label(f"Comment on line {line}").fill(f"About line {line}.")
    page.locator("#grade summary").click()
    page.get_by_label("Reason").fill("Half a reason")

    page.locator("#f1-3 + form").get_by_role("button", name="Add the comment").click()
    expect(page.locator("#f1-3 + .comment")).to_contain_text("About line 3.")
    expect(page.locator(".listing textarea")).to_have_value("About line 1.")
    expect(page.get_by_label("Reason")).to_be_visible()
    expect(page.get_by_label("Reason")).to_have_value("Half a reason")

    page.locator("#f1-1 + form").get_by_role("button", name="Add the comment").click()
    expect(page.locator("#f1-1 + .comment")).to_contain_text("About line 1.")


def test_the_gradebooks_headings_stay_in_view(term, browse):
    for number in range(30):
        term.enrol(f"Student{number} Zorn")
    page = browse(term.tom, viewport={"width": 900, "height": 600})
    page.goto("/courses/logic/gradebook")

    page.get_by_role("link", name="Student9 Zorn").scroll_into_view_if_needed()
    page.evaluate("scrollTo(0, document.body.scrollHeight)")

    expect(page.get_by_role("link", name="Student9 Zorn")).to_be_in_viewport()
    expect(page.get_by_role("columnheader", name="Total")).to_be_in_viewport(ratio=1)


def test_a_result_appears_without_a_reload_and_what_is_being_typed_stays(term, browse):
    _, submission = term.submit(term.dan), term.submit(term.eve, WRONG)
    page = browse(term.tom)
    page.goto(f"{TINY}/submissions/{submission.id}")
    expect(page.locator(".waiting")).to_contain_text("after 1 other in the queue")
    page.evaluate("window.neverReloaded = true")
    page.keyboard.type("cHalf a thought")

    job = execute.next_job(term.service, "test")
    execute.store_outcome(term.service, job, execute.run_job(term.service, job))
    expect(page.locator(".waiting")).to_contain_text("takes a moment")
    grade_queued(term.service)

    expect(page.locator(".total")).to_have_text("0 / 2")
    expect(page.locator("#comment textarea")).to_have_value("Half a thought")
    expect(page.locator("#comment textarea")).to_be_focused()
    assert page.evaluate("window.neverReloaded")
