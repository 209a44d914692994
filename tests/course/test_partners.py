from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from grader.course.policy import Allowance, Policy
from grader.lms.rosters import read_roster
from grader.service import allowances, assignments, partners, policies, uploads
from grader.service.errors import Conflict, NotFound
from grader.service.rosters import import_roster
from grader.service.submissions import see_submission
from tests.fixtures.campus import RIGHT, TINY, grade_queued
from tests.fixtures.service import on_both_databases


def pair(term, one, other):
    partners.invite(term.service, term.assignment, one, other.login)
    partners.accept(term.service, term.assignment, other, one.id)


def partner(term, person):
    found = partners.situation_of(term.service, term.assignment, person.id).partner
    return found and found.id


def attempts(term, person):
    return [each.id for each in term.grade(person).work.attempts]


def days_left(term, *people):
    return [term.book(each).grace_days_left(each.id) for each in people]


@on_both_databases
def test_either_submits_both_see_it_and_each_pays_the_grace_days(service, term):
    term.rule(grace=3, partners=True)
    import_roster(service, "logic", read_roster(b"Email,Section\nada@example.edu,A\nbob@example.edu,B"))
    partners.invite(service, term.assignment, term.ada, " Bob@example.edu")
    assert partner(term, term.ada) is None
    partners.accept(service, term.assignment, term.bob, term.ada.id)
    service.now.advance(days=2)
    submission = term.upload(term.bob)
    grade_queued(service)
    assert see_submission(service, term.ada.id, submission.id).report.score == 1
    assert [term.grade(each).points for each in (term.ada, term.bob)] == [2, 2]
    assert days_left(term, term.ada, term.bob) == [1, 1]
    with pytest.raises(NotFound):
        see_submission(service, term.enrol("Cy Warren").id, submission.id)


def test_partners_do_not_pool_their_grace_days(service, term):
    term.rule(grace=1, partners=True)
    other = assignments.publish(service, "logic", "other", TINY, compile_first=False)
    policies.set_policy(service, other, Policy(due=term.due, late_penalty=10))
    pair(term, term.ada, term.bob)
    service.now.advance(days=2)
    uploads.submit(service, term.bob.id, "logic", "other", [("tiny.pl", RIGHT)])
    term.upload(term.ada)
    grade_queued(service)
    assert [term.grade(each).points for each in (term.ada, term.bob)] == [1.8, 1.6]


def test_invitations(service, term):
    cy = term.enrol("Cy Warren")
    with pytest.raises(Conflict, match="done alone"):
        pair(term, term.ada, term.bob)
    term.rule(partners=True, closes=term.due)
    for login, cause in [("ada@example.edu", "two different"), ("tom@example.edu", "No student")]:
        with pytest.raises((Conflict, NotFound), match=cause):
            partners.invite(service, term.assignment, term.ada, login)
    partners.invite(service, term.assignment, term.ada, term.bob.login)
    partners.cancel_invitation(service, term.assignment, term.bob.id, term.ada.id)
    with pytest.raises(Conflict, match="no longer stands"):
        partners.accept(service, term.assignment, term.bob, term.ada.id)
    partners.invite(service, term.assignment, cy, term.bob.login)
    assert not partners.invite(service, term.assignment, term.ada, term.bob.login)
    assert partners.invite(service, term.assignment, term.bob, term.ada.login)
    assert partners.situation_of(service, term.assignment, cy.id).invited is None
    with pytest.raises(Conflict, match="already has a partner"):
        partners.invite(service, term.assignment, cy, term.bob.login)
    service.now.advance(days=1)
    with pytest.raises(Conflict, match="only staff"):
        partners.invite(service, term.assignment, cy, term.enrol("Di Moss").login)


def test_a_pair_has_one_students_attempts_and_cool_down(service, term):
    term.rule(partners=True, max_attempts=3, cooldown=timedelta(minutes=5))
    term.upload(term.ada), term.upload(term.bob)
    pair(term, term.ada, term.bob)
    with pytest.raises(Conflict, match="cool-down"):
        term.upload(term.ada)
    service.now.advance(minutes=5)
    term.upload(term.ada)
    service.now.advance(minutes=5)
    allowances.grant(service, term.assignment, term.bob.id, Allowance(attempts=5), "Ill")
    with pytest.raises(Conflict, match="Your pair has no attempts left"):
        term.upload(term.bob)


def test_two_who_have_used_more_than_one_students_attempts_cannot_pair(term):
    term.rule(partners=True, max_attempts=1)
    term.upload(term.ada), term.upload(term.bob)
    with pytest.raises(Conflict, match="more attempts than one student may"):
        pair(term, term.ada, term.bob)


