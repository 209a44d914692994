"""Claiming a job, running it, and storing its outcome."""

import math
import time
from typing import Any

import structlog
from sqlalchemy import bindparam, select

from grader import grading
from grader.model.errors import BadInput, GraderFault
from grader.model.runner import with_checkpoint
from grader.service.assignments.plan_cache import plan_of
from grader.service.assignments.versions import load_version_by_id
from grader.service.context import Service, wake_after_commit
from grader.service.locating.scheduling import queue_for_upload
from grader.service.queue import leases, retries
from grader.service.queue.handlers import RetryLater, run_handler
from grader.service.queue.job_kinds import GRADING
from grader.service.submissions.runs import Graded, record_run
from grader.storage.files import load_files
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Submission

_MANIFEST = select(Submission.files).filter_by(id=bindparam("submission"))

log = structlog.get_logger()


class SetAside(BaseException):
    """Stops a job in favour of a quicker one. It is no `Exception`, so that no check takes it for a program's fault."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"set aside after {seconds:.0f} s")
        self.seconds = seconds


Outcome = Graded | dict[str, Any] | SetAside | Exception


def next_job(service: Service, worker: str) -> Job | None:
    with service.write() as session:
        return leases.claim(session, service.now(), worker)


def next_quick_job(service: Service, worker: str) -> Job | None:
    # This is asked often, and mostly in vain, so it looks before it takes SQLite's write lock.
    with service.read() as session:
        if not leases.quick_job_waits(session, service.now()):
            return None
    with service.write() as session:
        return leases.claim_quickest(session, service.now(), worker)


def run_job(service: Service, job: Job) -> Outcome:
    """Run a claimed job. An error is returned as the outcome, and never becomes a score."""
    try:
        return _grade(service, job) if job.kind in GRADING else run_handler(service, job)
    except SetAside as interruption:
        return interruption
    except Exception as error:
        if not isinstance(error, RetryLater | GraderFault | BadInput):
            log.exception("job crashed")
        return error


def store_outcome(service: Service, claimed: Job, outcome: Outcome) -> str:
    """Store an outcome, unless the job has gone to another attempt. Safe to repeat. Returns what became of the job."""
    with service.write() as session:
        now, job = service.now(), leases.lock_attempt(session, claimed)
        if job is None:
            return "superseded"
        match outcome:
            case Graded():
                run = record_run(session, now, job, outcome)
                if service.locates and job.kind == "grade":
                    queue_for_upload(session, now, job, run, outcome.report)
                leases.finish(session, now, job, "done")
            case dict():
                job.result = outcome
                leases.finish(session, now, job, "done")
            case SetAside():
                job.lost_seconds += math.ceil(outcome.seconds)
                leases.put_back(session, job, job.ready_at)
                wake_after_commit(session)
            case RetryLater():
                job.error, job.faults = str(outcome), 0
                leases.put_back(session, job, now + outcome.delay)
            case _:
                retries.count_fault(session, now, job, f"{type(outcome).__name__}: {outcome}")
        return job.state


def _grade(service: Service, job: Job) -> Graded:
    with service.read() as session:
        files = load_files(session, session.scalars(_MANIFEST, {"submission": job.submission_id}).one())
        assignment = load_version_by_id(session, job.version_id)
    # Compiling is not interrupted: it is not this submission's cost, and the next one would only start it again.
    with with_checkpoint(lambda: None):
        plan = plan_of(service, assignment)
    started = time.monotonic()
    report = grading.grade(plan, files, service.runner, next(iter(files)))
    return Graded(report, service.runner.version(assignment.language), time.monotonic() - started)
