"""Importing rosters, and the commands that outside scripts rely on."""

import csv
import io
import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from grader.lms.rosters import read_roster
from grader.model.errors import BadInput
from grader.service.accounts import password_reset
from grader.service.audit import read_log
from grader.service.courses import members, roster_import
from grader.service.courses.courses import create_course, find_enrolment
from grader.service.courses.roster_import import import_roster, list_roster
from grader.service.errors import Conflict, Forbidden, NotFound
from grader.service.gradebook.class_table import TableFilter, gradebook_table
from grader.service.gradebook.exports import export_grades
from tests.fixtures import layouts
from tests.fixtures.campus import HALF_RIGHT, grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.importing import api_client
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import words


def load(service, text, course="logic", **options):
    return import_roster(service, course, read_roster(text.encode()), **options)


def listed(service, course="logic"):
    return [(each.person.login, each.person.name, each.student_id, each.role) for each in list_roster(service, course)]


def enrolment(week, person):
    with week.service.read() as session:
        return find_enrolment(session, "logic", person.id)


@on_both_databases
def test_one_class_from_every_system_in_turn_is_never_duplicated(service):
    create_course(service, "logic", "Logic", "UTC")
    assert str(load(service, layouts.CANVAS)) == "2 added, 0 updated, 0 dropped, 0 unchanged"
    assert [each[0] for each in listed(service)] == ["alove", "ndeon"]
    for layout in ("BLACKBOARD", "MOODLE_GRADES", "BRIGHTSPACE", "GRADESCOPE", "MOODLE_WORKSHEET", "CANVAS"):
        assert not load(service, getattr(layouts, layout)).added
    assert listed(service) == [
        ("ada@example.edu", "Ada Lovelace", "00417", "student"),
        ("noe@example.edu", "Noé D'Éon", "00418", "ta"),
    ]
    assert b'"Lovelace, Ada",11,00417,alove,Sec 1' in export_grades(service, "logic", "canvas")


@on_both_databases
def test_a_preview_says_what_the_import_does_and_changes_nothing(service, week):
    roster = "Name,Email,Role,SID\nAda King,ADA@example.edu,,007\nCy Warren,cy@example.edu,ta,\n,tom@example.edu,,"
    before = listed(service), len(read_log(service, week.course.id, "", 1).entries)
    preview = load(service, roster, preview=True)
    assert (listed(service), len(read_log(service, week.course.id, "", 1).entries)) == before
    assert [each.detail for each in preview.updated] == ["student id 007; name Ada Lovelace → Ada King"]
    assert [each.login for each in preview.added + preview.absent] == ["cy@example.edu", "bob@example.edu"]
    assert load(service, roster) == preview
    assert str(load(service, roster.replace("007", "7"))) == "0 added, 0 updated, 0 dropped, 3 unchanged"
    assert ("ada@example.edu", "Ada King", "007", "student") in listed(service)


def test_a_dropped_students_work_is_kept_for_their_return(service, week):
    week.upload(week.bob)
    grade_queued(service)
    assert [each.login for each in load(service, "Email\nada@example.edu", drop_absent=True).dropped] == [
        week.bob.login
    ]
    assert [each[3] for each in listed(service)] == ["student", "instructor", "ta"]
    assert b"bob@" not in export_grades(service, "logic") and week.grade(week.bob).points == 2
    with pytest.raises(NotFound):
        week.upload(week.bob)
    load(service, "Email,Status\nbob@example.edu,Enrolled\nada@example.edu,Withdrawn")
    assert export_grades(service, "logic").splitlines()[1:] == [b"bob@example.edu,Bob Kowalski,,,2,100"]


