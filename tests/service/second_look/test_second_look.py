"""Idle workers find a case that programs with full marks fail, and an instructor adds it."""

import pytest
from sqlalchemy import select

from grader.service.assignments import drafts
from grader.service.queue import execute
from grader.service.queue.worker_loop import WorkerLoop
from grader.service.second_look import found_cases
from grader.service.second_look.scheduling import queue_second_looks
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Run
from tests.fixtures.campus import grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.rare_slip import SLIP, SOLUTION, SUMS
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import Site, soup
from tests.fixtures.uploading import upload_as


@pytest.fixture
def sums(campus, service):
    assignment = publish_uncompiled(service, "logic", "sums", SUMS)
    for person in (campus.ada, campus.bob):
        upload_as(service, person.id, "logic", "sums", [("sum.pl", SLIP)])
    grade_queued(service)
    return assignment


def jobs(service, kind):
    with service.read() as session:
        return session.scalars(select(Job).filter_by(kind=kind).order_by(Job.id)).all()


@on_both_databases
def test_staff_see_the_case_and_one_click_puts_it_in_a_draft(campus, service, sums):
    for _ in range(2):
        queue_second_looks(service, 1800)
        grade_queued(service)
    assert len(jobs(service, "second_look")) == 1
    with service.read() as session:
        assert list(session.scalars(select(Run.score))) == [1, 1]

    site, path = Site(service), "/courses/logic/assignments/sums"
    overview = soup(site.client(campus.tom).get(f"{path}/overview"))
    link = overview.find("a", string="2 programs with full marks fail this case")["href"]
    assert "2 programs had" in overview.text
    assert "Add the case" not in overview.text
    page = soup(site.client(campus.ines).get(link))
    assert "sum([19, 28], Sum)" in page.text
    assert "Ada Lovelace, Bob Kowalski" in page.text
    assert site.client(campus.ada).get(link).status_code in (403, 404)

    assert site.client(campus.ines).post(f"{link}/draft").location.endswith("/drafts/sums/")
    assert (
        b'queries: ["sum([19, 28], Sum)"]' in drafts.open_draft(service, campus.course, "sums").files["assignment.yaml"]
    )


def test_it_stops_at_its_cap(campus, service):
    sums = publish_uncompiled(service, "logic", "sums", SUMS)
    upload_as(service, campus.ada.id, "logic", "sums", [("sum.pl", SOLUTION)])
    grade_queued(service)
    queue_second_looks(service, 1e-6)
    grade_queued(service)
    summary = found_cases.summary(service, sums)
    assert (summary.state, summary.programs, summary.found) == ("capped", 1, [])
    assert 0 < summary.cases < 20_000


def test_it_gives_way_to_an_upload_and_goes_on_afterwards(campus, service, sums, monkeypatch):
    queue_second_looks(service, 1800)
    claim = execute.next_job

    def claim_and_then_upload(service, worker):
        job = claim(service, worker)
        if job and job.kind == "second_look" and job.attempt == 1:
            campus.submit(campus.ada)
            service.now.advance(seconds=1)
        return job

    monkeypatch.setattr(execute, "next_job", claim_and_then_upload)
    monkeypatch.setattr("grader.service.queue.worker_loop.POLL_INTERVAL", service.now() - service.now())
    WorkerLoop(service, "only", lambda: None).work(lambda: False)
    [look], upload = jobs(service, "second_look"), jobs(service, "grade")[-1]
    assert (look.attempt, look.state, upload.state) == (2, "done", "done")
    assert len(found_cases.summary(service, sums).found) == 1
