"""Work that the site leaves to a worker, because it needs the sandbox or takes long.

An errand is a function `run(service, arguments) -> result`, listed in `job_kinds.ERRANDS`. Both are JSON objects; files
travel as manifests. A `BadInput` ends it with the result `{"refused": message}`, `Later` puts it back, and anything
else is a fault, which is tried again. It may run more than once.
"""

import pkgutil
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy.orm import Session

from grader.model.errors import BadInput
from grader.service.context import Service
from grader.service.queue.job_kinds import ERRANDS
from grader.service.queue.jobs import enqueue
from grader.storage.tables.jobs import Job


class Later(Exception):
    """Run this errand again after `delay`, however often it has asked before."""

    def __init__(self, delay: timedelta, reason: str) -> None:
        super().__init__(reason)
        self.delay = delay


def send_errand(
    session: Session,
    now: datetime,
    name: str,
    arguments: dict[str, Any],
    *,
    course_id: int | None,
    person_id: int | None = None,
    not_before: datetime | None = None,
) -> Job:
    """An errand that a person waits for takes its turn among uploads. Any other runs in the background."""
    if name not in ERRANDS:
        raise LookupError(f"the errand {name} is not listed in job_kinds")
    job = Job(kind=name, arguments=arguments, course_id=course_id, person_id=person_id, ready_at=not_before)
    return enqueue(session, now, job, background=person_id is None)


def run_errand(service: Service, job: Job) -> dict[str, Any]:
    try:
        result: dict[str, Any] = pkgutil.resolve_name(ERRANDS[job.kind].handler)(service, job.arguments)
    except BadInput as error:
        return {"refused": str(error)}
    return result