@pytest.mark.parametrize(
    "roster", ["Email\ncy@example.edu", "Email,Status\nada@example.edu,inactive\nbob@example.edu,inactive"]
)
@pytest.mark.parametrize("way", ["command", "api", "site"])
def test_a_roster_that_drops_most_of_the_class_waits_for_a_yes(service, week, site, command, tmp_path, roster, way):
    week.enrol("Cy Warren")
    (tmp_path / "r.csv").write_text(roster)

    def send(*flags):
        sent = {"file": (io.BytesIO(roster.encode()), "r.csv")}
        if way == "command":
            flags = [f"--{flag.replace('_', '-')}" for flag in flags]
            return command("roster", "import", "logic", tmp_path / "r.csv", *flags).output
        fields = dict.fromkeys(flags, "true")
        if way == "api":
            api = api_client(site, service, week.ines)
            return api.post("/api/v1/courses/logic/roster", query_string=fields, data=sent).text
        ines = site.client(week.ines)
        address = ines.post("/courses/logic/people/import", data=sent).location
        answer = Form.on(ines, address, "button.primary").send(fields)
        assert ("drop_most" in answer.text) == ("drop_most" not in flags)
        return answer.text

    flags = [] if "Status" in roster else ["drop_absent"]
    assert "would drop 2 of 3 students" in send(*flags) and len(listed(service)) == 5
    send(*flags, "drop_most")
    assert len(listed(service)) == 3


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Ada Lovelace,ada@example.edu,,2", "Row 3: its ids belong to both ada@example.edu and bob@example.edu"),
        ("Di Moss,di@example.edu,,1", "Row 3: Di Moss has the id of Ada Lovelace"),
        ("Tom Okafor,,tokafor,", "Row 3: Tom Okafor may be tom@example.edu"),
    ],
)
def test_a_row_that_could_be_someone_else_changes_nothing(service, week, row, cause):
    load(service, "Email,SID\nada@example.edu,1\nbob@example.edu,2")
    before = listed(service)
    with pytest.raises(BadInput, match=cause):
        load(service, f"Name,Email,Username,SID\nCy Warren,cy@example.edu,,\n{row}")
    assert listed(service) == before


def test_roles_are_per_course_and_another_courses_people_are_not_renamed(service, week):
    create_course(service, "ai", "AI", "UTC")
    load(service, "Name,Email,Role\nAda Lovelace,ada@example.edu,instructor", "ai")
    load(service, "Name,Email\nSomeone Else,ada@example.edu", actor_id=week.ines.id)
    assert listed(service)[0] == ("ada@example.edu", "Ada Lovelace", None, "student")
    assert listed(service, "ai") == [("ada@example.edu", "Ada Lovelace", None, "instructor")]
    with pytest.raises(Conflict, match="outside your courses"):
        members.edit_member(service, enrolment(week, week.ines), week.ada.id, {"email": "mine@example.edu"})


def test_someone_whom_two_courses_know_by_different_logins_keeps_both(service, week):
    create_course(service, "ai", "AI", "UTC")
    load(service, layouts.CANVAS, "ai")
    load(service, layouts.BRIGHTSPACE, "ai")
    assert [each[0] for each in listed(service, "ai")] == ["alove", "noe@example.edu"]
    assert load(service, layouts.BRIGHTSPACE, "ai").unchanged == 2


def test_a_corrected_address_ends_the_links_that_went_to_the_old_one(service, week):
    load(service, "Email,SID\nada@example.edu,1")
    tokens = [
        password_reset.link_for_login(service, each.login).url.partition("=")[2]
        for each in (week.ada, week.bob, week.tom)
    ]
    load(service, "Name,Email,SID\nAda Lovelace,al@example.edu,1")
    members.edit_member(service, enrolment(week, week.ines), week.bob.id, {"email": "bk@example.edu"})
    for token in tokens[:2]:
        with pytest.raises(NotFound):
            password_reset.link_holder(service, token)
    assert password_reset.link_holder(service, tokens[2]).id == week.tom.id


