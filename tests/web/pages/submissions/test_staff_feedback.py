"""Whose grade a pair's page is about, stale overrides, hidden names, and where students find what staff wrote."""

import io
import zipfile

import pytest
from bs4 import BeautifulSoup

from grader.service.gradebook.feedback_zip import feedback_zip
from grader.service.submissions import setting_aside
from tests.fixtures.campus import RIGHT, grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import soup, words
from tests.fixtures.term import COURSE, PROOF, PROOF_FILES, TINY


@pytest.fixture
def joint(term):
    """The page of Dan's upload for himself and Eve."""
    term.pair(term.assignment, term.dan, term.eve)
    return f"{TINY}/submissions/{term.graded(term.dan)}"


def points(term):
    return term.grade(term.dan).points, term.grade(term.eve).points


def mark(term, submission, base, step, remark=""):
    form = Form.on(term.site.client(term.tom), f"{PROOF}/marking/{submission}", "aside form")
    assert form.send({"points:induction": [base, step], "remark:induction": remark}).status_code == 303


def feedback_file(term, assignment, login):
    with zipfile.ZipFile(io.BytesIO(b"".join(feedback_zip(term.service, assignment)))) as archive:
        name = next(name for name in archive.namelist() if name.startswith(f"feedback/{login}"))
        return BeautifulSoup(archive.read(name), "html.parser").main


def test_a_partners_cell_leads_to_their_own_grade_beside_the_uploaders(term, joint):
    term.post(term.tom, f"{TINY}/overrides/{term.eve.id}", points="2", reason="Oral exam")
    cell = soup(term.get(term.tom, f"{COURSE}/gradebook?search=eve&only=tiny")).select_one("a.badge")["href"]

    page = soup(term.get(term.tom, cell))
    first, second = (" ".join(card.get_text().split()) for card in page.select("section[id^=grade]"))
    assert first.startswith("Grade of Eve Zhang 2 / 2") and "Oral exam" in first
    assert second.startswith("Grade of Dan Abara") and "Oral exam" not in second
    assert "for Eve Zhang, attempt 1 of 1" in " ".join(page.get_text().split())


def test_an_override_after_a_partners_request_goes_to_that_partner_or_to_both(term, joint):
    dans = points(term)[0]
    term.post(term.eve, f"{joint}/requests", text="Look again")
    followed = soup(term.get(term.tom, f"{COURSE}/requests")).select_one("h2 a")["href"]
    client = term.site.client(term.tom)

    Form.on(client, followed, "#grade form").send(points="1.9", reason="Agreed")
    assert points(term) == (dans, 1.9)
    Form.on(client, followed, "#grade form").send(points="2", reason="Agreed", partner=term.dan.id)
    assert points(term) == (2, 2)
    Form.on(client, followed, "#grade form").send(lift="1", reason="A slip", partner=term.dan.id, confirm_losses="any")
    assert not any(term.grade(each).work.override for each in (term.dan, term.eve))


def test_a_student_sees_no_grade_but_their_own_on_a_joint_upload(term, joint):
    term.release()
    term.post(term.tom, f"{TINY}/overrides/{term.dan.id}", points="2", reason="Oral exam")

    assert "Oral exam" not in term.read(term.eve, f"{joint}?student={term.dan.id}")


def test_a_stale_page_replaces_an_override_only_after_showing_it(term):
    client, page = term.site.client(term.uma), term.page_of(term.bob)
    stale = Form.on(client, page, "#grade form")
    term.post(term.tom, f"{TINY}/overrides/{term.bob.id}", points="1", reason="Half right")

    refused = stale.send(points="2", reason="All right")
    assert "Tom Okafor set the grade of Bob Kowalski to 1 (“Half right”)" in words(refused)
    assert term.grade(term.bob).points == 1
    Form.on(client, page, "#grade form", refused).send()
    assert term.grade(term.bob).points == 2


