"""A "download all" zip on the site."""

import io
import zipfile
from datetime import timedelta

from grader.course.times import show_time
from grader.lms.rosters import read_roster
from grader.service.courses import partners
from grader.service.courses.roster_import import import_roster
from grader.service.gradebook import policies
from grader.service.submissions import class_import
from tests.fixtures import layouts
from tests.fixtures.campus import HALF_RIGHT, RIGHT, grade_queued
from tests.fixtures.layouts import zipped
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import soup, words

TINY = "/courses/logic/assignments/tiny"


def take(week, files):
    planned = class_import.preview_import(week.service, week.assignment, "all.zip", zipped(files))
    return planned, class_import.import_hand_ins(week.service, week.assignment, planned, week.ines.id)


def test_a_zip_is_previewed_imported_once_and_handed_back(service, week, site):
    ines = site.client(week.ines)
    files = {"Ada Lovelace_501_assignsubmission_file/tiny.pl": HALF_RIGHT, "Team_3_assignsubmission_file/a.pl": RIGHT}

    def preview():
        sent = {"file": zipped(files), "worksheet": layouts.MOODLE_WORKSHEET.encode()}
        form = {name: (io.BytesIO(data), name) for name, data in sent.items()}
        return ines.post(f"{TINY}/import", data=form).location

    address = preview()
    shown = words(ines.get(address))
    assert "Team (3)" in shown and "Wed 30 Sep 2026, 21:00 CEST" in shown and "Bob Kowalski" in shown
    assert week.grade(week.ada).status == "missing"
    assert "Imported 1 submission" in ines.post(address, follow_redirects=True).text
    assert ines.post(address).status_code == 404
    assert "nothing new to import" in words(ines.get(preview()))
    grade_queued(service)

    def handed_back():
        with zipfile.ZipFile(io.BytesIO(ines.get(f"{TINY}/feedback.zip").data)) as archive:
            assert archive.namelist() == ["gradebook.csv", "feedback/ada@example.edu.html"]
            assert b"ada@example.edu,Ada Lovelace,,,1,50" in archive.read("gradebook.csv")
            return archive.read("feedback/ada@example.edu.html").decode()

    assert "Grade: 1 of 2." not in (page := handed_back()) and "wrong" not in page.partition("<body")[2]
    policies.release_grades(service, week.assignment)
    assert "Grade: 1 of 2." in (page := handed_back()) and "wrong" in page.partition("<body")[2]


def test_a_file_that_is_no_such_zip_is_refused_with_its_cause(week, site):
    sent = {"file": (io.BytesIO(zipped({"tiny.pl": RIGHT})), "mine.zip")}
    answer = site.client(week.ines).post(f"{TINY}/import", data=sent, follow_redirects=True)
    assert answer.status_code == 400 and "not named as by Canvas" in soup(answer).text


@on_both_databases
def test_the_zips_times_decide_lateness_and_its_system_has_had_its_own_limits(service, week):
    week.rule(max_attempts=1, closes=week.due)
    import_roster(service, "logic", read_roster(b"Email,Username\nada@example.edu,alove"))
    service.now.advance(days=3)
    times = ("01-14-00-00", "02-16-00-00", "09-10-00-00")
    files = {f"Lab_alove_attempt_2026-10-{time}_tiny.pl": RIGHT for time in times}
    planned, added = take(week, files)
    assert (added, ["future" in why for _, why in planned.skipped]) == (2, [True])
    arrivals = [show_time(each.arrived, "Europe/Berlin") for each in week.grade(week.ada).work.attempts]
    assert arrivals == ["Thu 1 Oct 2026, 14:00 CEST", "Fri 2 Oct 2026, 16:00 CEST"]
    assert take(week, files)[1] == 0


def test_work_without_a_time_is_on_time_and_a_pairs_two_copies_are_one_attempt(service, week):
    week.rule(partners=True)
    partners.pair(service, week.assignment, (week.ada.login, week.bob.login), week.tom.id)
    service.now.advance(days=3)
    names = (f"{each.name}_{each.id}_assignsubmission_file/tiny.pl" for each in (week.ada, week.bob))
    assert take(week, dict.fromkeys(names, RIGHT))[1] == 1
    for person in (week.ada, week.bob):
        assert [each.arrived - week.due for each in week.grade(person).work.attempts] == [timedelta()]