def test_an_instructor_cannot_end_their_own_role(service, week):
    with pytest.raises(Conflict, match="Row 2: this would end your own role"):
        load(service, "Email,Role\nines@example.edu,ta", actor_id=week.ines.id)
    with pytest.raises(Conflict, match="your own role"):
        members.set_dropped(service, enrolment(week, week.ines), week.ines.id, True)


def test_two_instructors_cannot_drop_each_other(service, week):
    uma = week.enrol("Uma Berg", "instructor")
    both_let_in = enrolment(week, week.ines), enrolment(week, uma)
    members.set_dropped(service, both_let_in[0], uma.id, True)
    for attempt in (
        lambda: members.set_dropped(service, both_let_in[1], week.ines.id, True),
        lambda: members.edit_member(service, both_let_in[1], week.ines.id, {"role": "ta"}),
        lambda: load(service, "Email,Status\nines@example.edu,Dropped", actor_id=uma.id),
    ):
        with pytest.raises(Forbidden, match="no longer an instructor"):
            attempt()
    assert enrolment(week, week.ines).role == "instructor"


@pytest.mark.parametrize("service", ["postgresql"], indirect=True)
def test_two_courses_import_the_same_new_logins_at_once(service, monkeypatch):
    together, add = threading.Barrier(2), roster_import._add

    def add_when_both_have_looked(*arguments):
        with suppress(threading.BrokenBarrierError):
            together.wait(0.3)
        return add(*arguments)

    monkeypatch.setattr(roster_import, "_add", add_when_both_have_looked)
    rosters = {"logic": "Email\na@example.edu\nb@example.edu", "ai": "Email\nb@example.edu\na@example.edu"}
    for course in rosters:
        create_course(service, course, course, "UTC")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda course: load(service, rosters[course], course), rosters))
    logic, ai = ([each.person_id for each in list_roster(service, course)] for course in rosters)
    assert logic == ai and len(logic) == 2


@pytest.mark.parametrize("cell", ["Teilnehmer/in5551", "Deelnemer 5551", "Deltagare5551", "参加者5551"])
def test_a_worksheets_participant_number_is_no_student_id(service, week, cell):
    load(service, "ID,Email\nABC0417,ada@example.edu")
    worksheet = f"ID,Vollständiger Name,E-Mail-Adresse,Status\n{cell},Ada Lovelace,ada@example.edu,Keine Abgabe"
    assert (load(service, worksheet).updated, listed(service)[0][2]) == ([], "ABC0417")
    assert read_roster(worksheet.encode())[0].participant == "5551"


def test_a_corrected_name_outlasts_rosters_and_any_other_change_of_name_is_shown(service, week):
    members.edit_member(service, enrolment(week, week.ines), week.ada.id, {"name": "Ada King"})
    week.enrol("Ines Duarte", "instructor", create_course(service, "spring", "Spring", "UTC"))
    roster = "Name,Email\nAda Lovelace,ada@example.edu\nRob Kowalski,bob@example.edu"

    first, again = (load(service, roster, "spring", actor_id=week.ines.id) for _ in range(2))

    assert [each.detail for each in first.updated] == ["name Bob Kowalski → Rob Kowalski"]
    assert [each.detail for each in first.kept_names] == ["the file has Ada Lovelace, but it was corrected here"]
    assert (again.updated, again.kept_names, listed(service)[0][1]) == ([], first.kept_names, "Ada King")


@pytest.mark.parametrize(
    ("typed", "is_first"),
    [("Ada Byron", True), ("Ada de Witt", True), ("Augusta Byron", True), ("Byron, Ada", True), ("A Lovelace", False)],
)
def test_a_corrected_surname_takes_its_place_in_the_order(service, week, typed, is_first):
    load(service, "First name,Last name,Email\nAda,Lovelace,ada@example.edu")
    members.edit_member(service, enrolment(week, week.ines), week.ada.id, {"name": typed})
    assert (gradebook_table(service, week.course, TableFilter()).rows[0].id == week.ada.id) == is_first


