"""The order of the queue, and that each job is done exactly once."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from grader.model.errors import GraderFault
from grader.service.errors import Conflict, NotFound
from grader.service.queue import execute, jobs, leases, retries, status
from grader.service.queue.worker_loop import WorkerLoop
from grader.service.submissions.results import read_result
from grader.storage.database import Unavailable
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Run, Submission
from tests.fixtures.campus import grade_queued
from tests.fixtures.quick import RIGHT
from tests.fixtures.service import on_both_databases
from tests.fixtures.uploading import upload_as

pytestmark = on_both_databases


def seen(quick, submission):
    return read_result(quick.service, submission.person_id, submission.id)


def do_next(service):
    """End the next job without grading it, and say whose it was."""
    service.now.advance(seconds=1)
    job = execute.next_job(service, "test")
    execute.store_outcome(service, job, {})
    return job.submission_id


def outlast_lease(service):
    service.now.advance(seconds=leases.LEASE.total_seconds() + 1)
    return retries.reclaim(service)


class BrokenSandbox:
    def version(self, language):
        return "broken"

    def start(self, job):
        raise GraderFault("no sandbox today")


def test_fifty_uploads_do_not_delay_anothers_first(quick, service):
    flood = [quick.submit("ada") for _ in range(50)]
    bob, cy = quick.submit("bob"), quick.submit("cy")
    assert [seen(quick, each).place for each in (flood[0], bob, cy, flood[1], flood[49])] == [1, 2, 3, 4, 52]
    assert [do_next(service) for _ in range(4)] == [flood[0].id, bob.id, cy.id, flood[1].id]


def test_a_stream_of_others_does_not_starve_a_second_upload(quick, service):
    first, second = quick.submit("ada"), quick.submit("ada")
    order = []
    for number in range(3):
        quick.submit(f"student{number}")
        order.append(do_next(service))
    assert (order[0], order[2]) == (first.id, second.id)


def test_a_regrade_waits_for_uploads(quick, service):
    old = quick.submit("ada")
    do_next(service)
    with service.write() as session:
        jobs.enqueue_regrades(session, service.now(), quick.course.id, old.version_id, [old.id])
    new = [quick.submit("bob").id, quick.submit("bob").id]
    assert [do_next(service) for _ in range(3)] == [*new, old.id]


def test_an_upload_from_a_machine_whose_clock_is_ahead_is_ready(quick, service):
    submission = quick.submit("ada")
    service.now.advance(seconds=-5)
    assert execute.next_job(service, "behind").submission_id == submission.id


def test_workers_never_claim_the_same_job(quick, service):
    expected = [quick.submit(f"student{number % 4}").id for number in range(24)]

    def drain(name):
        done = []
        while job := execute.next_job(service, name):
            assert execute.store_outcome(service, job, {}) == "done"
            done.append(job.submission_id)
        return done

    with ThreadPoolExecutor(4) as pool:
        assert sorted(each for done in pool.map(drain, "abcd") for each in done) == expected


def test_a_stalled_workers_late_result_is_dropped(quick, service):
    submission = quick.submit("ada")
    stalled = execute.next_job(service, "stalled")
    outcome = execute.run_job(service, stalled)
    assert seen(quick, submission).submission.status == "grading"
    assert len(outlast_lease(service)) == 1
    assert seen(quick, submission).place == 1

    second = execute.next_job(service, "second")
    assert execute.store_outcome(service, stalled, outcome) == "superseded"
    assert [execute.store_outcome(service, second, outcome) for _ in range(2)] == ["done", "superseded"]
    [run] = quick.rows(Run)
    assert (run.score, run.engine) == (2, service.runner.version("python"))


def test_a_renewed_lease_stands(quick, service):
    quick.submit("ada")
    job = execute.next_job(service, "slow")
    for _ in range(3):
        service.now.advance(seconds=leases.LEASE.total_seconds() - 1)
        assert retries.reclaim(service) == []
        with service.write() as session:
            leases.renew(session, service.now(), job)


def test_a_job_that_kills_every_worker_fails_blocks_nobody_and_can_be_retried(quick, service):
    poison = quick.submit("ada")
    others = [quick.submit("bob").id for _ in range(retries.MOST_FAULTS)]
    for other in others:
        assert execute.next_job(service, "doomed").submission_id == poison.id
        assert do_next(service) == other
        outlast_lease(service)
    assert (seen(quick, poison).submission.status, seen(quick, poison).report) == ("failed", None)
    [(job, name, _)] = status.course_queue(service, quick.course.id).failures
    assert (name, job.error) == ("Ada", "The worker doomed stopped answering.")

    with pytest.raises(NotFound):
        retries.retry(service, quick.course.id + 1, job.id, None)
    retries.retry(service, quick.course.id, job.id, None)
    with pytest.raises(Conflict):
        retries.retry(service, quick.course.id, job.id, None)
    grade_queued(service)
    assert seen(quick, poison).report.score == 1


def test_our_fault_is_no_zero_and_no_endless_wait(quick, service):
    first, second = quick.submit("ada"), quick.submit("ada")
    shift = WorkerLoop(replace(service, sandbox=BrokenSandbox()), "faulty", prove=lambda: None)
    for _ in range(retries.MOST_FAULTS):
        shift.work(stopping=lambda: False)
        service.now.advance(seconds=10)
    assert [seen(quick, each).submission.status for each in (first, second)] == ["failed", "failed"]
    assert quick.rows(Run) == []


def test_a_machine_whose_sandbox_breaks_gives_its_job_back(quick, service):
    quick.submit("ada")
    proofs = [lambda: BrokenSandbox().start(None), lambda: None]
    shift = WorkerLoop(replace(service, sandbox=BrokenSandbox()), "faulty", prove=lambda: proofs.pop()())
    with pytest.raises(GraderFault):
        shift.work(stopping=lambda: False)
    assert [(job.state, job.faults) for job in quick.rows(Job)] == [("queued", 0)]


@pytest.mark.parametrize(("error", "faults"), [(Unavailable("away"), 0), (ValueError("cannot be stored"), 1)])
def test_trouble_in_storing_a_result(quick, service, monkeypatch, error, faults):
    def fail_once(*_):
        monkeypatch.undo()
        raise error

    quick.submit("ada")
    monkeypatch.setattr(execute, "record_run", fail_once)
    WorkerLoop(service, "worker", prove=lambda: None).work(stopping=lambda: False)
    assert [(job.state, job.faults) for job in quick.rows(Job)] == [("done", faults)]
    assert len(quick.rows(Run)) == 1


def test_a_double_click_is_one_submission(quick, service):
    ada = quick.person("ada")

    def click(_):
        return upload_as(service, ada.id, quick.slug, "quick", [("quick.py", RIGHT)]).id

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(click, range(4))) == {1}
    assert (len(quick.rows(Submission)), len(quick.rows(Job)), service.queue.calls) == (1, 1, 1)
    service.now.advance(minutes=1)
    assert click(None) == 2


def test_going_back_to_an_earlier_file_is_no_double_click(quick):
    assert [quick.submit("ada", source).id for source in (RIGHT, RIGHT + b"\n", RIGHT)] == [1, 2, 3]
