""" "Download all" zips: whose each file is, and `grader check` on a whole class."""

import json

import openpyxl
import pytest
from bs4 import BeautifulSoup

from grader.intake import Wanted
from grader.lms.archives import is_archive, read_archive
from grader.lms.class_lists import read_class_list
from grader.lms.feedback import FeedbackNames
from grader.lms.matching import match
from grader.model.errors import BadInput
from tests.fixtures import layouts
from tests.fixtures.homework import DEEP, RIGHT, lay_out
from tests.fixtures.layouts import tarred, worksheet, zipped

CODE = "a(1).\n"


def matched(names, roster=None):
    """Each match as a login and its files' names, what was skipped, and who may be among that."""
    files = names if isinstance(names, dict) else dict.fromkeys(names, CODE)
    listed = roster and read_class_list(roster.encode())
    archive = read_archive("all.zip", zipped(files), ["lab.pl"], listed.people if listed else ())
    found = match(archive, listed, Wanted(["lab.pl"], "prolog"))
    matches = [(person.login, *sorted(each.received.files)) for each in found.matches for person in each.people]
    return matches, dict(found.skipped), {each.login for each in found.unsettled}


@pytest.mark.parametrize(
    ("name", "roster", "login"),
    [
        ("lovelaceada_11_4001_lab.pl", layouts.CANVAS, "alove"),
        ("déonnoé_LATE_12_4002_lab-1.pl", layouts.CANVAS, "ndeon"),
        ("lovelaceada_11_4001_lab-0a1b2c3d-0a1b-4c2d-8e3f-0a1b2c3d4e5f.pl", layouts.CANVAS, "alove"),
        ("Downloads/submissions/lovelaceada_11_4001_my_2_2026_try.pl", layouts.CANVAS, "alove"),
        ("LATE_anon_Xy1zW_4001_lab.pl", None, "anon_Xy1zW"),
        ("Lab_1_alove_attempt_2026-09-30-20-15-07_lab.pl", layouts.BLACKBOARD, "alove"),
        ("Ada Lovelace_501_assignsubmission_file_lab.pl", layouts.MOODLE_WORKSHEET, "ada@example.edu"),
        ("Ada Lovelace_501_assignsubmission_file/lab.pl", layouts.MOODLE_WORKSHEET, "ada@example.edu"),
        ("Lovelace Ada_501_assignsubmission_file_/src/lab.pl", layouts.MOODLE_WORKSHEET, "ada@example.edu"),
        ("Team 3_9_assignsubmission_file/lab.pl", layouts.MOODLE_GERMAN, "ada@example.edu"),
        ("team_12_11_4001_lab.pl", layouts.CANVAS, "alove"),
        ("lovelaceada_11_4001_12_2026_lab.pl", layouts.CANVAS, "alove"),
        ("déonnoé_12_4001_11000_lab.pl", layouts.CANVAS, "ndeon"),
        ("team_7_103_4001_lab.pl", None, "103"),
        ("7_103_4001_lab.pl", None, "103"),
        ("Noe DEon_502_assignsubmission_file/lab.pl", layouts.MOODLE_GRADES, "noe@example.edu"),
        ("31-77 - Ada Lovelace - Sep 30, 2026 915 PM - lab.pl", layouts.BRIGHTSPACE, "ada@example.edu"),
    ],
    ids=lambda value: value[:50] if value else "",
)
def test_each_systems_names(name, roster, login):
    assert matched([name], roster) == ([(login, "lab.pl")], {}, set())


def test_canvas_keeps_a_students_files_together_under_the_names_that_they_gave():
    files = {"a_11_4001_lab-2.pl": ":- [helper].\n", "a_11_4002_helper-1.pl": CODE, "__MACOSX/._a": "", ".DS_Store": ""}
    assert matched(files)[0] == [("11", "helper.pl", "lab.pl")]


def test_the_other_files_tell_a_number_in_a_name_from_one_in_a_files_name():
    names = ["a_11_4001_lab.pl", "b_12_4002_0012345_lab.pl", "team_7_103_4003_lab.pl"]
    assert [login for login, _ in matched(names)[0]] == ["103", "11", "12"]


