from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from grader.course.policy import Extension, Policy
from grader.lms.rosters import read_roster
from grader.service.courses import partners
from grader.service.courses.roster_import import import_roster
from grader.service.errors import Conflict, NotFound
from grader.service.gradebook import extensions, policies
from grader.service.submissions.results import read_result
from tests.fixtures.campus import RIGHT, TINY, grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import words
from tests.fixtures.uploading import upload_as


def pair(week, one, other):
    partners.invite(week.service, week.assignment, one, other.login)
    for invited, inviter in ((other, one), (one, other)):
        [offer] = partners.pairing_state(week.service, week.assignment, invited.id).invited_by
        if partners.accept(week.service, week.assignment, invited, inviter.id, offer.fewer_attempts):
            return


def partner(week, person):
    found = partners.pairing_state(week.service, week.assignment, person.id).partner
    return found and found.id


def attempts(week, person):
    return [each.id for each in week.grade(person).work.attempts]


def days_left(week, *people):
    return [week.book(each).grace_days_left(each.id) for each in people]


@on_both_databases
def test_either_submits_both_see_it_and_each_pays_the_grace_days(service, week):
    week.rule(grace=3, partners=True)
    import_roster(service, "logic", read_roster(b"Email,Section\nada@example.edu,A\nbob@example.edu,B"))
    partners.invite(service, week.assignment, week.ada, " Bob@example.edu")
    assert partner(week, week.ada) is None
    partners.accept(service, week.assignment, week.bob, week.ada.id)
    service.now.advance(days=2)
    submission = week.upload(week.bob)
    grade_queued(service)
    assert read_result(service, week.ada.id, submission.id).report.score == 1
    assert [week.grade(each).points for each in (week.ada, week.bob)] == [2, 2]
    assert days_left(week, week.ada, week.bob) == [1, 1]
    with pytest.raises(NotFound):
        read_result(service, week.enrol("Cy Warren").id, submission.id)


def test_partners_do_not_pool_their_grace_days(service, week):
    week.rule(grace=1, partners=True)
    other = publish_uncompiled(service, "logic", "other", TINY)
    policies.set_policy(service, other, Policy(due=week.due, late_penalty=10))
    pair(week, week.ada, week.bob)
    service.now.advance(days=2)
    upload_as(service, week.bob.id, "logic", "other", [("tiny.pl", RIGHT)])
    week.upload(week.ada)
    grade_queued(service)
    assert [week.grade(each).points for each in (week.ada, week.bob)] == [1.8, 1.6]


def test_invitations(service, week):
    cy = week.enrol("Cy Warren")
    with pytest.raises(Conflict, match="done alone"):
        pair(week, week.ada, week.bob)
    week.rule(partners=True, closes=week.due)
    for login, cause in [("ada@example.edu", "two different"), ("tom@example.edu", "No student")]:
        with pytest.raises((Conflict, NotFound), match=cause):
            partners.invite(service, week.assignment, week.ada, login)
    partners.invite(service, week.assignment, week.ada, week.bob.login)
    partners.cancel_invitation(service, week.assignment, week.bob.id, week.ada.id)
    with pytest.raises(Conflict, match="no longer stands"):
        partners.accept(service, week.assignment, week.bob, week.ada.id)
    partners.invite(service, week.assignment, cy, week.bob.login)
    assert not partners.invite(service, week.assignment, week.ada, week.bob.login)
    assert partners.invite(service, week.assignment, week.bob, week.ada.login)
    assert partners.pairing_state(service, week.assignment, cy.id).invited is None
    with pytest.raises(Conflict, match="already has a partner"):
        partners.invite(service, week.assignment, cy, week.bob.login)
    service.now.advance(days=1)
    with pytest.raises(Conflict, match="only staff"):
        partners.invite(service, week.assignment, cy, week.enrol("Di Moss").login)


