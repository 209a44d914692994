"""Results from earlier versions count problem by problem against the current one, wherever a score is shown."""

import io
import zipfile

import pytest

from grader.service.accounts import api_tokens
from grader.service.gradebook.exports import export_grades
from grader.service.gradebook.feedback_zip import feedback_zip
from grader.service.gradebook.grades import class_grades
from grader.service.regrades import apply_and_undo, regrades
from tests.fixtures import campus
from tests.fixtures.campus import grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.term import COURSE, TINY, on_both_databases

HEAD = campus.TINY["assignment.yaml"].split(b"problems:")[0] + b"problems:\n"


def publish(term, solution=campus.RIGHT + b"dark(red).\n", **problems):
    lines = [
        f"  {name}: {{check: relation, signature: '{name}(?Colour:colour)', {keys}}}\n"
        for name, keys in problems.items()
    ]
    files = {"assignment.yaml": HEAD + "".join(lines).encode(), "solution/tiny.pl": solution}
    term.assignment = publish_uncompiled(term.service, "logic", "tiny", files)


def api(term, person, path):
    token = api_tokens.create_token(term.service, person.login)
    return term.site.client().get(f"/api/v1{path}", headers={"Authorization": f"Bearer {token}"}).json


def regrade(term, *, never_lower):
    started = regrades.start(term.service, term.assignment, term.ines.id)
    grade_queued(term.service)
    apply_and_undo.apply(term.service, term.assignment, started.id, term.ines.id, never_lower=never_lower)
    return started


@pytest.mark.parametrize(
    ("problems", "for_staff", "for_ada"),
    [
        ({"warm": "points: 8", "cool": "points: 2, hidden: true"}, (10, 10), (8, 8)),
        ({"warm": "points: 3, hidden: true", "cool": "points: 2"}, (5, 5), (2, 2)),
        ({"warm": "", "cool": ""}, (2, 2), (2, 2)),
        ({"warm": ""}, (1, 1), (1, 1)),
        ({"warm": "", "cool": "bonus: true"}, (2, 1), (2, 1)),
        ({"warm": "", "cool": "bonus: true, hidden: true"}, (2, 1), (1, 1)),
        ({"warm": "", "dark": "points: 2"}, (1, 3), (1, 3)),
    ],
)
def test_every_page_and_answer_agrees_on_an_earlier_result(term, problems, for_staff, for_ada):
    publish(term, **problems)
    for person, (score, most) in {term.tom: for_staff, term.ada: for_ada}.items():
        report = api(term, person, f"/submissions/{term.counted[term.ada]}")["report"]
        listed = api(term, person, f"{TINY}/submissions?login={term.ada.login}")["items"][-1]
        assert (report["score"], report["max_score"]) == (listed["score"], listed["max_score"]) == (score, most)
        assert f"{score} / {most}" in term.read(person, term.page_of(term.ada))
    assert "{} of {}.".format(*for_ada) in term.read(term.ada, f"{COURSE}/grades")
    grade = class_grades(term.service, term.course).grade(term.ada.id, term.assignment.id)
    assert (grade.points, grade.max_points) == for_staff


@on_both_databases
def test_a_problem_that_becomes_hidden_tells_nothing_of_its_result(term):
    publish(term, warm="hidden: true", cool="hidden: true")
    for person in (term.ada, term.bob):
        report = api(term, person, f"/submissions/{term.counted[person]}")["report"]
        assert (report["score"], report["problems"]) == (0, [])
        for address in (COURSE, f"{COURSE}/grades", TINY, term.page_of(person)):
            page = term.read(person, address)
            assert " / 0" not in page and " of 0" not in page and "?-" not in page
    with zipfile.ZipFile(io.BytesIO(b"".join(feedback_zip(term.service, term.assignment)))) as archive:
        assert not any(b"problem-warm" in archive.read(name) for name in archive.namelist())
    assert "hidden until" in term.read(term.ada, TINY)

    term.release()
    assert "2 / 2" in term.read(term.ada, term.page_of(term.ada))
    assert not any("hidden" in term.read(term.ada, address).lower() for address in (TINY, term.page_of(term.ada)))


def test_never_lowering_keeps_no_points_of_a_removed_problem(term):
    publish(term, warm="")
    regrade(term, never_lower=True)
    assert (term.grade(term.ada).points, term.grade(term.ada).max_points) == (1, 1)


def test_a_removed_problem_has_no_mistakes_and_no_pass_rate(term):
    publish(term, warm="")
    for page in ("mistakes", "overview"):
        text = term.read(term.tom, f"{TINY}/{page}")
        assert "warm" in text and "cool" not in text


def test_a_new_problem_is_no_zero_until_a_regrade_has_checked_it(term):
    publish(term, b"warm(green).\ncool(red).\ndark(red).\n", warm="", cool="", dark="")
    assert (term.grade(term.ada).status, term.grade(term.ada).points) == ("pending", 2)
    assert "without points until staff regrade it: dark." in term.read(term.ada, TINY)
    assert b"pending" in export_grades(term.service, "logic", "csv", "tiny")

    applied = regrade(term, never_lower=True)
    assert [(each.status, each.points) for each in map(term.grade, (term.ada, term.bob))] == [("graded", 2)] * 2
    apply_and_undo.undo(term.service, term.assignment, applied.id, term.ines.id)
    assert term.grade(term.ada).status == "pending"
