"""Against a stand-in that behaves as Moodle's source does."""

import pytest

from grader.lms.rosters import read_roster
from grader.service.courses.roster_import import import_roster
from grader.service.gradebook.policies import release_grades
from tests.fixtures.lti_platform import INSTRUCTOR, LEARNER, LINK
from tests.fixtures.lti_products import NON_EDITING_TEACHER, Moodle
from tests.fixtures.site import words

pytestmark = pytest.mark.parametrize("lti", [Moodle], indirect=True)

PAGE = "/courses/logic/platforms/"


def load(lti, text):
    import_roster(lti.service, "logic", read_roster(text.encode()))


def roles_through(lti, user, *steps):
    """Their role after each launch and each reading of the roster."""
    seen = []
    for step in steps:
        lti.launch(user) if step == "launch" else lti.work(hours=1)
        seen.append(lti.roles()[user])
    return seen


@pytest.mark.parametrize(
    "steps",
    [("launch", "roster", "launch"), pytest.param(("roster", "launch", "roster"), marks=pytest.mark.exhaustive)],
)
def test_a_non_editing_teacher_is_never_an_instructor_and_a_role_set_here_stays(lti, site, campus, steps):
    lti.platform.add("Nat Tutor", NON_EDITING_TEACHER)
    lti.connect()
    assert roles_through(lti, "nat", *steps) == ["student"] * 3
    assert "until you give them a role: Nat Tutor." in words(site.client(campus.ines).get(PAGE))

    load(lti, "Email,Role\nnat@example.edu,ta")
    assert roles_through(lti, "nat", *steps) == ["ta"] * 3


def test_a_teacher_is_an_instructor_as_soon_as_the_roster_agrees(lti):
    lti.connect()
    lti.work()
    lti.platform.add("Uma Berg", INSTRUCTOR)
    assert "does not list you as staff, or not yet" in lti.launch("uma").page.text
    lti.work(seconds=15)
    assert lti.roles()["uma"] == "instructor"

    lti.platform.add("Uma Berg", NON_EDITING_TEACHER)
    assert roles_through(lti, "uma", "roster", "launch") == ["student"] * 2


@pytest.mark.exhaustive
def test_switching_to_a_students_role_there_costs_no_role_that_was_given_here(lti, campus):
    campus.enrol("Uma Berg", "instructor")
    lti.connect()
    lti.work()
    lti.platform.launch_roles = lambda _: LEARNER
    assert roles_through(lti, "ines", "launch", "roster") == ["instructor"] * 2


def test_without_a_roster_a_launch_makes_a_ta_at_most(lti):
    lti.platform.shares_roster = False
    lti.platform.add("Nat Tutor", NON_EDITING_TEACHER)
    lti.connect()
    assert (roles_through(lti, "nat", "launch"), lti.roles()["ines"]) == (["ta"], "instructor")


def test_an_id_number_that_people_can_edit_opens_no_account_and_makes_no_second(lti, login_of):
    load(lti, "Name,Username,ID number\nCy Warren,cwarren,417")
    lti.platform.add("Cy Warren", lis_person_sourcedid="417")
    lti.connect()
    before = lti.roles()
    lti.work()
    assert (login_of(lti.launch("cy")), lti.roles()) == (None, before)


@pytest.mark.exhaustive
def test_the_reason_for_a_refused_grade_is_shown(lti, site, campus):
    lti.platform.add("Ada Lovelace", NON_EDITING_TEACHER)
    lti.platform.add_link(LINK)
    lti.connect()
    campus.submit(campus.ada)
    release_grades(lti.service, campus.assignment)
    lti.work()
    lti.work()
    assert "answered 400: Incorrect score received" in words(site.client(campus.ines).get(PAGE))
