"""What a worker does with a job."""

import time
from typing import Any

import structlog
from sqlalchemy import bindparam, select

from grader import grading
from grader.model.errors import BadInput, GraderFault
from grader.service import leases
from grader.service.assignments import load_version_by_id
from grader.service.base import Service
from grader.service.errands import Later, run_errand
from grader.service.plans import plan_of
from grader.service.runs import Graded, record_run
from grader.storage.files import load_files
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Submission

_MANIFEST = select(Submission.files).filter_by(id=bindparam("submission"))

log = structlog.get_logger()


def next_job(service: Service, worker: str) -> Job | None:
    with service.write() as session:
        return leases.claim(session, service.now(), worker)


def carry_out(service: Service, job: Job) -> Graded | dict[str, Any] | Exception:
    """Do a claimed job. Whatever goes wrong is its outcome, never a score."""
    try:
        return _grade(service, job) if job.kind in ("grade", "regrade") else run_errand(service, job)
    except Exception as error:
        if not isinstance(error, Later | GraderFault | BadInput):
            log.exception("job crashed")
        return error


def settle(service: Service, claimed: Job, outcome: Graded | dict[str, Any] | Exception) -> str:
    """Store an outcome, unless the job has gone to another attempt. Safe to repeat. Returns what became of the job."""
    with service.write() as session:
        now, job = service.now(), leases.standing(session, claimed)
        if job is None:
            return "superseded"
        match outcome:
            case Graded():
                record_run(session, now, job, outcome)
                leases.finish(session, now, job, "done")
            case dict():
                job.result = outcome
                leases.finish(session, now, job, "done")
            case Later():
                job.error, job.faults = str(outcome), 0
                leases.put_back(session, job, now + outcome.delay)
            case _:
                leases.count_fault(session, now, job, f"{type(outcome).__name__}: {outcome}")
        return job.state


def _grade(service: Service, job: Job) -> Graded:
    with service.read() as session:
        files = load_files(session, session.scalars(_MANIFEST, {"submission": job.submission_id}).one())
        assignment = load_version_by_id(session, job.version_id)
    plan = plan_of(service, assignment)
    started = time.monotonic()
    report = grading.grade(plan, files, service.runner, next(iter(files)))
    return Graded(report, service.runner.version(assignment.language), time.monotonic() - started)
