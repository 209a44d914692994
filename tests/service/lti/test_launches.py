from dataclasses import replace

import jwt
import pytest
from playwright.sync_api import expect

from grader.lti.messages import Member
from grader.model.errors import BadInput
from grader.service.courses import courses
from grader.service.gradebook.policies import release_grades
from grader.service.lti import platforms
from tests.fixtures.campus import HALF_RIGHT
from tests.fixtures.lti_platform import ASSISTANT, CLAIM, INSTRUCTOR, LEARNER, key_pair
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import assert_accessible


def test_a_launch_in_a_browser_ends_with_a_grade_in_the_platform(lti, campus, new_page, address):
    platform = lti.platform
    platform.add("Cy Warren")
    release_grades(campus.service, campus.assignment)

    teacher = new_page(platform.url)
    teacher.goto("/course/ines/choose")
    frame = teacher.frame_locator("iframe")
    frame.get_by_role("button", name="Connect").click()
    frame.get_by_role("button", name="Link to Tiny").click()
    expect(frame.locator("body")).to_have_text("Added link 1")
    assert platform.columns == {"1": {"scoreMaximum": 2, "label": "Tiny", "resourceId": "tiny"}}
    assert not [cookie for cookie in teacher.context.cookies() if cookie["name"] == "steadfast"]

    outer = new_page(platform.url)
    outer.goto("/course/cy/1")
    with outer.context.expect_page() as opened:
        outer.frame_locator("iframe").get_by_role("button", name="Open Steadfast").click()
    page = opened.value
    page.wait_for_url(f"{address}/courses/logic/assignments/tiny/")
    page.set_input_files("[type=file]", {"name": "tiny.pl", "mimeType": "text/plain", "buffer": HALF_RIGHT})
    page.locator("form:has([type=file]) button").click()
    page.wait_for_url("**/submissions/*")
    uploaded = campus.service.now()
    lti.work()
    [score] = platform.scores.values()
    assert (score["userId"], score["scoreGiven"], score["scoreMaximum"]) == ("cy", 1, 2)
    assert (score["activityProgress"], score["gradingProgress"]) == ("Completed", "FullyGraded")
    assert score["submission"] == {"submittedAt": uploaded.isoformat(timespec="milliseconds")}

    teacher.goto(platform.login_url("ines", "menu"))
    teacher.get_by_role("link", name="Platforms").click()
    expect(teacher.get_by_role("row", name="Tiny")).to_contain_text("up to date")
    assert_accessible(teacher)


@on_both_databases
def test_a_launch_is_good_once_and_only_in_the_browser_that_began_it(lti, visitor, login_of):
    lti.connect()
    lti.platform.add("Ada Lovelace")
    ada = lti.begin("ada")
    url, launch = ada.form("form")
    onward = ada.post(url, data=launch, allow_redirects=False).next.url

    other = visitor()
    assert "another browser" in other.get(onward).text
    assert (ada.get(onward).status_code, login_of(ada)) == (200, "ada@example.edu")
    assert "has been used" in ada.get(onward).text
    assert "has been used" in other.post(url, data=launch).text
    assert "answers another request" in lti.begin("ada", browser=other).submit("form", id_token=launch["id_token"]).text
    assert login_of(other) is None


def test_a_launch_that_is_expired_or_wrongly_addressed_is_refused(lti, login_of):
    lti.connect()
    for claims, lifetime, cause in [
        ({}, -120, "expired"),
        ({"iat": 1}, None, "exp"),
        ({"aud": "another", "azp": "another"}, 300, "Audience"),
        ({"aud": ["steadfast", "another"], "azp": "another"}, 300, "addressed to another tool"),
        ({"iss": "https://elsewhere.example"}, 300, "issuer"),
        ({CLAIM + "deployment_id": "two"}, 300, "deployment two is not registered"),
        ({CLAIM + "version": "1.1"}, 300, "version"),
        ({CLAIM + "context": {}}, 300, "inside a course"),
    ]:
        lti.platform.claims, lti.platform.lifetime = claims, lifetime
        browser = lti.launch("ines")
        assert (browser.page.status_code, cause in browser.page.text, login_of(browser)) == (400, True, None), cause

    lti.platform.claims, lti.platform.lifetime = {}, 300
    slow = lti.begin("ines")
    lti.service.now.advance(minutes=31)
    assert "expired" in slow.submit("form").text