@pytest.mark.parametrize("encoding", ["cp1250", "utf-8", "utf-8-sig", "utf-16"])
def test_the_preview_and_the_command_say_when_a_file_is_not_unicode(week, site, run, tmp_path, encoding):
    data = "Name,Email\nZoë Ott,zo@example.edu\nŁukasz Nowak,ln@example.edu".encode(encoding)
    (file := tmp_path / "roster.csv").write_bytes(data)
    sent = {"file": (io.BytesIO(data), "roster.csv")}
    preview = site.client(week.ines).post("/courses/logic/people/import", data=sent, follow_redirects=True)
    for text in (words(preview), run("roster", "import", "logic", file).stderr.replace("`", "")):
        assert ("not in Unicode" in text, "gives £ukasz Nowak, Zoë Ott" in text) == (encoding == "cp1250",) * 2


@pytest.fixture
def run(service, grader, monkeypatch):
    """A command on the test's own service."""
    monkeypatch.setattr("grader.wiring.assembly.open_service", lambda **_: service)
    return grader


def test_the_contracts_commands_need_only_a_data_folder(grader, tmp_path, monkeypatch):
    monkeypatch.setenv("GRADER_DATA", str(tmp_path / "data"))
    monkeypatch.setattr("grader.wiring.assembly.configure_logs", lambda _: None)
    (roster := tmp_path / "roster.csv").write_text(
        'Name,Email,Role\n"Öz, Zoë",Zoe@example.edu,student\nAl Li,al@example.edu,instructor\n', "utf-8"
    )
    create = "course", "create", "cs1", "--title", "CS 1", "--timezone"
    assert [grader(*create, zone).exit_code for zone in ("Mars/Olympus", "Europe/Berlin", "UTC")] == [2, 0, 2]
    calls = [("cs1", roster), ("cs1", roster), ("cs2", roster), ("cs1", tmp_path / "none"), ("cs1", sys.executable)]
    assert [grader("roster", "import", *call).exit_code for call in calls] == [0, 0, 2, 2, 2]
    assert json.loads(grader("roster", "list", "cs1", "--json").stdout) == [
        {"login": "al@example.edu", "name": "Al Li", "student_id": None, "role": "instructor"},
        {"login": "zoe@example.edu", "name": "Zoë Öz", "student_id": None, "role": "student"},
    ]
    exported = grader("grades", "export", "cs1", "--format", "csv").stdout
    assert [row["login"] for row in csv.DictReader(exported.splitlines())] == ["zoe@example.edu"]
    grader("grades", "export", "cs1", "--folder", tmp_path)
    assert (tmp_path / "cs1-grades.csv").read_bytes().startswith(b"\xef\xbb\xbflogin,")


def test_a_term_from_the_terminal(service, week, run):
    def points():
        return [row["tiny"] for row in csv.DictReader(run("grades", "export", "logic").stdout.splitlines())]

    week.upload(week.ada, HALF_RIGHT)
    assert points() == ["pending", ""]
    grade_queued(service)
    late = "policy", "set", "logic", "tiny", "--due", "30 Sep 2026 8pm", "--late-penalty", "25%"
    assert ("Add --may-lower" in run(*late).stderr, points()) == (True, ["1", ""])
    assert "due             2026-09-30 20:00\n" in run(*late, "--may-lower").stdout
    run("policy", "grant", "logic", "tiny", "bob@example.edu", "--excused", "--reason", "Ill")
    assert points() == ["0.75", "excused"]
    assert "1 grade rose" in run("policy", "grace-days", "logic", 2).stdout
    run("course", "copy", "logic", "spring", "--title", "Spring", "--first-due", "2027-03-01")
    assert "2027-03-01 20:00" in run("policy", "set", "spring", "tiny").stdout
    links = list(csv.DictReader(run("roster", "invite", "spring").stdout.splitlines()))
    assert [(each["login"], "/join?token=" in each["link"]) for each in links] == [("ines@example.edu", True)]