def test_a_pair_has_one_students_attempts_and_cool_down(service, week):
    week.rule(partners=True, max_attempts=3, cooldown=timedelta(minutes=5))
    week.upload(week.ada), week.upload(week.bob)
    pair(week, week.ada, week.bob)
    with pytest.raises(Conflict, match="cool-down"):
        week.upload(week.ada)
    service.now.advance(minutes=5)
    week.upload(week.ada)
    service.now.advance(minutes=5)
    extensions.grant(service, week.assignment, week.bob.id, Extension(attempts=5), "Ill")
    with pytest.raises(Conflict, match="Your pair has no attempts left"):
        week.upload(week.bob)


def test_two_who_have_used_more_than_one_students_attempts_cannot_pair(week):
    week.rule(partners=True, max_attempts=1)
    week.upload(week.ada), week.upload(week.bob)
    with pytest.raises(Conflict, match="more attempts than one student may"):
        partners.pair(week.service, week.assignment, ("Lovelace", "bob"), week.tom.id)


def test_a_pair_that_forms_after_a_late_upload_shares_it_only_if_staff_say_so(service, week):
    week.rule(grace=2, partners=True)
    service.now.advance(days=1)
    late = week.upload(week.ada)
    pair(week, week.ada, week.bob)
    assert (week.grade(week.bob).status, days_left(week, week.ada, week.bob)) == ("missing", [1, 2])
    with pytest.raises(NotFound):
        read_result(service, week.bob.id, late.id)
    partners.pair(service, week.assignment, (week.ada.login, week.bob.login), week.tom.id, share_earlier=True)
    assert (attempts(week, week.bob), days_left(week, week.ada, week.bob)) == ([late.id], [1, 1])


def test_after_a_split_both_keep_the_joint_uploads_and_a_new_partner_gets_none(service, week):
    week.rule(partners=True, max_attempts=3)
    cy = week.enrol("Cy Warren")
    pair(week, week.ada, week.bob)
    joint = week.upload(week.ada).id
    partners.split(service, week.assignment, week.bob.id, week.bob.id)
    alone = week.upload(week.ada).id
    partners.pair(service, week.assignment, (week.bob.login, cy.login), week.tom.id)
    new = [week.upload(cy).id, week.upload(cy).id]
    assert [attempts(week, each) for each in (week.ada, week.bob, cy)] == [[joint, alone], [joint, *new], new]
    with pytest.raises(Conflict, match="no attempts left"):
        week.upload(cy)


@on_both_databases
def test_a_student_whose_partner_drops_keeps_their_uploads_and_is_free(service, week):
    week.rule(partners=True)
    pair(week, week.ada, week.bob)
    joint = week.upload(week.bob)
    import_roster(service, "logic", read_roster(b"Email\nada@example.edu"), drop_absent=True)
    assert (partner(week, week.ada), attempts(week, week.ada)) == (None, [joint.id])
    assert read_result(service, week.ada.id, joint.id)
    week.upload(week.ada)
    assert attempts(week, week.bob) == [joint.id]


def test_an_extension_is_one_students(service, week):
    week.rule(grace=0, partners=True, closes=week.due + timedelta(days=1))
    pair(week, week.ada, week.bob)
    left_out = extensions.grant_to(service, week.assignment, [week.ada.login], Extension(days=2), "Ill").left_out
    assert [each.id for each in left_out] == [week.bob.id]
    service.now.advance(hours=12)
    with pytest.raises(Conflict, match="counts for Bob Kowalski too, and may cost them"):
        week.upload(week.ada, warned=False)
    joint = week.upload(week.ada).id
    grade_queued(service)
    assert [week.grade(each).points for each in (week.ada, week.bob)] == [2, 1.8]
    service.now.advance(days=1)
    with pytest.raises(Conflict, match="closed on"):
        week.upload(week.bob)
    with pytest.raises(Conflict, match="counts for you alone"):
        week.upload(week.ada, warned=False)
    alone = week.upload(week.ada).id
    assert [attempts(week, each) for each in (week.ada, week.bob)] == [[joint, alone], [joint]]


@on_both_databases
def test_staff_pair_all_seekers_within_sections_first(service, week):
    week.rule(partners=True)
    rows = "".join(f"{name}@example.edu,{name[0]}\n" for name in ("a1", "b1", "a2", "b2", "c1", "d1", "e1"))
    import_roster(service, "logic", read_roster(f"Email,Section\n{rows}".encode()))
    for student in (each for each in week.book().students if each.section):
        partners.seek(service, week.assignment, student.id, True)
    assert partners.pair_seekers(service, week.assignment, week.tom.id) == (3, 1)
    found = partners.pairings_of(service, week.assignment)
    assert [one.section + other.section for one, other in found.pairs][:2] == ["aa", "bb"]
    assert (len(found.seekers), found.alone) == (1, 3)