def test_a_pair_that_forms_after_a_late_upload_shares_it_only_if_staff_say_so(service, term):
    term.rule(grace=2, partners=True)
    service.now.advance(days=1)
    late = term.upload(term.ada)
    pair(term, term.ada, term.bob)
    assert (term.grade(term.bob).status, days_left(term, term.ada, term.bob)) == ("missing", [1, 2])
    with pytest.raises(NotFound):
        see_submission(service, term.bob.id, late.id)
    partners.pair(service, term.assignment, (term.ada.login, term.bob.login), term.tom.id, share_earlier=True)
    assert (attempts(term, term.bob), days_left(term, term.ada, term.bob)) == ([late.id], [1, 1])


def test_after_a_split_both_keep_the_joint_uploads_and_a_new_partner_gets_none(service, term):
    term.rule(partners=True, max_attempts=3)
    cy = term.enrol("Cy Warren")
    pair(term, term.ada, term.bob)
    joint = term.upload(term.ada).id
    partners.split(service, term.assignment, term.bob.id, term.bob.id)
    alone = term.upload(term.ada).id
    pair(term, term.bob, cy)
    new = [term.upload(cy).id, term.upload(cy).id]
    assert [attempts(term, each) for each in (term.ada, term.bob, cy)] == [[joint, alone], [joint, *new], new]
    with pytest.raises(Conflict, match="no attempts left"):
        term.upload(cy)


@on_both_databases
def test_a_student_whose_partner_drops_keeps_their_uploads_and_is_free(service, term):
    term.rule(partners=True)
    pair(term, term.ada, term.bob)
    joint = term.upload(term.bob)
    import_roster(service, "logic", read_roster(b"Email\nada@example.edu"), drop_absent=True)
    assert (partner(term, term.ada), attempts(term, term.ada)) == (None, [joint.id])
    assert see_submission(service, term.ada.id, joint.id)
    term.upload(term.ada)
    assert attempts(term, term.bob) == [joint.id]


def test_an_extension_is_one_students(service, term):
    term.rule(grace=0, partners=True, closes=term.due + timedelta(days=1))
    pair(term, term.ada, term.bob)
    left_out = allowances.grant_to(service, term.assignment, [term.ada.login], Allowance(days=2), "Ill")
    assert [each.id for each in left_out] == [term.bob.id]
    service.now.advance(hours=12)
    with pytest.raises(Conflict, match="counts for Bob Kowalski too, and may cost them"):
        term.upload(term.ada, warned=False)
    joint = term.upload(term.ada).id
    grade_queued(service)
    assert [term.grade(each).points for each in (term.ada, term.bob)] == [2, 1.8]
    service.now.advance(days=1)
    with pytest.raises(Conflict, match="closed on"):
        term.upload(term.bob)
    with pytest.raises(Conflict, match="counts for you alone"):
        term.upload(term.ada, warned=False)
    alone = term.upload(term.ada).id
    assert [attempts(term, each) for each in (term.ada, term.bob)] == [[joint, alone], [joint]]


@on_both_databases
def test_staff_pair_all_seekers_within_sections_first(service, term):
    term.rule(partners=True)
    rows = "".join(f"{name}@example.edu,{name[0]}\n" for name in ("a1", "b1", "a2", "b2", "c1", "d1", "e1"))
    import_roster(service, "logic", read_roster(f"Email,Section\n{rows}".encode()))
    for student in (each for each in term.book().students if each.section):
        partners.seek(service, term.assignment, student.id, True)
    assert partners.pair_seekers(service, term.assignment, term.tom.id) == (3, 1)
    found = partners.pairings_of(service, term.assignment)
    assert [one.section + other.section for one, other in found.pairs][:2] == ["aa", "bb"]
    assert (len(found.seekers), found.alone) == (1, 3)


def test_a_policy_without_partners_ends_the_pairs(term):
    term.rule(partners=True)
    pair(term, term.ada, term.bob)
    term.rule(partners=False)
    term.upload(term.ada)
    assert attempts(term, term.bob) == []


@on_both_databases
def test_partners_who_upload_at_once_do_not_both_get_the_last_attempt(term):
    term.rule(partners=True, max_attempts=1)
    pair(term, term.ada, term.bob)
    with ThreadPoolExecutor(2) as pool:
        tries = [pool.submit(term.submit, each) for each in (term.ada, term.bob)]
    assert sorted(isinstance(each.exception(), Conflict) for each in tries) == [False, True]
    assert len(attempts(term, term.ada)) == 1
