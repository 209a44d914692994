"""A "download all" zip on the site."""

import io
import zipfile

import pytest
from sqlalchemy import update

from grader.course.times import show_time
from grader.lms.rosters import read_roster
from grader.service.courses import partners
from grader.service.courses.roster_import import import_roster
from grader.service.gradebook import policies
from grader.service.gradebook.losses import LowersGrades
from grader.service.submissions import untimed_work
from grader.storage.tables.submissions import Submission
from tests.fixtures import layouts
from tests.fixtures.campus import HALF_RIGHT, RIGHT, grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.importing import api_client, take, with_canvas_ids
from tests.fixtures.layouts import tarred, worksheet, zipped
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import soup, words

TINY = "/courses/logic/assignments/tiny"
MOODLE = {f"{name}_assignsubmission_file/tiny.pl": RIGHT for name in ("Ada Lovelace_51", "Bob Kowalski_52")}
LATE = (51, "Ada Lovelace", "Zur Bewertung abgegeben - 1 Tag 4 Stunden zu spät", "Freitag, 2. Oktober 2026, 19:15")
DRAFT = (52, "Bob Kowalski", "Entwurf (nicht abgegeben)", "Mittwoch, 30. September 2026, 10:15")


def results(week, *people):
    grade_queued(week.service)
    return [(grade.status, grade.points, len(grade.work.attempts)) for grade in map(week.grade, people)]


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
    planned, (added, _) = take(week, files)
    assert (added, ["future" in why for _, why in planned.skipped]) == (2, [True])
    arrivals = [show_time(each.arrived, "Europe/Berlin") for each in week.grade(week.ada).work.attempts]
    assert arrivals == ["Thu 1 Oct 2026, 14:00 CEST", "Fri 2 Oct 2026, 16:00 CEST"]
    assert take(week, files)[1] == (0, 0)


def test_a_pairs_two_copies_are_one_attempt(service, week):
    week.rule(partners=True)
    partners.pair(service, week.assignment, (week.ada.login, week.bob.login), week.tom.id)
    assert take(week, MOODLE)[1] == (1, 0)
    assert results(week, week.ada, week.bob) == [("graded", 2, 1)] * 2


def test_what_canvas_calls_late_waits_for_its_days_and_what_it_calls_on_time_stays_so(service, week, site):
    with_canvas_ids(week)
    week.rule()
    service.now.advance(days=3)
    late = {"kowalskibob_LATE_103_9002_tiny.pl": RIGHT, "warrency_LATE_104_9003_tiny.pl": RIGHT}
    take(week, {"lovelaceada_7_9001_tiny.pl": RIGHT, **late})
    week.rule(due=week.due.replace(day=1, month=9))
    assert results(week, week.ada, week.bob) == [("graded", 2, 1), ("pending", None, 1)]
    ines, bobs = site.client(week.ines), week.grade(week.bob).submission_id
    receipt = words(ines.get(f"{TINY}/submissions/{bobs}"))
    assert "By import, without its time" in receipt and "Oct 2026" not in receipt

    stale = Form.on(ines, f"{TINY}/import", "[action$=late-days]")
    Form.on(ines, f"{TINY}/import", "[action$=late-days]").send({f"days:{bobs}": "2"})
    assert stale.send({f"days:{bobs}": "5"}).status_code == 409
    Form.on(ines, f"{TINY}/import", "[action$=waiver]").send()
    assert results(week, week.bob, week.cy) == [("graded", 1.6, 1), ("graded", 2, 1)]
    assert take(week, {"lovelaceada_LATE_7_9001_tiny.pl": RIGHT, **late})[1] == (0, 0)
    assert take(week, {"kowalskibob_103_9002_tiny.pl": RIGHT})[1] == (0, 1)
    assert results(week, week.ada, week.bob) == [("graded", 2, 1)] * 2


@on_both_databases
def test_moodles_worksheet_corrects_an_import_without_it_and_takes_out_drafts(service, week):
    week.rule()
    service.now.advance(days=5)
    take(week, MOODLE)
    assert results(week, week.ada, week.bob) == [("pending", None, 1)] * 2
    untimed_work.give_all(service, week.assignment, None, 1, week.ines.id)

    week.service = service.confirming(None)
    with pytest.raises(LowersGrades, match=r"Ada Lovelace in Tiny, from 1\.8 of 2 to 1\.6 of 2"):
        take(week, MOODLE, worksheet(LATE, DRAFT))
    week.service = service
    assert take(week, MOODLE, worksheet(LATE, DRAFT))[1] == (0, 2)
    assert results(week, week.ada, week.bob) == [("graded", 1.6, 1), ("missing", None, 0)]
    assert show_time(week.grade(week.ada).attempt.arrived, "Europe/Berlin") == "Fri 2 Oct 2026, 19:15 CEST"
    assert take(week, MOODLE, worksheet(LATE, DRAFT))[1] == (0, 0)

    extended = (
        *DRAFT[:2],
        "Zur Bewertung abgegeben - Verlängert bis 4. Oktober 2026",
        "Samstag, 3. Oktober 2026, 9:00",
    )
    assert take(week, MOODLE, worksheet(LATE, extended))[1] == (1, 0)
    assert take(week, MOODLE)[1] == (0, 0)
    assert results(week, week.ada, week.bob) == [("graded", 1.6, 1), ("graded", 2, 1)]