def test_a_policy_without_partners_ends_the_pairs(week):
    week.rule(partners=True)
    pair(week, week.ada, week.bob)
    week.rule(partners=False)
    week.upload(week.ada)
    assert attempts(week, week.bob) == []


@on_both_databases
def test_partners_who_upload_at_once_do_not_both_get_the_last_attempt(week):
    week.rule(partners=True, max_attempts=1)
    pair(week, week.ada, week.bob)
    with ThreadPoolExecutor(2) as pool:
        tries = [pool.submit(week.submit, each) for each in (week.ada, week.bob)]
    assert sorted(isinstance(each.exception(), Conflict) for each in tries) == [False, True]
    assert len(attempts(week, week.ada)) == 1


def test_after_a_joint_upload_a_new_partner_needs_staff(service, week):
    week.rule(partners=True)
    tiny, cy, di = week.assignment, week.enrol("Cy Warren"), week.enrol("Di Moss")
    pair(week, week.ada, cy)
    partners.split(service, tiny, cy.id, cy.id)
    pair(week, week.ada, week.bob)
    week.upload(week.ada)
    partners.split(service, tiny, week.bob.id, week.bob.id)

    for one, other in ((week.ada, cy), (week.bob, cy), (cy, week.ada), (cy, week.bob)):
        with pytest.raises(Conflict, match="with another partner, so only staff"):
            partners.invite(service, tiny, one, other.login)
    for student in (week.bob, di):
        partners.seek(service, tiny, student.id, True)
    assert partners.pair_seekers(service, tiny, week.tom.id) == (0, 2)
    pair(week, week.bob, week.ada)
    assert partner(week, week.ada) == week.bob.id


def test_nobody_loses_attempts_to_a_pair_without_being_told(service, site, week):
    week.rule(partners=True, max_attempts=3)
    tiny, page = week.assignment, "/courses/logic/assignments/tiny/"
    partners.invite(service, tiny, week.ada, week.bob.login)
    week.upload(week.ada), week.upload(week.bob)

    assert "as a pair you would have 1 attempt left, and alone you have 2" in words(site.client(week.bob).get(page))
    for unwarned in (None, 2):
        with pytest.raises(Conflict, match="would have 1 attempt left"):
            partners.accept(service, tiny, week.bob, week.ada.id, unwarned)
    with pytest.raises(Conflict, match="would have 1 attempt left"):
        partners.invite(service, tiny, week.bob, week.ada.login)
    site.client(week.bob).post(f"{page}partner/{week.ada.id}/accept", data={"attempts": "1"})
    assert partner(week, week.ada) is None, "Ada loses one too"
    assert partners.accept(service, tiny, week.ada, week.bob.id, 1)


def test_an_invitation_is_announced_until_the_pairs_own_closing_time(service, site, week):
    week.rule(partners=True, closes=service.now() + timedelta(hours=1))
    partners.invite(service, week.assignment, week.ada, week.bob.login)
    service.now.advance(hours=2)
    assert week.ada.name not in words(site.client(week.bob).get("/courses/logic/"))

    extensions.grant_to(service, week.assignment, [week.ada.login, week.bob.login], Extension(days=1), "Ill")
    assert week.ada.name in words(site.client(week.bob).get("/courses/logic/"))


def test_an_invitation_that_would_leave_no_attempt_cannot_be_accepted(service, site, week):
    week.rule(partners=True, max_attempts=1)
    week.upload(week.ada)
    partners.invite(service, week.assignment, week.ada, week.bob.login)

    page = words(site.client(week.bob).get("/courses/logic/assignments/tiny/"))
    assert "you would have no attempts left" in page and "Accept" not in page
    with pytest.raises(Conflict, match="no attempts left"):
        partners.accept(service, week.assignment, week.bob, week.ada.id, 0)
