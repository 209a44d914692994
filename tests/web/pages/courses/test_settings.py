"""The course's pages, through the test client."""

import csv
import io
import zipfile

import openpyxl

from grader.lms.gradebooks import FORMATS
from grader.service.accounts import api_tokens
from grader.service.gradebook import policies
from tests.fixtures.campus import RIGHT, grade_queued
from tests.fixtures.site import soup, words

COURSE = "/courses/logic"
TINY = f"{COURSE}/assignments/tiny"


def test_every_page_and_export_shows_the_same_number(service, week, site):
    week.rule(grace=1, late_penalty=11.11)
    service.now.advance(days=4)
    submission = week.upload(week.ada)
    grade_queued(service)
    policies.release_grades(service, week.assignment)
    ada, tom = site.client(week.ada), site.client(week.tom)

    for address in (f"{COURSE}/", f"{COURSE}/grades", f"{TINY}/"):
        assert "1.33 / 2" in words(ada.get(address)), address
    for client, address in [
        (ada, f"{COURSE}/grades"),
        (tom, f"{COURSE}/gradebook/{week.ada.id}"),
        (tom, f"{TINY}/submissions/{submission.id}"),
    ]:
        assert "3 days at 11.11% a day: 2 − 33.33% = 1.33." in words(client.get(address)), address
    for client, address in [(ada, "grades"), (tom, "gradebook"), (tom, f"gradebook/{week.ada.id}")]:
        assert "66.5%" in words(client.get(f"{COURSE}/{address}")), address
    assert "late 1.33" in words(tom.get(f"{COURSE}/gradebook"))

    for name in FORMATS:
        data = tom.get(f"{COURSE}/export/gradebook?format={name}").data
        rows = (
            openpyxl.load_workbook(io.BytesIO(data)).active.values
            if name == "xlsx"
            else csv.reader(data.decode().splitlines())
        )
        assert ["1.33" in map(str, row) for row in rows if "ada@" in str(row)] == [True], name
    with zipfile.ZipFile(io.BytesIO(tom.get(f"{TINY}/feedback.zip").data)) as archive:
        feedback = archive.read("feedback/ada@example.edu.html")
    assert b"Grade: 1.33 of 2." in feedback and b'class="total"' not in feedback
    bearer = {"Authorization": f"Bearer {api_tokens.create_token(service, week.tom.login)}"}
    first = tom.get(f"/api/v1{COURSE}/grades", headers=bearer).json["items"][0]
    assert (first["grades"]["tiny"]["points"], first["total"]) == (1.33, 66.5)


def test_an_upload_is_taken_only_with_consent_to_the_warnings_that_hold_when_it_arrives(service, week, site):
    week.rule(grace=1)
    ada = site.client(week.ada)

    def upload(page):
        box = soup(page).select_one("[name=accepted]")
        form = {
            "file": (io.BytesIO(RIGHT), "tiny.pl"),
            "accepted": box["value"] if box else "",
            "form_page": f"{TINY}/",
        }
        return ada.post(f"{TINY}/", data=form)

    opened_in_time = ada.get(f"{TINY}/")
    service.now.advance(hours=2)
    first = upload(opened_in_time)
    assert first.status_code == 409 and "spends 1 grace day" in words(first)
    service.now.advance(days=1)
    second = upload(first)
    assert second.status_code == 409 and "loses 10%" in words(second)
    assert week.grade(week.ada).attempts_used == 0
    assert upload(second).status_code == 303


def test_an_assignment_is_out_of_sight_until_it_opens(service, week, site):
    week.rule(opens=week.due, due=None, late_penalty=0, partners=True)
    ada = site.client(week.ada)
    assert [ada.get(f"{TINY}/{path}").status_code for path in ("", "files.zip")] == [404, 404]
    assert ada.post(f"{TINY}/partner/seek").status_code == 404
    assert "Tiny" not in words(ada.get(f"{COURSE}/")) + words(ada.get(f"{COURSE}/grades"))
    service.now.advance(hours=1)
    assert "Opens on Thu 1 Oct 2026, 15:00 CEST" in words(ada.get(f"{TINY}/"))


def test_people_are_added_changed_found_and_dropped_one_at_a_time(week, site):
    ines, people = site.client(week.ines), f"{COURSE}/people"
    zoe = {"name": "Zoë <b>Öz</b>", "login": "Zoe@example.edu", "role": "student", "student_id": "007", "section": "A"}
    assert [ines.post(people, data=zoe).status_code for _ in range(2)] == [303, 409]
    (link,) = soup(ines.get(f"{people}?search=zoe+007")).select("tbody a")
    assert link.text == zoe["name"]
    changed = ines.post(link["href"], data={**zoe, "email": "oz@example.edu", "section": ""}, follow_redirects=True)
    assert "login zoe@example.edu → oz@example.edu" in changed.text and "no section" in changed.text
    assert ines.post(link["href"], data={**zoe, "email": week.ada.login}).status_code == 409
    ines.post(f"{link['href']}/drop", data={"dropped": 1})
    assert ["oz@" in words(ines.get(f"{people}?show={show}")) for show in ("", "dropped")] == [False, True]


def test_a_courses_zone_can_be_corrected_and_deadlines_stay_the_same_moments(week, site):
    week.rule()
    ines, form = site.client(week.ines), {"title": "Logic", "grace_days": "2"}
    assert "Europe/London" in words(ines.post(f"{COURSE}/settings", data={**form, "timezone": "London"}))
    saved = ines.post(f"{COURSE}/settings", data={**form, "timezone": "europe/london"}, follow_redirects=True)
    assert "Thu 1 Oct 2026, 14:00 BST" in words(saved)
    assert week.book().rules.grace_days == 2
