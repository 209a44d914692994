"""An archived course can be read, exported and copied, and not changed."""

import pytest

from grader.course.policy import Policy
from grader.service.courses import term_copy
from grader.service.courses.archiving import set_archived
from grader.service.errors import Conflict
from grader.service.gradebook import policies
from grader.service.site import courses
from tests.fixtures.term import COURSE, TINY


def test_it_takes_no_change_until_it_is_taken_out_again(term):
    exported = term.get(term.ines, f"{COURSE}/export/gradebook").data
    term.post(term.ines, f"{COURSE}/archive")

    assert "is archived" in term.read(term.ada, term.page_of(term.ada))
    assert "is archived" in term.post(term.ada, f"{term.page_of(term.ada)}/requests", 409, text="Why?")
    for change in (
        lambda: term.submit(term.eve),
        lambda: policies.set_policy(term.service, term.proof, Policy(weight=9)),
    ):
        with pytest.raises(Conflict, match="is archived"):
            change()
    assert term.get(term.ines, f"{COURSE}/export/gradebook").data == exported
    assert not term_copy.copy_course(term.service, "logic", "next", "Next", "").is_archived

    set_archived(term.service, term.course, False)
    term.submit(term.eve)
    assert "archived" not in term.read(term.eve, f"{TINY}/")
    assert [len(term.log(action)) for action in ("course.archive", "course.unarchive")] == [1, 1]


def test_people_can_still_be_let_in_to_read_it_and_are_offered_no_editor(term):
    assert "on this site" in term.read(term.ada, f"{TINY}/")
    set_archived(term.service, term.course, True)

    assert courses.add_instructor(term.service, "logic", "new", "New Person").link
    assert "Their link" in term.post(term.ines, f"{COURSE}/people/{term.ada.id}/link")
    assert "on this site" not in term.read(term.ada, f"{TINY}/")
