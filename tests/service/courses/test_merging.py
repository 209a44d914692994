"""Finding and merging members who have two accounts."""

import pytest
from sqlalchemy import func, select

from grader.course.policy import Extension
from grader.service.accounts import api_tokens, identities
from grader.service.courses import doubles, merging, moving_work, partners
from grader.service.courses.courses import create_course
from grader.service.courses.roster_import import list_roster
from grader.service.errors import Conflict
from grader.service.gradebook.extensions import grant
from grader.service.gradebook.losses import LowersGrades
from grader.service.gradebook.overrides import set_override
from grader.service.submissions.uploads import take_upload
from grader.storage.base import Base
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.people import Person
from tests.fixtures.campus import HALF_RIGHT, RIGHT, WRONG, grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.planted import Planted
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import words

DOUBLES = "/courses/logic/people/doubles"
CLAIM = identities.Claim("lti:canvas", "Canvas", "u1", "Ada Lovelace", None, False)


def member(week, person):
    return next(each for each in list_roster(week.service, "logic") if each.person_id == person.id)


@pytest.fixture
def twin(week):
    """Ada again, as a platform that sent no address made her."""
    with week.service.write() as session:
        person = Person(login="canvas-1", name="Ada Lovelace", created_at=week.service.now())
        session.add(Enrolment(course_id=week.course.id, person=person, role="student", student_id="417"))
        session.flush()
        identities.attach(session, week.service.now(), CLAIM, person)
        session.scalars(select(Enrolment).filter_by(person_id=week.ada.id)).one().student_id = "00417"
    return person


def merge(week, kept, other, service=None):
    return merging.merge(service or week.service, week.course.id, [(kept.login, other.login)], actor_id=week.ines.id)


def test_every_table_that_a_person_can_be_in_only_once_has_a_rule_and_none_is_overlooked(service):
    moved = [column for column, _ in moving_work.person_columns(1)]
    naming = {
        name
        for name, table in Base.metadata.tables.items()
        for key in table.foreign_keys
        if key.references(Person.__table__)
    }
    assert {column.table.name for column in moved if column.primary_key} == moving_work.CLASHES.keys()
    assert naming - {column.table.name for column in moved} == {
        *moving_work.NOT_MOVED, "identities", "password_links", "tokens",
    }  # fmt: skip


@on_both_databases
def test_a_merge_keeps_the_work_grants_partner_and_sign_on_of_both(service, week, twin, site):
    week.rule(partners=True)
    partners.pair(service, week.assignment, (twin.login, week.bob.login), week.tom.id)
    partners.seek(service, week.assignment, week.ada.id, True)
    uploads = [week.upload(*each).id for each in ((week.ada, WRONG), (twin, HALF_RIGHT), (week.bob, RIGHT))]
    grade_queued(service)
    grant(service, week.assignment, week.ada.id, Extension(days=2), "Ill")
    grant(service, week.assignment, twin.id, Extension(days=1, attempts=3), "Travel")
    token, old_session, uploading = api_tokens.create_token(service, twin.login), site.client(twin), member(week, twin)

    merge(week, week.ada, twin, service.confirming(None))

    grade = week.grade(week.ada)
    assert ([each.id for each in grade.work.attempts], grade.points) == (uploads, 2)
    assert grade.work.extension == Extension(days=2, attempts=3)
    assert [each.id for each in week.grade(week.bob).work.attempts] == uploads[1:]
    assert partners.pairing_state(service, week.assignment, week.bob.id).partner.id == week.ada.id
    assert identities.sign_on(service, CLAIM).id == api_tokens.token_holder(service, token).id == week.ada.id
    assert (old_session.get("/account").status_code, doubles.list_doubles(service, week.course.id)) == (302, [])
    with pytest.raises(Conflict, match="merged at this very moment"):
        take_upload(service, uploading, week.assignment, [("tiny.pl", RIGHT + b"% more")])


def test_no_row_of_a_busy_course_is_lost_or_left_behind(copy_of):
    planted = copy_of(Planted, "sqlite")
    service, bob, ada = planted.service, planted.members["bob"], planted.members["ada"]

    def counts():
        with service.read() as session:
            columns = [column for column, _ in moving_work.person_columns(planted.course.id)]
            return [
                [session.scalar(select(func.count()).where(column == person)) for column in columns]
                for person in (bob.person_id, new.person_id, ada.person_id)
            ]

    with service.write() as session:
        person = Person(login="bob2", name="Bob", created_at=service.now())
        session.add(new := Enrolment(course_id=planted.course.id, person=person, role="student"))
    bobs, nothing, adas = counts()
    merging.merge(service, planted.course.id, [("bob2", bob.person.login)])
    assert (counts(), sum(map(bool, bobs)) >= 5) == ([nothing, bobs, adas], True)
    service.database.close()


def test_accounts_that_were_each_others_partner_count_their_upload_once(service, week, twin):
    week.rule(partners=True)
    partners.pair(service, week.assignment, (twin.login, week.ada.login), week.tom.id)
    upload = week.upload(twin)
    merge(week, week.ada, twin)
    assert [each.id for each in week.grade(week.ada).work.attempts] == [upload.id]
    assert partners.pairing_state(service, week.assignment, week.ada.id).partner is None


