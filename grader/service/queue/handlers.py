"""Queueing and running the jobs that do not grade an upload: those that need a sandbox or take long.

A handler is a function `run(service, arguments) -> result`, listed in `job_kinds.JOB_KINDS`. Both are JSON objects,
with files as manifests. Raising `BadInput` ends the job with the result `{"refused": message}`, `RetryLater` queues
it again, and any other exception is a fault, which is retried. A handler may run more than once.
"""

import pkgutil
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy.orm import Session

from grader.model.errors import BadInput
from grader.service.context import Service
from grader.service.queue.job_kinds import JOB_KINDS
from grader.service.queue.jobs import enqueue
from grader.storage.tables.jobs import Job


class RetryLater(Exception):
    """Raised by a handler to be run again after `delay`. It does not count as a fault."""

    def __init__(self, delay: timedelta, reason: str) -> None:
        super().__init__(reason)
        self.delay = delay


def enqueue_job(
    session: Session,
    now: datetime,
    name: str,
    arguments: dict[str, Any],
    *,
    course_id: int | None,
    person_id: int | None = None,
    not_before: datetime | None = None,
) -> Job:
    """Unless its kind has a priority, a job that a person waits for is queued like an upload, and any other behind."""
    if name not in JOB_KINDS:
        raise LookupError(f"the job {name} is not listed in job_kinds")
    job = Job(kind=name, arguments=arguments, course_id=course_id, person_id=person_id, ready_at=not_before)
    if (priority := JOB_KINDS[name].priority) is not None:
        job.priority = priority
    return enqueue(session, now, job, background=person_id is None)


def run_handler(service: Service, job: Job) -> dict[str, Any]:
    try:
        result: dict[str, Any] = pkgutil.resolve_name(JOB_KINDS[job.kind].handler)(service, job.arguments)
    except BadInput as error:
        return {"refused": str(error)}
    return result
