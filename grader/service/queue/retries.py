"""Retrying a job: by itself after a fault or a lost worker, and by staff once it has failed for good."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.service import audit
from grader.service.context import Service
from grader.service.errors import Conflict, NotFound
from grader.service.queue.jobs import requeue
from grader.service.queue.leases import finish, lock_attempt, put_back, set_upload_status
from grader.storage.tables.jobs import Job

MOST_FAULTS = 5


def count_fault(session: Session, now: datetime, job: Job, error: str, *, waited: bool = False) -> None:
    """Queue the job again, after a pause from its second fault on. At `MOST_FAULTS` it fails for good."""
    job.faults, job.error = job.faults + 1, error
    if job.faults < MOST_FAULTS:
        put_back(session, job, job.ready_at if waited or job.faults == 1 else now + timedelta(seconds=job.faults))
    else:
        finish(session, now, job, "failed")
        set_upload_status(session, job, "failed")


def reclaim(service: Service) -> list[Job]:
    """Queue again the jobs whose lease has expired, because their worker died or stalled."""
    now = service.now()
    with service.read() as session:
        overdue = session.scalars(select(Job).where(Job.state == "running", Job.lease_ends_at < now)).all()
    taken = []
    for claimed in overdue:
        with service.write() as session:
            job = lock_attempt(session, claimed)
            if job is not None and job.lease_ends_at == claimed.lease_ends_at:
                count_fault(session, now, job, f"The worker {job.worker} stopped answering.", waited=True)
                taken.append(job)
    return taken


def retry(service: Service, course_id: int, job_id: int | None, actor_id: int | None) -> int:
    """Queue one of a course's failed jobs again or, without `job_id`, all of them. Returns how many."""
    with service.read() as session:
        chosen = select(Job).filter_by(course_id=course_id).order_by(Job.id)
        found = session.scalars(
            chosen.filter_by(state="failed") if job_id is None else chosen.filter_by(id=job_id)
        ).all()
    if job_id is not None and not found:
        raise NotFound(f"This course has no job {job_id}.")
    retried = 0
    for job in found:
        with service.write() as session:
            retried += _retry(session, service.now(), job, actor_id)
    if job_id is not None and not retried:
        raise Conflict(f"Job {job_id} is not a failed one. Someone may have retried it already.")
    return retried


def _retry(session: Session, now: datetime, failed: Job, actor_id: int | None) -> bool:
    job = lock_attempt(session, failed, "failed")
    if job is None:
        return False
    requeue(session, now, job)
    set_upload_status(session, job, "queued")
    summary = f"Retried job {job.id}" + (f", for submission {job.submission_id}" if job.submission_id else "")
    audit.record(session, now, audit.Actor(actor_id, job.course_id), "job.retry", summary, job=job.id)
    return True
