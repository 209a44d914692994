import io
import zipfile
from datetime import timedelta

import pytest

from grader import spec
from grader.course.policy import Policy
from grader.service.assignments.catalogue import shipped_files
from grader.service.gradebook import policies
from grader.service.queue import execute
from grader.web.templating import roughly
from tests.fixtures.campus import RIGHT
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import soup, words
from tests.fixtures.term import COURSE, TINY


def upload(term, data=RIGHT, name="tiny.pl", **form):
    form |= {"file": (io.BytesIO(data), name), "form_page": f"{TINY}/"}
    return term.site.client(term.eve).post(f"{TINY}/", data=form, follow_redirects=True)


def test_current_work_comes_first_with_the_time_that_is_left(term):
    now = term.service.now()
    policies.set_policy(term.service, term.assignment, Policy(due=now - timedelta(days=1)))
    policies.set_policy(term.service, term.proof, Policy(due=now + timedelta(hours=30, minutes=59)))

    page = soup(term.get(term.eve, f"{COURSE}/"))

    assert [each.get_text() for each in page.select("h2, h3")] == ["Current", "A proof", "Past their deadline", "Tiny"]
    assert "Due in 30 hours, on Fri 2 Oct 2026, 21:02 CEST" in page.get_text()


@pytest.mark.parametrize(
    ("minutes", "said"), [(1, "1 minute"), (119, "119 minutes"), (2879, "47 hours"), (2880, "2 days")]
)
def test_the_time_that_is_left_is_rounded_down(minutes, said):
    assert roughly(timedelta(minutes=minutes, seconds=59)) == said


def test_a_statement_has_its_rules_and_only_the_public_files(term):
    page = term.read(term.eve, f"{TINY}/")

    assert "Say which colours are warm" in page and "warm(?Colour:colour)" in page
    assert "result hidden until grades are released" in page
    assert zipfile.ZipFile(io.BytesIO(term.get(term.eve, f"{TINY}/files.zip").data)).namelist() == ["tiny/README.md"]


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "tiny.pl", "empty"),
        (b"{\\rtf1 warm}", "tiny.pl", "RTF"),
        (b"PK\3\4 cut", "work.zip", "zip"),
        (b"", "", "file"),
    ],
)
def test_a_refused_upload_names_its_cause_beside_the_form_and_uses_no_attempt(term, data, name, cause):
    refused = upload(term, data, name)

    assert refused.status_code == 400
    assert cause in soup(refused).select_one("aside [role=alert]").get_text()
    assert term.grade(term.eve).attempts_used == 0


def test_an_upload_over_the_limit_is_refused_unread(term):
    refused = term.site.client(term.eve).post(
        f"{TINY}/", content_type="multipart/form-data; boundary=b", environ_overrides={"CONTENT_LENGTH": str(1 << 30)}
    )

    assert refused.status_code == 413 and "nothing was stored" in words(refused)


def test_a_late_upload_needs_consent_to_the_warning_that_holds_now(term):
    due = term.service.now() - timedelta(hours=1)
    policies.set_policy(term.service, term.assignment, Policy(due=due, late_penalty=10))
    yesterdays = soup(term.get(term.eve, f"{TINY}/")).select_one("[name=accepted]")["value"]
    term.service.now.advance(days=1)

    refused = upload(term, accepted=yesterdays)
    assert refused.status_code == 409 and "20%" in words(refused)

    taken = upload(term, accepted=soup(refused).select_one("[name=accepted]")["value"])
    job = execute.next_job(term.service, "test")
    execute.store_outcome(term.service, job, execute.run_job(term.service, job))
    assert "After the late penalty, the grade is 0.8 of 1" in term.read(term.eve, taken.request.path)


def test_a_fault_of_ours_is_not_shown_as_a_score(term):
    address = upload(term).request.path
    while job := execute.next_job(term.service, "test"):
        execute.store_outcome(term.service, job, RuntimeError("the sandbox broke"))
        term.service.now.advance(hours=1)

    page = term.get(term.eve, address)
    assert "our fault" in words(page) and "the sandbox broke" not in page.text
    assert not soup(page).select(".total, .waiting")


def test_a_rule_that_all_problems_have_is_said_once_and_none_is_lost(term):
    loaded = spec.load(shipped_files("arithmetic"), "sums")
    publish_uncompiled(term.service, "logic", "sums", loaded.files)

    shared, *problems = (
        [rule.text for rule in each.select(".rules li")]
        for each in soup(term.get(term.eve, f"{COURSE}/assignments/sums/")).select(".plain > li:has(h3)")
    )

    assert shared
    for name, own in zip(loaded.problems, problems, strict=True):
        assert sorted(shared + own) == sorted(rule.replace("`", "") for rule in loaded.rules(name))


def test_an_instructors_own_upload_is_not_said_to_count_and_can_be_edited(term):
    page = term.read(term.ines, f"{TINY}/submissions/{term.graded(term.ines)}")

    assert "counts for nothing" in page and "Edit this attempt" in page and "Next student" not in page
    assert "counts" not in [badge.text for badge in soup(term.get(term.ines, f"{TINY}/")).select(".badge")]
