import csv
import io

import pytest

from grader.course.policy import Extension
from grader.service import paging
from grader.service.gradebook import extensions
from tests.fixtures.campus import RIGHT
from tests.fixtures.site import soup
from tests.fixtures.term import COURSE, PROOF, TINY, on_both_databases

GRADEBOOK, REQUESTS, AUDIT = (f"{COURSE}/{page}" for page in ("gradebook", "requests", "audit"))


def names(term, query):
    return " ".join(row[0].split()[0] for row in term.rows(term.tom, f"{GRADEBOOK}?{query}"))


def override(term, student, status=200, **form):
    return term.post(term.tom, f"{TINY}/overrides/{student.id}", status, **form)


def test_the_table_has_a_cell_for_each_student_and_assignment_that_leads_to_the_submission(term):
    assert [row[:3] for row in term.rows(term.tom, f"{GRADEBOOK}?only=tiny")] == [
        ["Dan Abara", "Friday", "1.25"],
        ["Bob Kowalski", "Monday", "0"],
        ["Ada Lovelace", "Monday", "2"],
        ["Cleo Muñoz", "Friday", "1"],
        ["Eve Zhang", "Friday", "missing"],
    ]
    cell = soup(term.get(term.tom, f"{GRADEBOOK}?only=tiny&search=ada")).select_one("td a")
    assert term.get(term.tom, cell["href"]).request.path == term.page_of(term.ada)


def test_the_table_is_searched_filtered_and_sorted(term):
    term.post(term.ines, f"{PROOF}/marking/shares", marker=[term.tom.id, term.uma.id])
    expected = {
        "search=MUNOZ": "Cleo",
        "search=lovelace+ada": "Ada",
        "search=bob@example": "Bob",
        "search=%25": "",
        "section=Monday": "Bob Ada",
        "status=missing&only=tiny": "Eve",
        "status=missing": "Dan Eve",
        "status=pending&section=Friday": "Cleo",
        f"ta={term.uma.id}&only=proof": "Dan Ada",
        "sort=name&descending=1": "Eve Cleo Ada Bob Dan",
        "sort=section": "Dan Cleo Eve Bob Ada",
        "sort=:tiny": "Bob Cleo Dan Ada Eve",
        "sort=:tiny&descending=1": "Ada Dan Cleo Bob Eve",
        "sort=nonsense&status=nonsense&page=-3&ta=x": "Dan Bob Ada Cleo Eve",
    }
    assert {query: names(term, query) for query in expected} == expected


def test_a_long_table_comes_in_pages_that_keep_the_filter(term, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)

    following = soup(term.get(term.tom, f"{GRADEBOOK}?section=Friday")).select_one("[rel=next]")["href"]

    assert names(term, following.removeprefix("?")) == "Eve"
    assert names(term, "page=99") == "Eve"


@on_both_databases
def test_an_override_is_the_grade_on_every_page_and_in_the_export(term):
    term.release()
    override(term, term.bob, points="1,5", reason="Shown in the lab")
    term.graded(term.bob, RIGHT)

    assert term.rows(term.tom, f"{GRADEBOOK}?only=tiny&status=overridden")[0][:3] == [
        "Bob Kowalski",
        "Monday",
        "set 1.5",
    ]
    for person, address in (
        (term.tom, f"{GRADEBOOK}/{term.bob.id}"),
        (term.tom, term.page_of(term.bob)),
        (term.bob, term.page_of(term.bob)),
        (term.bob, f"{TINY}/"),
        (term.bob, f"{COURSE}/grades"),
    ):
        assert "Staff set the grade to 1.5: Shown in the lab" in term.read(person, address)
    assert "1.5 / 2" in term.read(term.bob, f"{COURSE}/")
    export = csv.DictReader(io.StringIO(term.get(term.tom, f"{COURSE}/export/gradebook").data.decode("utf-8-sig")))
    assert {row["login"]: row["tiny"] for row in export}[term.bob.login] == "1.5"

    override(term, term.bob, lift="1", reason="He has handed it in")
    assert term.grade(term.bob).points == 2


