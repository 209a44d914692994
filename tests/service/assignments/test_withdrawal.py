"""Unpublishing, removing and restoring an assignment."""

import pytest

from grader.course.policy import Policy
from grader.service.assignments import catalogue, withdrawal
from grader.service.courses import term_copy
from grader.service.errors import Conflict, NotFound
from grader.service.gradebook import policies
from grader.service.gradebook.grades import gradebook
from grader.service.gradebook.losses import LowersGrades
from tests.fixtures.campus import TINY
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.term import COURSE, PROOF_FILES


def set_state(term, slug, state):
    return withdrawal.set_state(term.service, term.course, slug, state, actor_id=term.ines.id)


def total(term, person):
    with term.service.read() as session:
        return gradebook(session, term.service.now(), term.course).total(person.id)


@pytest.mark.parametrize("state", ["unpublished", "removed"])
def test_one_published_by_mistake_no_longer_counts_as_zero(term, state):
    mistake = publish_uncompiled(term.service, "logic", "oops", TINY)
    policies.set_policy(term.service, mistake, Policy(due=term.service.now()))
    term.service.now.advance(days=1)
    assert total(term, term.ada) == 50

    set_state(term, "oops", state)

    assert total(term, term.ada) == 100
    assert "oops" not in term.get(term.ines, f"{COURSE}/export/gradebook").text
    with pytest.raises(LowersGrades):
        withdrawal.set_state(term.service.confirming(None), term.course, "oops", "published")


def test_nothing_of_it_is_reached_until_it_is_restored_whole(term):
    before = term.grade(term.ada)

    set_state(term, "tiny", "removed")
    for address in (term.page_of(term.ada), f"/submissions/{term.first}", f"{COURSE}/assignments/tiny/"):
        term.get(term.ada, address, 404)
    with pytest.raises(NotFound):
        term.submit(term.eve)
    with pytest.raises(Conflict, match="Restore it"):
        publish_uncompiled(term.service, "logic", "tiny", TINY)
    assert [each.submissions for each in withdrawal.list_withdrawn(term.service, term.course)] == [5]
    set_state(term, "tiny", "published")

    assert term.grade(term.ada) == before
    assert [len(term.log(f"assignment.{action}")) for action in ("remove", "restore")] == [1, 1]


def test_a_copy_leaves_out_the_removed_and_keeps_the_unpublished_so(term):
    set_state(term, "tiny", "removed")
    set_state(term, "proof", "unpublished")

    copy = term_copy.copy_course(term.service, "logic", "next", "Next", "")

    assert [each.slug for each in catalogue.course_entries(term.service, "next")] == ["proof"]
    assert [each.assignment.state for each in withdrawal.list_withdrawn(term.service, copy)] == ["unpublished"]
    assert publish_uncompiled(term.service, "next", "proof", PROOF_FILES).state == "published"