def test_a_worksheet_without_a_deadline_of_its_own_leaves_lateness_to_the_clock(service, week):
    week.rule()
    service.now.advance(days=5)
    take(week, MOODLE, worksheet(*((*row[:2], "Zur Bewertung abgegeben", row[3]) for row in (LATE, DRAFT))))
    week.rule(due=week.due.replace(day=29, month=9))
    assert results(week, week.ada, week.bob) == [("graded", 1.2, 1), ("graded", 2, 1)]


def test_importing_again_puts_right_what_was_stored_with_a_made_up_time(service, week):
    with_canvas_ids(week)
    week.rule()
    service.now.advance(days=5)
    bobs = {"kowalskibob_LATE_103_9002_tiny.pl": RIGHT}
    adas = dict([*MOODLE.items()][:1])
    take(week, bobs), take(week, adas, worksheet(LATE)), take(week, dict.fromkeys(adas, HALF_RIGHT))
    with service.write() as session:
        # As the upgrade leaves them, with Ada's imported once with the worksheet and once without.
        same = session.get(Submission, 2)
        made_up = update(Submission).where(~Submission.is_timed)
        session.execute(made_up.values(arrived_at=week.due, checksum=same.checksum, files=same.files))
        session.execute(update(Submission).values(piece=None, called_late=None))
    assert results(week, week.ada, week.bob) == [("graded", 2, 2), ("graded", 2, 1)]
    assert (take(week, bobs)[1], take(week, adas, worksheet(LATE))[1]) == ((0, 1), (0, 1))
    assert results(week, week.ada, week.bob) == [("graded", 1.6, 1), ("pending", None, 1)]


def test_a_groups_work_and_an_unclear_file_are_assigned_by_hand_in_the_preview(service, week, site):
    with_canvas_ids(week)
    files = {"team_7_103_9002_tiny.pl": RIGHT, "lovelaceada_7_9001_tiny.plt": HALF_RIGHT}
    ines = site.client(week.ines)
    address = ines.post(f"{TINY}/import", data={"file": (io.BytesIO(zipped(files)), "all.zip")}).location
    form = Form.on(ines, address, "button.primary")
    assert form.fields()["students:team_7 (103)"] == "bob@example.edu"
    typed = {"students:team_7 (103)": "kowalski, bob; Cy", "file:lovelaceada (7)": "tiny.plt"}
    assert form.send({"students:team_7 (103)": "Nobody"}).status_code == 404
    again = form.send(typed, again="yes")
    assert "Bob Kowalski, Cy Warren" in words(again) and week.grade(week.bob).status == "missing"
    Form.on(ines, address, "button.primary", again).send()
    assert results(week, week.ada, week.bob, week.cy) == [("graded", 1, 1), ("graded", 2, 1), ("graded", 2, 1)]

    take(week, {"team_7_103_9009_tiny.pl": HALF_RIGHT})
    assert results(week, week.cy) == [("graded", 2, 2)]
    assert take(week, files, students={"team_7": "Bob"})[1] == (1, 1)
    assert results(week, week.bob, week.cy) == [("graded", 2, 2), ("graded", 1, 1)]


def test_the_command_and_the_api_do_the_same(service, week, site, command, tmp_path):
    with_canvas_ids(week)
    week.rule()
    (tmp_path / "all.tgz").write_bytes(data := tarred({"team_7_LATE_103_9002_tiny.pl": RIGHT}))
    importing = ("submissions", "import", "logic", "tiny", tmp_path / "all.tgz")
    assert "doubt team_7 (103): It has the id of Bob" in command(*importing, "--preview").stdout
    assert "Imported 1 submission.\nPending" in command(*importing, "--assign", "103=bob, cy").stdout

    api = api_client(site, service, week.ines)
    sent = {"file": (io.BytesIO(data), "all.tgz"), "assign": '{"team_7": "bob; cy; ada"}'}
    (corrected,) = api.post(f"/api/v1{TINY}/imports", data=sent).json["corrected"]
    assert len(corrected["students"]) == 3
    assert [each["pending"] for each in api.get(f"/api/v1{TINY}/late-days").json["items"]] == [True]
    assert api.post(f"/api/v1{TINY}/late-days", json={"days": 1}).json == {"submissions": 1}
    assert results(week, week.ada) == [("graded", 1.8, 1)]
    assert "3 days late" in command("submissions", "days-late", "logic", "tiny", 1, "--days", 3, "--may-lower").stdout

    mistake = ("logic", "tiny", 1, "--import")
    assert "--may-lower" in command("submissions", "set-aside", *mistake, "--reason", "Wrong lab").stderr
    command("submissions", "set-aside", *mistake, "--reason", "Wrong lab", "--may-lower")
    assert command("submissions", "imports", "logic", "tiny").stdout.split()[-3:] == ["Canvas", "0", "1"]
    assert command("submissions", "restore", *mistake).stdout == "Restored 1 submission.\n"