def test_an_override_that_includes_hidden_problems_waits_for_their_release(term):
    override(term, term.bob, points="2", reason="Shown in the lab")

    assert "Shown in the lab" not in term.read(term.bob, f"{COURSE}/grades")
    assert "The student sees it once grades are released" in term.read(term.tom, f"{GRADEBOOK}/{term.bob.id}")


@pytest.mark.parametrize(
    ("form", "status", "refusal"),
    [
        ({"points": "1", "reason": " "}, 400, "Write a reason first"),
        ({"points": "2.5", "reason": "Bonus"}, 400, "a number from 0 to 2"),
        ({"points": "inf", "reason": "Bonus"}, 400, "a number from 0 to 2"),
        ({"points": "1,000", "reason": "Bonus"}, 400, "two decimals at most"),
        ({"points": "1.000", "reason": "Bonus"}, 400, "two decimals at most"),
        ({"points": "1%", "reason": "Bonus"}, 400, "a number from 0 to 2"),
        ({"lift": "1", "reason": "Why not"}, 409, "has no override"),
    ],
)
def test_a_bad_override_changes_nothing(term, form, status, refusal):
    assert refusal in override(term, term.bob, status, **form)
    assert term.grade(term.bob).points == 0


def test_only_a_student_who_is_not_excused_can_be_overridden(term):
    extensions.grant(term.service, term.assignment, term.bob.id, Extension(excused=True), "Ill", actor_id=term.ines.id)

    assert "Lift the excusal first" in override(term, term.bob, 409, points="1", reason="Why not")
    override(term, term.uma, 404, points="1", reason="Why not")


@on_both_databases
def test_a_request_for_a_regrade_gets_one_answer(term):
    page = term.page_of(term.bob)
    assert "waiting for an answer" in term.post(term.bob, f"{page}/requests", text="Green can be warm.")
    assert "already asked" in term.post(term.bob, f"{page}/requests", 409, text="Please!")
    assert "1 request for a regrade" in term.read(term.tom, f"{COURSE}/")

    answering = soup(term.get(term.tom, REQUESTS)).select_one("main form")["action"]
    term.post(term.tom, answering, answer="Not in this course.")
    assert "answered meanwhile" in term.post(term.uma, answering, 409, answer="Yes, it can.")

    assert "Not in this course." in term.read(term.bob, page)
    assert "request answered" in term.read(term.bob, f"{COURSE}/")
    assert "request for a regrade" not in term.read(term.tom, f"{COURSE}/")
    term.post(term.bob, f"{page}/requests", text="Lime green, then?")
    assert [each.get_text() for each in soup(term.get(term.tom, REQUESTS)).select("main .badge")] == [
        "open",
        "answered",
    ]


def test_a_request_is_not_shown_to_the_partner(term):
    term.pair(term.assignment, term.dan, term.eve)
    page = f"{TINY}/submissions/{term.graded(term.dan, RIGHT)}"
    term.post(term.dan, f"{page}/requests", text="Eve did none of it.")

    assert "none of it" not in term.read(term.eve, page)


@on_both_databases
def test_the_log_says_who_changed_what(term):
    override(term, term.bob, points="1", reason="100% sure")
    term.post(term.uma, f"{term.page_of(term.ada)}/comments", text="Good.")

    newest, before, *_ = term.rows(term.ines, AUDIT)
    assert newest[1] == "Uma Berg"
    assert before[1] == "Tom Okafor"
    assert "Changed the grade of Bob Kowalski in tiny from 0 to 1" in before[2] and "100% sure" in before[2]
    assert term.rows(term.ines, f"{AUDIT}?search=okafor+OVERRIDE") == [before]
    assert term.rows(term.ines, f"{AUDIT}?search=%25") == []