def test_canvas_export_of_groups_gives_a_groups_file_to_all_its_members():
    groups = "name,canvas_user_id,login_id,sections,group_name\nAl Li,1,al,S,Team 7\nBo Ng,2,bo,S,Team 7\nCy Wu,3,cy,S,"
    assert matched(["team7_2_4001_lab.pl"], groups)[0] == [("bo", "lab.pl"), ("al", "lab.pl")]


def test_a_students_own_zip_is_unpacked():
    assert matched({"a_11_4001_work.zip": zipped({"work/lab.pl": CODE})})[0] == [("11", "lab.pl")]


def test_blackboards_attempts_come_in_order_and_its_receipts_tell_the_user_name():
    files = {}
    for time in ("21-00-00", "20-15-07"):
        stem = f"Lab_1_a_love_attempt_2026-09-30-{time}"
        files |= {f"{stem}.txt": "Name: Ada Lovelace (a_love)\nAssignment: Lab_1\n", f"{stem}_lab.pl": CODE}
    found = read_archive("all.zip", zipped(files), ["lab.pl"]).hand_ins
    assert [(each.key, each.time[11:], len(each.files)) for each in found] == [
        ("a_love", "20:15:07", 1),
        ("a_love", "21:00:00", 1),
    ]


@pytest.mark.parametrize(
    ("names", "roster", "cause", "unsettled"),
    [
        (["lovelaceada_99_4001_lab.pl"], layouts.CANVAS, "Nobody on the roster", {"alove"}),
        (["lovelaceada_11_4001_lab.pl"], layouts.GRADESCOPE, "supplies the ids", {"ada@example.edu"}),
        (["lovelaceada_11_text.html"], layouts.CANVAS, "only text or a link", {"alove"}),
        (["anon_Xy1zW_4001_lab.pl"], layouts.CANVAS, "anonymous", {"alove", "ndeon"}),
        (["Team 3_501_assignsubmission_file/lab.pl"], layouts.MOODLE_WORKSHEET, "a group's work", set()),
        (["Default group_assignsubmission_file/lab.pl"], layouts.MOODLE_GERMAN, "a group's work", set()),
        (["Ada King_501_assignsubmission_file/lab.pl"], layouts.MOODLE_GRADES, "Nobody", {"ada@example.edu"}),
        (["Noé D'Éon_502_assignsubmission_file/lab.pl"], layouts.GRADESCOPE, "is staff", {"noe@example.edu"}),
        (["Al Li_1_assignsubmission_file/lab.pl"], "Name,Username\nAl Li,a\nAl Li,b", "Several people", {"a", "b"}),
        ([f"Al Li_{n}_assignsubmission_file/lab.pl" for n in (1, 2)], "Name,Username\nAl Li,a", "Several", {"a"}),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_is_not_certain_is_listed_and_its_owner_is_not_called_missing(names, roster, cause, unsettled):
    matches, skipped, doubted = matched(names, roster)
    assert (matches, doubted) == ([], unsettled)
    assert [cause in why for why in skipped.values()] == [True] * len(names)


def test_one_students_bad_file_and_a_stray_file_cost_nobody_else():
    matches, skipped, _ = matched({"a_11_4001_lab.pl": CODE, "b_12_4002_lab.zip": "broken", "notes.pl": CODE})
    assert matches == [("11", "lab.pl")]
    assert "broken zip" in skipped["b (12)"] and "whose it is" in skipped["notes.pl"]


@pytest.mark.parametrize(
    ("data", "cause"), [(zipped({"lab.pl": CODE}), "not named as by"), (zipped({"a_1_400_a": CODE})[:40], "cut short")]
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_archive("all.zip", data, ["lab.pl"])


def test_one_students_folder_is_not_taken_for_a_class(tmp_path):
    assert not is_archive(lay_out(tmp_path / "own", {"lab_1_2026_final.pl": CODE}))
    assert is_archive(lay_out(tmp_path / "class", {"a_11_4001_lab.pl": CODE, "b_12_4002_lab.pl": CODE}))


def test_feedback_names_stay_in_their_folder_and_apart():
    names = FeedbackNames()
    assert [names.of(each) for each in ("../a", "Ada", "ada", "")] == [
        "-a.html",
        "Ada.html",
        "ada~2.html",
        "student.html",
    ]


def test_check_gives_a_gradebook_and_feedback_files_and_lists_the_rest(homework, grader):
    files = {"lovelaceada_11_4001_paths.py": RIGHT, "déonnoé_LATE_12_4002_paths-1.py": DEEP, "who_13_4003_a.py": RIGHT}
    roster = layouts.CANVAS + '"Moss, Di",14,00419,dmoss,Sec 2,,\n"Ng, Ed",15,00420,eng,Sec 2,,\n'
    lay_out(homework, {"all.zip": zipped(files | {"nged_15_link.html": "<a>"}), "roster.csv": roster})
    options = "--roster", "roster.csv", "--gradebook", "out/grades.csv", "--feedback", "out/pages"
    result = grader("check", "paths", "all.zip", *options, "--format", "canvas", "--column", "Lab (77)")
    assert (homework / "out/grades.csv").read_text("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab (77)",
        "    Points Possible,,,,,10",
        '"Lovelace, Ada",11,00417,alove,Sec 1,10',
        '"D\'Éon, Noé",12,00418,ndeon,Sec 1 and Sec 2,2',
    ]
    pages = {
        each.name: BeautifulSoup(each.read_text(), "html.parser").text for each in (homework / "out/pages").iterdir()
    }
    assert {name: "frontier.pop()" in text for name, text in pages.items()} == {"alove.html": False, "ndeon.html": True}
    for line in (
        "who (13): not graded. Nobody",
        "(ndeon): 0.5 / 2.5, late",
        "2 graded, 1 pending, 1 missing",
        "No late penalty",
    ):
        assert line in result.stderr
    assert result.exit_code == 2


def test_check_grades_the_last_attempt_with_no_roster(homework, grader):
    attempts = {"20-00-00": RIGHT, "21-00-00": DEEP}
    files = {f"Lab_alove_attempt_2026-09-30-{time}_paths.py": source for time, source in attempts.items()}
    lay_out(homework, {"all.zip": zipped(files)}), lay_out(homework / "unpacked", files)
    plain = grader("check", "paths", "all.zip", "unpacked", "--json")
    assert [json.loads(line)["score"] for line in plain.stdout.splitlines()] == [0.5, 0.5]
    assert grader("check", "paths", "all.zip", "--gradebook", "grades.xlsx").exit_code == 1
    assert list(openpyxl.load_workbook("grades.xlsx").active.values)[1] == ("alove", None, None, None, 0.5, 20)
    for options, cause in [(("all.zip",), "would overwrite"), (("a.csv", "--format", "canvas"), "Add --roster")]:
        refused = grader("check", "paths", "all.zip", "--gradebook", *options)
        assert refused.exit_code == 2 and cause in refused.stderr


def points_from_check(homework, grader, files, roster, *options):
    lay_out(homework, {"all.tgz": tarred({name: text.encode() for name, text in files.items()}), "roster.csv": roster})
    result = grader("check", "paths", "all.tgz", "--roster", "roster.csv", "--gradebook", "grades.csv", *options)
    return [line.split(",")[-2] for line in (homework / "grades.csv").read_text().splitlines()[1:]], result.exit_code


@pytest.mark.parametrize(
    ("options", "result"),
    [
        ((), (["pending", "pending"], 2)),
        (("--waive-late",), (["2.5", "pending"], 2)),
        (("--days-late", "team_7=2", "--assign", "11=alove,ndeon"), (["2", "2"], 0)),
    ],
)
def test_check_leaves_pending_a_late_groups_work_until_it_is_told(homework, grader, options, result):
    files = {"team_7_LATE_11_4001_paths.py": RIGHT}
    assert points_from_check(homework, grader, files, layouts.CANVAS, "--late-penalty", 10, *options) == result


def test_check_takes_times_from_the_worksheet_and_grades_no_draft(homework, grader):
    files = {f"{name}_assignsubmission_file/paths.py": RIGHT for name in ("Al Li_1", "Bo Ng_2")}
    time = "Montag, 2. März 2026, 19:15"
    sheet = worksheet((1, "Al Li", "Abgegeben - 2 Tage zu spät", time), (2, "Bo Ng", "Entwurf (nicht abgegeben)", time))
    options = "--late-penalty", 10, "--due", "2026-02-28 12:00"
    assert points_from_check(homework, grader, files, sheet, *options) == (["1.75", ""], 0)
