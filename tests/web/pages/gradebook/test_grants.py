"""Extensions on the site: granting more, editing what is granted, and the confirmation of a loss."""

from datetime import timedelta

import pytest

from grader.course.policy import Extension, Policy
from grader.service.gradebook import extensions, policies
from tests.fixtures.forms import Form
from tests.fixtures.site import soup, words
from tests.fixtures.term import COURSE, TINY

PAGE = f"{TINY}/extensions"


def grant(term, names, status=200, **fields):
    return term.post(term.tom, PAGE, status, logins=names, **{"reason": "Ill"} | fields)


def held(term):
    return {each.person.name: each.extension for each in extensions.list_granted(term.service, term.course.id)}


def test_a_second_grant_adds_to_the_first(term):
    grant(term, "ada@example.edu", days="7", excused="on")

    assert "Ada Lovelace now has: excused, 9 more days." in grant(term, "ada@example.edu", days="2", reason="Away")
    grant(term, "ada@example.edu", attempts="1", reason="Away")
    assert held(term) == {"Ada Lovelace": Extension(9, 1, True)}
    assert "Ill; Away" in term.read(term.tom, PAGE)


def test_editing_shows_the_grant_and_asks_before_it_lowers_a_grade(term):
    policies.set_policy(
        term.service, term.assignment, Policy(due=term.service.now() - timedelta(days=7), late_penalty=10)
    )
    grant(term, "Ada", days="7")
    client, selector = term.site.client(term.tom), f"#edit-{term.ada.id}"
    form = Form.on(client, PAGE, selector)
    assert (form.fields()["days"], form.fields()["reason"]) == ("7", "Ill")

    asked = form.send(days="2")
    assert asked.status_code == 409
    assert "Ada Lovelace (ada@example.edu) in Tiny: 2 of 2 → 1 of 2" in words(asked)
    assert "5 days at 10% a day" in words(asked)
    assert term.grade(term.ada).points == 2

    again, agreed = Form.on(client, PAGE, selector, asked), soup(asked).select_one("[name=confirm_losses]")["value"]
    assert "not the losses that you confirmed" in words(again.send(days="1", confirm_losses=agreed))
    assert again.send(confirm_losses=agreed).status_code == 303
    assert term.grade(term.ada).points == 1


@pytest.mark.parametrize("selector", ["details form", "[action$=revoke]"])
def test_a_stale_page_does_not_replace_a_newer_grant(term, selector):
    grant(term, "Eve", days="1")
    stale = Form.on(term.site.client(term.uma), PAGE, selector)
    grant(term, "Eve", attempts="2")

    assert "has changed meanwhile, to 1 more day, 2 more attempts" in words(stale.send())
    assert held(term) == {"Eve Zhang": Extension(1, 2)}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("munoz", ["Cleo Muñoz"]),
        ("lovelace, ada", ["Ada Lovelace"]),
        ("Dan", ["Dan Abara"]),
        ("mueller", ["Jordan Li-Müller"]),
        ("Ada Lovelace, Bob Kowalski", ["Ada Lovelace", "Bob Kowalski"]),
        ("Zhang, Eve\r\n\r\nbob@example.edu", ["Bob Kowalski", "Eve Zhang"]),
        ("ada@example.edu BOB@example.edu, eve@example.edu;", ["Ada Lovelace", "Bob Kowalski", "Eve Zhang"]),
    ],
)
def test_students_are_named_in_any_usual_way(term, typed, found):
    term.enrol("Jordan Li-Müller")
    grant(term, typed, days="1")

    assert list(held(term)) == found


def test_an_unclear_name_grants_nothing(term):
    term.enrol("Ines2 Lovelace")

    assert "could be Ada Lovelace (ada@example.edu), Ines2 Lovelace" in grant(term, "Bob\nlovelace", 400, days="1")
    assert "No student of this course" in grant(term, "an@example.edu", 404, days="1")
    assert "Did you mean Eve Zhang (eve@example.edu)?" in grant(term, "Han", 404, excused="on")
    assert not held(term)


@pytest.mark.parametrize("deadline", ["due", "closes"])
def test_the_missing_filter_leaves_out_work_that_is_not_yet_due(term, deadline):
    def listed(status):
        return [row[0] for row in term.rows(term.tom, f"{COURSE}/gradebook?only=proof&status={status}")]

    policies.set_policy(term.service, term.proof, Policy(**{deadline: term.service.now() - timedelta(hours=1)}))
    extensions.grant(term.service, term.proof, term.eve.id, Extension(days=2), "Ill")

    assert (listed("missing"), listed("not yet")) == (["Dan Abara"], ["Eve Zhang"])
    assert listed("not submitted") == ["Dan Abara", "Eve Zhang"]
