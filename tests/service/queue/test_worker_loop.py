"""A slow job holds up no quick one, and one person occupies one worker."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from grader.service.queue import execute, leases, status
from grader.service.queue.worker_loop import LONGEST_SILENCE, WorkerLoop
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Run
from tests.fixtures.quick import RIGHT, Class
from tests.fixtures.server import Server, eventually
from tests.fixtures.service import on_both_databases


def napping(seconds):
    """A right program that is slow without using a core."""
    return b"import select\nselect.select([], [], [], %f)\n" % seconds + RIGHT


@on_both_databases
def test_a_persons_further_uploads_leave_the_other_workers_free(quick, service):
    first, second, _ = (quick.submit("ada") for _ in range(3))
    held = execute.next_job(service, "a")
    assert (held.submission_id, execute.next_job(service, "b")) == (first.id, None)
    bobs = quick.submit("bob")
    assert execute.next_job(service, "b").submission_id == bobs.id
    execute.store_outcome(service, held, {})
    assert execute.next_job(service, "c").submission_id == second.id


@on_both_databases
def test_workers_that_ask_at_once_take_one_job_of_a_person(quick, service):
    for _ in range(6):
        quick.submit("ada")
    with ThreadPoolExecutor(6) as pool:
        assert sum(job is not None for job in pool.map(lambda name: execute.next_job(service, name), "abcdef")) == 1


@on_both_databases
def test_a_job_that_is_set_aside_keeps_its_place_but_goes_behind_untried_ones_in_the_quick_lane(quick, service):
    slow, fresh = quick.submit("ada"), quick.submit("bob")
    assert execute.store_outcome(service, execute.next_quick_job(service, "a"), execute.SetAside(2.5)) == "queued"
    assert execute.next_quick_job(service, "a").submission_id == fresh.id
    execute.store_outcome(service, execute.next_quick_job(service, "a"), execute.SetAside(leases.MOST_LOST_SECONDS))
    assert execute.next_quick_job(service, "a") is None

    quick.submit("cy")
    again = execute.next_job(service, "a")
    assert (again.submission_id, again.faults, again.lost_seconds) == (slow.id, 0, 13)


@on_both_databases
def test_a_slow_job_that_waits_for_another_is_no_stall(quick, service):
    quick.submit("ada"), quick.submit("bob")
    running = execute.next_job(service, "a")
    execute.store_outcome(service, execute.next_quick_job(service, "a"), execute.SetAside(20))
    service.now.advance(minutes=2)
    with service.write() as session:
        leases.renew(session, service.now(), running)
    WorkerLoop(service, "a", prove=lambda: None).beat()
    assert status.queue_state(service).warning is None


@on_both_databases
def test_two_slow_students_do_not_hold_up_a_third_on_one_worker(quick, service, monkeypatch):
    """The clock moves only while the two slow programs run, and the first runs until the third is graded."""
    slow, slower, third = quick.submit("ada"), quick.submit("bob", napping(3)), quick.submit("cy")
    shift, grade = WorkerLoop(service, "only", prove=lambda: None), execute.grading.grade

    def grade_slowly(plan, files, *rest):
        if files["quick.py"] == napping(3):
            with ThreadPoolExecutor(1) as clock:
                done = []
                clock.submit(eventually, lambda: service.now.advance(seconds=0.5) or done, pause=0.01)
                try:
                    return grade(plan, files, *rest)
                finally:
                    done.append(True)
        if [job.state for job in quick.rows(Job)] == ["running", "queued", "queued"] and not quick.rows(Run):
            shift.work_quick_lane(stopping=lambda: False)
            assert [job.attempt for job in quick.rows(Job)] == [1, 0, 0], "the quick lane opened too soon"
            service.now.advance(seconds=3)
            shift.work_quick_lane(stopping=lambda: bool(quick.rows(Run)))
        return grade(plan, files, *rest)

    monkeypatch.setattr(execute.grading, "grade", grade_slowly)
    shift.work(stopping=lambda: len(quick.rows(Run)) == 2)
    assert [(run.submission_id, run.score) for run in quick.rows(Run)] == [(third.id, 2), (slow.id, 2)]
    [waiting] = quick.rows(Job, submission_id=slower.id)
    assert (waiting.state, waiting.attempt, waiting.faults, waiting.lost_seconds >= 2) == ("queued", 1, 0, True)


def test_a_long_job_has_not_hung_while_its_sandboxes_work(quick, service, monkeypatch):
    quick.submit("ada")
    shift, grade, hung = WorkerLoop(service, "only", prove=lambda: None), execute.grading.grade, []

    def grade_late(*arguments):
        service.now.advance(seconds=LONGEST_SILENCE.total_seconds() + 1)
        hung.append(shift.has_hung)
        report = grade(*arguments)
        hung.append(shift.has_hung)
        return report

    monkeypatch.setattr(execute.grading, "grade", grade_late)
    shift.work(stopping=lambda: False)
    assert hung == [True, False]


@pytest.mark.exhaustive
@pytest.mark.parametrize(("database", "workers"), [("sqlite", 1), ("postgresql", 2)])
def test_the_real_service_grades_a_quick_upload_before_slow_ones(request, tmp_path, database, workers):
    from grader.wiring.assembly import open_service
    from grader.wiring.settings import Settings

    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    with Server(tmp_path / "data", GRADER_WORKERS=str(workers), GRADER_DATABASE_URL=url) as server:
        service = open_service(Settings(data=server.data, database_url=url or None))
        with closing(service.database):
            course = Class(service)
            tokens = {name: course.token(name) for name in ("ada", "bob", "cy", "dee")}

            def upload(name, source):
                return server.upload(tokens[name], course.slug, "quick", "quick.py", source).json()["id"]

            server.result(tokens["dee"], upload("dee", RIGHT))
            slow = [(name, upload(name, napping(3) + b"#" * n)) for n, name in enumerate(["ada", "ada", "bob", "cy"])]
            last = upload("dee", RIGHT + b"\n")
            for name, submission in [("dee", last), *slow]:
                assert server.result(tokens[name], submission)["report"]["score"] == 1
            order = [run.submission_id for run in course.rows(Run)]
            assert order.index(last) < order.index(slow[1][1])
            assert {job.faults for job in course.rows(Job)} == {0}