def test_no_page_that_marking_leads_to_has_a_hidden_name(term, joint):
    term.post(term.eve, f"{joint}/requests", text="Look again")
    term.post(term.ines, f"{TINY}/marking/names", names="hidden")
    waiting, visited = [f"{TINY}/marking"], set()

    while waiting:
        visited.add(address := waiting.pop())
        page = soup(term.get(term.tom, address)).main
        assert not [each for each in ("Lovelace", "Kowalski", "Muñoz", "Abara", "Zhang") if each in str(page)], address
        links = {each["href"].partition("#")[0] for each in page.select(f'a[href^="{TINY}/"]')}
        waiting += [each for each in links - visited - {*waiting} if "/files/" not in each and "/pairs" not in each]

    assert joint in visited
    assert "Grade of Eve Zhang" in term.read(term.tom, f"{joint}?student={term.eve.id}")


def test_a_comment_on_a_far_line_is_pointed_to_from_the_top(term):
    submission = term.graded(term.eve, b"% More.\n" * 50 + RIGHT)
    address = f"{TINY}/submissions/{submission}"
    term.post(term.tom, f"{address}/comments", file="tiny.pl", line="45", text="Too many comments.")

    page = soup(term.get(term.eve, address))
    pointer = page.select_one("#comments a")
    assert pointer.parent.get_text() == "Line 45 of tiny.pl: Too many comments."
    assert page.select_one(f"#f1-45 + {pointer['href']}")


def test_a_new_worksheet_does_not_pass_the_old_mark_off_as_its_own(term):
    mark(term, term.proofs[term.ada], "1", "0")
    later = term.prove(term.ada)
    grade_queued(term.service)

    assert "This attempt has no mark for induction" in term.read(term.ada, f"{PROOF}/submissions/{later}")
    assert "1 of 3. That is the mark of attempt 1, and stands until" in term.read(term.ada, f"{COURSE}/grades")
    mark(term, later, "1", "2")
    assert "That is the mark of" not in term.read(term.ada, f"{COURSE}/grades")


def test_a_feedback_file_has_a_mark_only_as_it_counts(term):
    mark(term, term.proofs[term.ada], "1", "1")
    mistaken = term.prove(term.bob)
    grade_queued(term.service)
    mark(term, mistaken, "0", "0", "Not for Bob.")
    setting_aside.set_aside(term.service, term.proof, mistaken, "A mistake", term.ines.id)
    doubled = PROOF_FILES["assignment.yaml"].replace(b"Step: 2", b"Step: 5")
    term.proof = publish_uncompiled(term.service, "logic", "proof", PROOF_FILES | {"assignment.yaml": doubled})

    adas = feedback_file(term, term.proof, "ada").get_text()
    assert "induction: 4 / 6" in adas and "when the problem was worth 3" in adas
    assert "Not for Bob." not in feedback_file(term, term.proof, "bob").get_text()


def test_feedback_files_have_comments_rubric_lines_and_remarks_but_nothing_withheld(term):
    mark(term, term.proofs[term.ada], "1", "0.5", "Say why <n> shrinks.")
    term.post(term.tom, f"{TINY}/submissions/{term.first}/comments", text="Try again.")
    term.post(term.tom, f"{term.page_of(term.ada)}/comments", file="tiny.pl", line="2", text="Neat.")
    for problem, text in {"warm": "Green is not warm.", "cool": "Red is not cool."}.items():
        mistake = soup(term.get(term.tom, f"{TINY}/mistakes?problem={problem}")).select_one("tbody a")["href"]
        term.post(term.tom, f"{mistake}/comments", text=text)

    proof = feedback_file(term, term.proof, "ada").get_text()
    assert all(each in proof for each in ("induction: 1.5 / 3", "Step: 0.5 of 2", "Say why <n> shrinks."))
    adas = feedback_file(term, term.assignment, "ada")
    assert adas.select_one("#f1-2 + .comment").get_text() == "Neat."
    assert "Tom Okafor on attempt 1 Try again." in " ".join(adas.get_text().split())
    bobs = feedback_file(term, term.assignment, "bob").get_text()
    assert "Green is not warm." in bobs and "Red is not cool." not in bobs