def test_a_launch_that_the_platform_did_not_sign_is_refused(lti, login_of):
    lti.connect()
    for key, algorithm in [(key_pair("other").get_op_key("sign"), "RS256"), (None, "none"), ("x" * 32, "HS256")]:
        browser = lti.begin("ines")
        signed = browser.form("form")[1]["id_token"]
        claims, kid = jwt.decode(signed, options={"verify_signature": False}), jwt.get_unverified_header(signed)["kid"]
        answer = browser.submit("form", id_token=jwt.encode(claims, key, algorithm, {"kid": kid}))
        assert (answer.status_code, login_of(browser)) == (400, None)
    assert lti.begin("ines").submit("form", id_token="nonsense").status_code == 400
    assert "not registered" in lti.visitor().get(lti.platform.login_url("ines", "menu").replace("iss=", "iss=x")).text


def test_only_an_instructor_of_both_courses_connects_them(lti, campus):
    courses.create_course(campus.service, "other", "Another", "UTC")
    lti.platform.add("Ada Lovelace")
    lti.platform.add("Tom Okafor", INSTRUCTOR)
    assert "not connected yet" in lti.launch("ada").page.text
    assert "not an instructor of any course" in lti.launch("tom").page.text
    assert lti.launch("ines").submit(course="other").status_code == 404
    lti.connect()
    assert lti.launch("ada").page.url.endswith("/courses/logic/")
    assert lti.launch("ada", "choose").page.status_code == 403


def test_an_unverified_address_opens_no_account_until_its_owner_connects_it(lti, campus, visitor, login_of):
    lti.connect()
    lti.trust(False)
    lti.platform.add("Mal Other", email="ada@example.edu")
    stranger = lti.launch("mal")
    assert ("Sign in to connect it" in stranger.page.text, login_of(stranger)) == (True, None)
    assert "another browser" in visitor(campus.ada).get(stranger.page.url).text

    lti.platform.add("Bob Kowalski")
    assert lti.launch("bob", browser=visitor(campus.bob)).submit().url.endswith("/courses/logic/")
    assert login_of(lti.launch("bob")) == "bob@example.edu"

    lti.platform.add("Cy Warren")
    assert login_of(lti.launch("cy")).startswith("campus-")


def test_a_trusted_platform_is_believed_when_it_says_that_an_address_is_unverified(lti, login_of):
    lti.connect()
    lti.platform.add("Ada Lovelace")
    lti.platform.claims = {"email_verified": False}
    assert login_of(lti.launch("ada")) is None


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        (LEARNER, "student"),
        (["Learner"], "student"),
        (ASSISTANT, "ta"),
        (INSTRUCTOR, "instructor"),
        ([*LEARNER, "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"], "student"),
        (["http://purl.imsglobal.org/vocab/lis/v2/membership#Mentor"], None),
    ],
)
def test_only_roles_in_the_course_count(roles, role):
    assert Member(user_id="1", roles=roles).role == role


@pytest.mark.parametrize(("sent", "kept"), [("0042", "0042"), ("", None), ("$Person.sourcedId", None)])
def test_a_placeholder_is_no_student_id(sent, kept):
    assert Member(user_id="1", roles=LEARNER, lis_person_sourcedid=sent).student_id == kept


def test_a_platform_is_registered_once_over_https_and_leaves_nobody_connected(lti, login_of):
    with pytest.raises(BadInput, match="already registered, as campus"):
        platforms.register(lti.service, "twin", lti.platform.settings, trust_email=False)
    with pytest.raises(BadInput, match="starts with https"):
        plain = replace(lti.platform.settings, keys_url="http://lms.example/keys")
        platforms.register(lti.service, "campus", plain, trust_email=False)
    lti.connect()
    platforms.remove(lti.service, "campus")
    lti.work()
    lti.trust(False)
    assert "Sign in to connect it" in lti.launch("ines").page.text
