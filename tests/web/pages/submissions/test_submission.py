import pytest

from tests.fixtures.campus import RIGHT, WRONG, grade_queued
from tests.fixtures.site import soup, words
from tests.fixtures.term import PROOF, TINY, on_both_databases


def test_the_receipt_has_the_time_in_the_courses_zone_and_the_checksum(term):
    submission = term.submit(term.eve)

    page = term.read(term.eve, f"/submissions/{submission.id}")
    assert "Thu 1 Oct 2026, 14:03:00 CEST" in page
    assert submission.checksum in page
    assert "Your files are stored" in page


def test_a_finding_stands_beside_the_highlighted_source(term):
    page = soup(term.get(term.bob, term.page_of(term.bob)))

    assert page.select_one(".finding .query code").get_text().startswith("warm(")
    assert page.select_one(".finding .kind")["href"] == "/help#about-wrong_answer"
    assert soup(term.get(None, "/help")).select_one("#about-wrong_answer")
    assert [line.get_text() for line in page.select(".listing .line")] == WRONG.decode().splitlines()
    assert page.select_one(".listing .line .nf").get_text() == "warm"


def test_a_hidden_problem_is_for_staff_until_grades_are_released(term):
    def problems(person):
        return [each["id"] for each in soup(term.get(person, term.page_of(term.bob))).select(".problem[id]")]

    assert problems(term.bob) == ["problem-warm"]
    assert problems(term.tom) == ["problem-warm", "problem-cool"]
    term.release()
    assert problems(term.bob) == ["problem-warm", "problem-cool"]


def test_a_student_finds_their_earlier_attempts_and_what_changed(term):
    links = soup(term.get(term.ada, f"{TINY}/")).select("ol.plain a")
    assert [each["href"] for each in links] == [term.page_of(term.ada), f"{TINY}/submissions/{term.first}"]

    page = soup(term.get(term.ada, f"{term.page_of(term.ada)}/changes"))
    assert [each.code.get_text() for each in page.select(".removed")] == WRONG.decode().splitlines()
    assert [each.code.get_text() for each in page.select(".added")] == RIGHT.decode().splitlines()


def test_next_and_previous_go_round_the_class_by_family_name(term):
    def step(address, way):
        return term.site.client(term.tom).get(f"{address}/{way}").location

    order = [term.page_of(each) for each in (term.dan, term.bob, term.ada, term.cleo)]
    assert [step(each, "next") for each in order] == order[1:] + order[:1]
    assert [step(each, "previous") for each in order] == order[-1:] + order[:-1]
    assert step(f"{TINY}/submissions/{term.first}", "next") == term.page_of(term.cleo)


@on_both_databases
def test_a_comment_appears_under_its_line(term):
    address = term.page_of(term.cleo)
    term.post(term.tom, f"{address}/comments", file="tiny.pl", line="3", text="Unify in the head.")
    term.post(term.tom, f"{address}/comments", file="tiny.pl", line="", text="Nearly there.")

    page = soup(term.get(term.cleo, address))
    assert "Unify in the head." in page.select_one("#f1-3 + .comment").get_text()
    assert [each.p.get_text() for each in page.select(".comment")] == ["Nearly there.", "Unify in the head."]
    assert "Unify" not in term.read(term.bob, term.page_of(term.bob))


@pytest.mark.parametrize(
    ("file", "line", "refusal"),
    [("tiny.pl", "3", "has no line 3"), ("other.pl", "1", "has no line 1"), ("tiny.pl", "two", "as a number")],
)
def test_a_comment_on_a_line_that_is_not_there_is_refused(term, file, line, refusal):
    assert refusal in term.post(term.tom, f"{term.page_of(term.bob)}/comments", 400, file=file, line=line, text="Hm")
    assert not term.log("comment.add")


def test_both_partners_read_the_result_the_files_and_the_comments(term):
    term.pair(term.assignment, term.eve, term.dan)
    address = f"{TINY}/submissions/{term.graded(term.eve, RIGHT)}"
    term.post(term.tom, f"{address}/comments", text="Well done, both.")

    assert "Well done, both." in term.read(term.dan, address)
    assert term.get(term.dan, f"{address}/files/tiny.pl").data == RIGHT
    term.get(term.eve, term.page_of(term.dan), 404)


def ask(term, query, person=None):
    client = term.site.client(term.tom)
    address = client.post(f"{term.page_of(person or term.bob)}/queries", data={"query": query}).location
    assert client.get(f"{address}/settled").status_code == 204
    grade_queued(term.service)
    assert client.get(f"{address}/settled").status_code == 200
    return address, client.get(address)


def test_a_query_runs_against_the_submission_and_the_solution(term):
    address, page = ask(term, "?- warm(X).")

    theirs, ours = (each.get_text() for each in soup(page).select(".output"))
    assert "X = green" in theirs and "X = red" in ours
    term.get(term.uma, address, 404)


def test_a_query_that_does_not_end_or_parse_is_answered_too(term):
    assert all(each.get_text().strip() for each in soup(ask(term, "repeat, fail")[1]).select(".output"))
    assert "syntax" in words(ask(term, "warm(X")[1]).lower()


def test_a_pdf_is_shown_and_any_other_file_is_saved(term):
    pdf = term.get(term.tom, f"{PROOF}/submissions/{term.proofs[term.ada]}/files/proof.pdf")
    source = term.get(term.tom, f"{term.page_of(term.ada)}/files/tiny.pl")

    assert (pdf.mimetype, pdf.headers["Content-Disposition"]) == ("application/pdf", "inline; filename=proof.pdf")
    assert source.mimetype == "application/octet-stream"
    assert source.headers["Content-Disposition"] == "attachment; filename=tiny.pl"
