import pytest

from grader.course.policy import Extension, Policy
from grader.service.courses.archiving import set_archived
from grader.service.courses.courses import find_enrolment
from grader.service.gradebook.extensions import grant
from grader.service.gradebook.overrides import set_override
from grader.service.gradebook.policies import release_grades, set_policy
from grader.service.lti import members
from grader.service.queue import execute
from tests.fixtures.lti_platform import ASSISTANT, INSTRUCTOR, LEARNER, LINK
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import words

PAGE = "/courses/logic/platforms/"


@pytest.fixture
def give(lti, campus):
    """Connects the courses, with Ada, Bob and a column. `give(ada=1)` overrides grades."""
    lti.platform.add("Ada Lovelace")
    lti.platform.add("Bob Kowalski")
    lti.platform.add_link(LINK)
    lti.connect()
    with campus.service.read() as session:
        tom = find_enrolment(session, "logic", campus.tom.id)

    def give(**points):
        for name, given in points.items():
            set_override(campus.service, tom, campus.assignment, getattr(campus, name).id, str(given), "By hand")

    return give


@on_both_databases
def test_the_roster_follows_what_changes_on_the_platform(lti):
    platform = lti.platform
    for name, roles in {"Ada Lovelace": LEARNER, "Cy Warren": LEARNER, "Di Fox": ASSISTANT, "Tom O": LEARNER}.items():
        platform.add(name, roles)
    platform.add("Ed Gone", status="Inactive")
    lti.connect()
    lti.work()
    before = {"ada": "student", "bob": "student", "tom": "ta", "ines": "instructor", "cy": "student", "di": "ta"}
    assert lti.roles() == before

    people, platform.people = platform.people, {}
    lti.work(hours=1)
    assert lti.roles() == before

    platform.people = {"cy": people["cy"] | {"roles": ASSISTANT}, "tom": people["tom"]}
    lti.work(hours=1)
    assert lti.roles() == {"bob": "student", "tom": "ta", "ines": "instructor", "cy": "ta"}

    platform.add("Ada Lovelace")
    platform.people["tom"]["roles"] = INSTRUCTOR
    lti.work(hours=1)
    assert (lti.roles()["ada"], lti.roles()["tom"]) == ("student", "instructor")


def test_a_roster_gives_no_account_to_an_unverified_address(lti, site, campus, login_of):
    lti.connect()
    lti.trust(False)
    lti.platform.add("Mal Other", email="tom@example.edu")
    lti.work()
    assert "For 1 of them, an account here has the same e-mail address" in words(site.client(campus.ines).get(PAGE))
    assert login_of(lti.launch("mal")) is None


@on_both_databases
def test_each_change_of_a_grade_is_sent_once_and_none_before_its_release(lti, campus, give):
    give(ada=1.5, bob=0)
    lti.work()
    assert lti.platform.scores == {}

    release_grades(campus.service, campus.assignment)
    lti.work()
    assert lti.platform.points() == {"ada": 1.5, "bob": 0}

    give(ada=2)
    grant(campus.service, campus.assignment, campus.bob.id, Extension(excused=True), "Ill")
    lti.work()
    lti.work()
    assert lti.platform.points() == {"ada": 2, "bob": None}
    assert lti.platform.calls.count("/columns/1/scores") == 4


def test_grades_are_retried_until_they_arrive(lti, site, campus, give):
    release_grades(campus.service, campus.assignment)
    lti.work()
    give(ada=1, bob=2)
    lti.platform.breaks = lambda request: True
    for _ in range(8):
        lti.work(hours=3)
    assert "retrying" in words(site.client(campus.ines).get(PAGE))

    lti.platform.breaks = lambda request: b'"ada"' in request.get_data()
    lti.work()
    lti.work()
    assert lti.platform.points() == {"bob": 2}

    give(ada=0.5)
    lti.platform.breaks = lambda request: request.path == "/members"
    lti.work(hours=1)
    assert lti.platform.points() == {"ada": 0.5, "bob": 2}
    page = words(site.client(campus.ines).get(PAGE))
    assert "up to date" in page and "The roster could not be read" in page


def test_staff_can_hurry_a_sync_forget_a_deleted_column_and_disconnect(lti, site, campus, give):
    release_grades(campus.service, campus.assignment)
    lti.work()
    client, platform = site.client(campus.ines), lti.platform
    give(ada=1)
    platform.columns.clear()
    lti.work()
    assert "answered 404" in words(client.get(PAGE))
    client.post(f"{PAGE}1/columns/1/forget")
    assert "No column" in words(client.get(PAGE))

    platform.add_link(LINK)
    client.post(f"{PAGE}1/sync")
    lti.work(seconds=0)
    assert platform.points() == {"ada": 1}

    client.post(f"{PAGE}1/disconnect")
    give(ada=2)
    lti.work()
    assert (platform.points(), "No course is connected" in words(client.get(PAGE))) == ({"ada": 1}, True)


def test_a_roster_that_crashes_the_sync_holds_up_no_grade(lti, campus, give, monkeypatch):
    release_grades(campus.service, campus.assignment)
    lti.work()
    give(ada=1)
    monkeypatch.setattr(members, "sync_roster", lambda *_: 1 / 0)
    lti.service.now.advance(hours=2)
    while job := execute.next_job(lti.service, "test"):
        execute.store_outcome(lti.service, job, execute.run_job(lti.service, job))
    assert lti.platform.points() == {"ada": 1}


def test_extra_credit_arrives_whole_and_a_students_own_deadline_holds_their_grade_back(lti, campus, give):
    service, tiny = campus.service, campus.assignment
    set_policy(service, tiny, Policy(due=service.now(), release=service.now()))
    grant(service, tiny, campus.bob.id, Extension(days=1), "Ill")
    lti.work()
    with service.read() as session:
        tom = find_enrolment(session, "logic", campus.tom.id)
    set_override(service, tom, tiny, campus.ada.id, "3", "Elegant", extra_credit=True)
    give(bob=1)
    lti.work()
    assert lti.platform.points() == {"ada": 3}
    lti.work(days=1)
    assert lti.platform.points() == {"ada": 3, "bob": 1}


def test_an_archived_course_sends_the_grades_that_wait_and_takes_in_nobody(lti, campus, give, login_of):
    release_grades(campus.service, campus.assignment)
    lti.work()
    give(ada=1.5)
    lti.platform.add("Cy Warren")

    set_archived(campus.service, campus.course, True)
    lti.work(hours=1)

    assert lti.platform.points() == {"ada": 1.5}
    assert "cy" not in lti.roles()
    assert (login_of(lti.launch("ada")), login_of(lti.launch("cy"))) == (campus.ada.login, None)