def test_what_only_staff_can_decide_stops_a_merge(service, week, twin):
    cy = week.enrol("Cy Warren")
    week.rule(partners=True)
    for pair in ((twin, week.bob), (week.ada, cy)):
        partners.pair(service, week.assignment, tuple(each.login for each in pair), week.tom.id)
    with pytest.raises(Conflict, match="In Tiny, each account has a partner"):
        merge(week, week.ada, twin)
    partners.split(service, week.assignment, cy.id, week.tom.id)
    for person, points in ((week.ada, "1"), (twin, "2")):
        set_override(service, member(week, week.tom), week.assignment, person.id, points, "By hand")
    with pytest.raises(Conflict, match=r"an override \(1 and 2\)"):
        merge(week, week.ada, twin)
    with pytest.raises(Conflict, match="different roles"):
        merge(week, week.tom, twin)
    assert [(each.is_certain, week.grade(twin).points) for each in doubles.list_doubles(service, week.course.id)] == [
        (False, 2)
    ]


@pytest.mark.parametrize("keeps_better", [True, False])
def test_a_merge_that_lowers_either_accounts_grade_must_be_confirmed(service, week, twin, keeps_better):
    week.rule(counts="last")
    week.upload(week.ada)
    week.upload(twin, HALF_RIGHT)
    grade_queued(service)
    with pytest.raises(LowersGrades, match="Ada Lovelace in Tiny, from 2 of 2 to 1 of 2"):
        merge(week, *((week.ada, twin) if keeps_better else (twin, week.ada)), service.confirming(None))


@pytest.mark.parametrize("place", ["course", "site"])
def test_a_merge_gives_no_way_into_an_account_that_matters_elsewhere(service, week, twin, place):
    if place == "course":
        week.enrol("Ada Lovelace", "instructor", create_course(service, "ai", "AI", "UTC"))
    token = api_tokens.create_token(service, twin.login)
    with service.write() as session:
        session.get(Person, week.ada.id).site_role = "admin" if place == "site" else None
        session.get(Person, week.ada.id).email = None
        own = session.get(Person, twin.id)
        own.password_hash, own.email = "the instructor's own", "ines@home.example"

    merge(week, week.ada, twin)

    ada = member(week, week.ada).person
    assert (ada.password_hash, ada.email) == (None, None)
    assert (identities.sign_on(service, CLAIM), api_tokens.token_holder(service, token)) == (None, None)


def test_an_account_that_is_merged_away_keeps_all_that_it_has_in_other_courses(service, week, twin):
    week.enrol("Ada Lovelace", "instructor", create_course(service, "ai", "AI", "UTC"))
    token = api_tokens.create_token(service, week.ada.login)
    [double] = doubles.list_doubles(service, week.course.id, actor_id=week.ines.id)
    assert double.merge.kept.person_id == twin.id  # the only one that she can sign in to

    assert "stays for its other courses" in merge(week, twin, week.ada)[0]

    assert [(each.person_id, each.role) for each in list_roster(service, "ai")] == [(week.ada.id, "instructor")]
    assert (api_tokens.token_holder(service, token).login, member(week, twin).person.email) == (week.ada.login, None)


def test_the_site_offers_doubles_and_merges_them(week, twin, site):
    ines = site.client(week.ines)
    assert "seem to have two accounts" in words(ines.get("/courses/logic/people"))
    assert "ada@example.edu canvas-1 the same student id and name" in words(ines.get(DOUBLES))
    by_hand = Form.on(ines, f"/courses/logic/people/{week.ada.id}", "[name=other]")
    assert "canvas-1 is closed" in words(by_hand.send(other="Canvas-1"))
    assert "different roles" in words(by_hand.send(other=week.tom.login))
    assert by_hand.send(other="nobody").status_code == 400

    assert Form.on(ines, DOUBLES, "[name=keep]").send().status_code == 303

    assert "No two accounts look alike" in words(ines.get(DOUBLES))
    assert "Merged canvas-1 into Ada Lovelace" in words(ines.get("/courses/logic/audit"))


@pytest.mark.parametrize("way", ["api", "merge", "doubles"])
def test_the_api_and_the_commands_merge(service, week, twin, site, grader, monkeypatch, way):
    monkeypatch.setattr("grader.wiring.assembly.open_service", lambda **_: service)
    pair = {"keep": week.ada.login, "other": twin.login}
    if way == "api":
        api, headers = site.client(), {"Authorization": f"Bearer {api_tokens.create_token(service, week.ines.login)}"}
        assert pair.items() <= api.get("/api/v1/courses/logic/doubles", headers=headers).json["items"][0].items()
        assert api.post("/api/v1/courses/logic/merges", json=pair, headers=headers).status_code == 200
    elif way == "merge":
        assert "Nothing was changed" in grader("roster", "merge", "logic", *pair.values(), "--preview").stdout
        assert grader("roster", "merge", "logic", *pair.values()).exit_code == 0
    else:
        assert "Pairs merged: 1." in grader("roster", "doubles", "logic", "--merge").stdout
    assert [each.person.login for each in list_roster(service, "logic") if each.student_id] == [week.ada.login]
