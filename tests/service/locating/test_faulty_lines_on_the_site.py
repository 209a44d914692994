"""The search for a faulty line runs behind uploads, and each reader sees their part of what it finds."""

import io
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from grader.cli import submitting
from grader.service.accounts.api_tokens import create_token
from grader.service.courses.access import load_viewer
from grader.service.gradebook.feedback_zip import feedback_zip
from grader.service.queue import execute
from grader.service.queue.worker_loop import WorkerLoop
from grader.service.regrades import apply_and_undo, regrades
from grader.service.submissions.results import read_result
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Run
from tests.fixtures.campus import grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import assert_accessible, soup, words
from tests.fixtures.uploading import upload_as

RIGHT = b"""\
def is_small(n):
    limit = 5
    return n < limit


def twice(n):
    return n + n
"""
BOTH_WRONG = RIGHT.replace(b"n < limit", b"n <= limit").replace(b"n + n", b"n - n")
HIDDEN_WRONG = RIGHT.replace(b"n + n", b"n - n")
NUMBERS = {
    "assignment.yaml": b"""\
format: 1
title: Numbers
language: python
submit: [work.py]
defaults: {check: function, arguments: {n: "between(0, 9)"}}
problems:
  small: {function: is_small}
  twice: {function: twice, hidden: true}
""",
    "solution/work.py": RIGHT,
}
PATH = "/courses/logic/assignments/numbers"
LINE, HIDDEN_LINE = "A small change on line 3 makes every case pass.", "A small change on line 7"


@pytest.fixture
def locating(campus, service):
    publish_uncompiled(service, "logic", "numbers", NUMBERS)
    return replace(service, locates=True)


def upload(service, person, source=BOTH_WRONG):
    return upload_as(service, person.id, "logic", "numbers", [("work.py", source)])


def do_one(service):
    job = execute.next_job(service, "test")
    assert execute.store_outcome(service, job, execute.run_job(service, job)) == "done"
    return job


def through_api(site, service, person, submission):
    headers = {"Authorization": f"Bearer {create_token(service, person.login)}"}
    return site.client().get(f"/api/v1/submissions/{submission.id}", headers=headers).json


def stored_reports(service):
    with service.read() as session:
        return list(session.scalars(select(Run.report_json)))


@on_both_databases
def test_a_student_sees_the_line_and_staff_see_the_edit(campus, locating, site):
    submission = upload(locating, campus.ada)
    do_one(locating)
    ada, tom, reports = site.client(campus.ada), site.client(campus.tom), stored_reports(locating)
    page = f"{PATH}/submissions/{submission.id}"
    assert "Looking for the line" in words(ada.get(page))
    assert (
        ada.get(f"{page}/located").status_code,
        through_api(site, locating, campus.ada, submission)["locating"],
    ) == (204, True)

    grade_queued(locating)
    assert stored_reports(locating) == reports
    assert (
        ada.get(f"{page}/located").status_code,
        through_api(site, locating, campus.ada, submission)["locating"],
    ) == (200, False)
    [problem] = through_api(site, locating, campus.ada, submission)["report"]["problems"]
    assert problem["findings"][0]["location"] == {"kind": "repair", "message": LINE, "file": "work.py", "lines": [3]}
    assert [line["id"] for line in soup(ada.get(page)).select(".line.fault")] == ["f1-3"]
    assert [mark["data-line"] for mark in soup(ada.get(f"{PATH}/edit")).select(".mark")] == ["3"]
    handed_back = zipfile.ZipFile(
        io.BytesIO(b"".join(feedback_zip(locating, load_viewer(locating, campus.tom.id, "logic", "numbers")[1])))
    )
    for text in (
        words(ada.get(page)),
        words(ada.get(f"{PATH}/edit")),
        handed_back.read(handed_back.namelist()[1]).decode(),
    ):
        assert LINE in text
        assert not any(secret in text for secret in ("changed to", "n < limit", "n &lt; limit", HIDDEN_LINE))

    assert "+ return n < limit" in words(tom.get(page))
    assert HIDDEN_LINE in words(tom.get(page))
    [edit] = through_api(site, locating, campus.tom, submission)["report"]["problems"][0]["findings"][0]["location"][
        "edits"
    ]
    assert edit["kind"] == "`<=` changed to `<`"


