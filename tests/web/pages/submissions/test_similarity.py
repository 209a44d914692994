import pytest

from grader.storage.tables.partners import SharedSubmission
from tests.fixtures.campus import RIGHT, TINY, grade_queued
from tests.fixtures.copies import RUNS, RUNS_DISGUISED
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import assert_accessible, soup, words
from tests.fixtures.term import PROOF
from tests.fixtures.uploading import upload_as

URL = "/courses/logic/assignments/tiny/similarity/"


@pytest.fixture
def copied(campus):
    campus.submit(campus.enrol("Cy Warren"), RIGHT)
    campus.submit(campus.ada, RIGHT + RUNS.encode() + b"% <script>alert(1)</script>\n")
    return campus.submit(campus.bob, RUNS_DISGUISED.encode())


def compared(site, campus):
    client = site.client(campus.tom)
    client.post(URL)
    assert client.get(URL + "ready").status_code == 204
    grade_queued(campus.service)
    return client.get(URL)


def test_staff_see_a_pair_side_by_side_and_students_do_not(site, campus, copied, browse):
    listing = compared(site, campus)
    [row] = soup(listing).select("tbody tr")
    assert [cell.text for cell in row.select("td")[:2]] == ["Ada Lovelace", "Bob Kowalski"]
    assert "3 submissions compared" in words(listing)
    pair = row.a["href"]
    assert [site.client(campus.ada).get(url).status_code for url in (URL, pair)] == [403, 403]

    page = browse(campus.tom)
    page.goto(pair)
    left, right = page.locator(".halves").nth(3).locator(".noted").all_inner_texts()
    assert (left, right) == ("take(_, Left, N, N, Left) :- N >= 1.", "grab(_Unused,A,B,B,A):-B>=1.")
    assert "<script>alert(1)</script>" in page.inner_text("main")
    assert_accessible(page)


def test_any_versions_starter_is_no_lead(site, campus, copied):
    for files in ({**TINY, "starter/tiny.pl": RUNS.encode()}, TINY):
        publish_uncompiled(campus.service, "logic", "tiny", files)
    assert "No pair" in words(compared(site, campus))


def test_students_who_have_been_partners_are_no_lead(site, campus, copied):
    with campus.service.write() as session:
        session.add(SharedSubmission(submission_id=copied.id, person_id=campus.ada.id))
    assert "No pair" in words(compared(site, campus))


def test_code_that_one_student_carries_to_a_second_partner_is_a_lead(site, campus):
    for partner, source in ((campus.bob, RUNS), (campus.enrol("Cy Warren"), RUNS_DISGUISED)):
        with_partner = campus.submit(campus.ada, source.encode())
        with campus.service.write() as session:
            session.add(SharedSubmission(submission_id=with_partner.id, person_id=partner.id))
    assert "Bob Kowalski Ada Lovelace and Cy Warren" in words(compared(site, campus))


def test_files_that_are_no_program_are_not_called_compared_and_identical_ones_are_listed(term):
    for student in (term.dan, term.eve):
        upload_as(term.service, student.id, "logic", "proof", [("proof.pdf", b"%PDF-1.4\n% The same.")])
    term.post(term.tom, f"{PROOF}/similarity/")
    grade_queued(term.service)

    page = term.read(term.tom, f"{PROOF}/similarity/")
    assert "Not compared by content: proof.pdf (5 files)" in page
    assert "submissions compared" not in page and "No pair" not in page
    assert term.rows(term.tom, f"{PROOF}/similarity/") == [["proof.pdf", "Dan Abara, Eve Zhang"]]
