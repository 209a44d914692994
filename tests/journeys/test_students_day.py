"""In a browser, against `grader serve`."""

import re

import pytest
from playwright.sync_api import expect

from grader import spec
from grader.service.accounts import password_reset, people
from grader.service.courses import courses
from tests.conftest import ROOT
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import assert_accessible

FAMILY = spec.read_folder(ROOT / "assignments/family")
RIGHT = FAMILY["solution/family.pl"].decode()
WRONG = re.sub(r"(?ms)^sibling\(.*?\)\.$", "sibling(A, B) :- parent(P, A), parent(P, B).", RIGHT, count=1)
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("h1").dispatchEvent(drop);
}"""


@pytest.fixture
def login(served):
    course = courses.create_course(served, "students-day", "Logic Programming", "Europe/London")
    publish_uncompiled(served, course.slug, "family", FAMILY)
    with served.write() as session:
        person = people.enrol(session, served.now(), course, "sam@students-day.example", "Sam Okoro").person
    token = password_reset.link_for_login(served, person.login).url.partition("token=")[2]
    password_reset.choose_password(served, token, "a long password")
    return person.login


def test_a_student_signs_in_reads_a_finding_uploads_the_fix_and_sees_full_marks(server, login, new_page):
    page = new_page(server.url, **PHONE)
    page.goto("/courses/students-day/")
    assert_accessible(page)
    page.get_by_label("E-mail address").fill(login)
    page.get_by_label("Password").fill("a long password")
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("not submitted")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Family relations").click()
    page.set_input_files("[type=file]", {"name": "family.pl", "mimeType": "text/plain", "buffer": b"%PDF-1.4\n"})
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("alert")).to_contain_text("PDF")
    expect(page.get_by_role("link", name="starter/family.pl", exact=True)).to_be_visible()
    assert_accessible(page)

    page.set_input_files("[type=file]", {"name": "Family (1).PL", "mimeType": "text/plain", "buffer": WRONG.encode()})
    page.get_by_role("button", name="Submit").dblclick()
    expect(page.locator(".receipt")).to_contain_text(re.compile("Checksum[0-9a-f]{64}"))
    finding = page.locator("#problem-sibling .finding").first
    expect(finding.locator(".message")).to_contain_text("wrong answer")
    expect(finding.locator(".query")).to_contain_text("sibling(")
    expect(page.locator(".line.fault", has_text="parent(P, A), parent(P, B)")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Upload again").click()
    page.wait_for_url("**/family/")
    page.evaluate(DROP, ["family.pl", RIGHT])
    page.get_by_role("button", name="Submit").click()
    expect(page.locator(".total")).to_have_text("10 / 10")
    expect(page.locator(".heading")).to_contain_text("attempt 2 of 2")
    expect(page.locator(".finding")).to_have_count(0)

    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in")
    page.goto("/courses/students-day/")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