def test_the_mistakes_page_groups_programs_by_their_repair(campus, locating, site):
    upload(locating, campus.ada, RIGHT.replace(b"n < limit", b"n <= limit"))
    upload(locating, campus.bob, RIGHT.replace(b"n < limit", b"n <= limit").replace(b"limit", b"most"))
    grade_queued(locating)
    tom = site.client(campus.tom)
    [link] = soup(tom.get(f"{PATH}/mistakes")).select("a[href*='/repair?']")
    assert link.find_parent("tr").text.split() == ["2", "<=", "changed", "to", "<", "small"]
    group = words(tom.get(link["href"]))
    assert all(each in group for each in ("Ada Lovelace", "+ return n < limit", "Bob Kowalski", "+ return n < most"))
    assert site.client(campus.ada).get(link["href"]).status_code in (403, 404)
    assert not soup(tom.get(f"{PATH}/mistakes?problem=twice")).select("a[href*='/repair?']")


@pytest.mark.parametrize("source", [RIGHT, HIDDEN_WRONG])
def test_nothing_tells_a_student_whether_a_hidden_problem_is_wrong(campus, locating, source):
    submission = upload(locating, campus.ada, source)
    do_one(locating)
    assert read_result(locating, campus.ada.id, submission.id).locating is None
    assert bool(read_result(locating, campus.tom.id, submission.id).locating) == (source != RIGHT)
    with locating.read() as session:
        assert list(session.scalars(select(Job.kind).order_by(Job.id))) == ["grade", "locate"]


def test_uploads_go_first_and_then_the_newest_attempts(campus, locating):
    first, second = upload(locating, campus.ada), upload(locating, campus.ada, BOTH_WRONG + b"\n")
    assert do_one(locating).submission_id == first.id
    assert read_result(locating, campus.ada.id, first.id).locating == "later"
    jobs = [do_one(locating) for _ in range(2)]
    assert [(job.kind, job.submission_id) for job in jobs] == [("grade", second.id), ("locate", second.id)]


def test_it_gives_way_to_an_upload_and_begins_again_afterwards(campus, locating, monkeypatch):
    submission, claim, claimed = upload(locating, campus.ada), execute.next_job, []

    def claim_and_then_upload(service, worker):
        if job := claim(service, worker):
            claimed.append((job.kind, job.attempt))
            if len(claimed) == 2:
                upload(locating, campus.bob, RIGHT)
        return job

    monkeypatch.setattr(execute, "next_job", claim_and_then_upload)
    monkeypatch.setattr("grader.service.queue.worker_loop.POLL_INTERVAL", locating.now() - locating.now())
    WorkerLoop(locating, "only", lambda: None).work(lambda: False)
    assert claimed[:4] == [("grade", 1), ("locate", 1), ("grade", 1), ("locate", 2)]
    assert read_result(locating, campus.ada.id, submission.id).report.problems[0].findings[0].location.message == LINE


def test_an_applied_regrade_is_searched_anew(campus, locating):
    submission = upload(locating, campus.ada, RIGHT)
    grade_queued(locating)
    stricter = {**NUMBERS, "solution/work.py": RIGHT.replace(b"n < limit", b"n <= limit")}
    assignment = publish_uncompiled(locating, "logic", "numbers", stricter)
    regrade = regrades.start(locating, assignment, campus.ines.id)
    grade_queued(locating)
    apply_and_undo.apply(locating, assignment, regrade.id, campus.ines.id, never_lower=False)
    grade_queued(locating)
    assert read_result(locating, campus.ada.id, submission.id).report.problems[0].findings[0].location.message == LINE


def test_grader_submit_prints_the_score_and_then_waits_for_the_line(campus, locating, site, monkeypatch, capsys):
    submission, before_waiting = upload(locating, campus.ada), []
    do_one(locating)
    monkeypatch.setattr(
        submitting,
        "time",
        SimpleNamespace(sleep=lambda _: (before_waiting.append(capsys.readouterr().out), grade_queued(locating))),
    )
    with site.listening() as url:
        remote = submitting.Site(url, create_token(locating, campus.ada.login))
        submitting.print_report(remote, submission.id, {"work.py": BOTH_WRONG}, as_json=False)
    assert "work.py: 0" in before_waiting[0]
    assert LINE in capsys.readouterr().out


def test_the_line_appears_without_a_reload(campus, locating, browse):
    submission = upload(locating, campus.ada)
    do_one(locating)
    page = browse(campus.ada)
    page.goto(f"{PATH}/submissions/{submission.id}")
    page.get_by_text("Looking for the line").wait_for()
    grade_queued(locating)
    page.get_by_text(LINE).wait_for()
    assert_accessible(page)
