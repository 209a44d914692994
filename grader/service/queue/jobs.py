"""Adding jobs to the queue, and their priorities.

Each person has at most one job with priority `FRONT`, and their others wait as `FURTHER`. When that job ends, their
next becomes the last of the `FRONT` jobs. So fifty uploads cost the others no more than one, and none starves.
Typed queries come after all of those, and before the jobs that nobody waits for. The search for faulty lines
comes after those too, since some of them give scores.
"""

from collections.abc import Sequence
from datetime import datetime
from enum import IntEnum
from typing import Any

from sqlalchemy import Select, bindparam, func, insert, literal, select, tuple_, update
from sqlalchemy.orm import Session

from grader.service.accounts.people import lock_people
from grader.service.context import wake_after_commit
from grader.storage.tables.jobs import Job

UNFINISHED = ("queued", "running")
ORDER = (Job.priority, Job.ready_at, Job.id)


class Priority(IntEnum):
    FRONT = 0
    FURTHER = 1
    QUERY = 2
    BACKGROUND = 3
    LOCATING = 4
    LOCATING_LATER = 5
    IDLE = 6


_PERSONS_NEXT = (
    select(Job)
    .where(Job.person_id == bindparam("person"), Job.state.in_(UNFINISHED), Job.priority == bindparam("priority"))
    .order_by(Job.id)
    .limit(1)
)


def enqueue(session: Session, now: datetime, job: Job, *, background: bool = False) -> Job:
    """Add a job. Unless it has a `ready_at`, it may start at once. A `priority` that it has is kept."""
    if job.priority is None:
        job.priority = Priority.BACKGROUND if background else _priority_for(session, job.person_id)
    job.created_at, job.ready_at = now, job.ready_at or now
    session.add(job)
    session.flush()
    wake_after_commit(session)
    return job


def requeue(session: Session, now: datetime, job: Job) -> None:
    """Give a failed job a fresh start, at the back of its line."""
    if job.priority < Priority.QUERY:
        job.priority = _priority_for(session, job.person_id)
    job.state, job.faults, job.ready_at, job.finished_at = "queued", 0, now, None
    wake_after_commit(session)


def enqueue_regrades(
    session: Session, now: datetime, course_id: int, version_id: int, submission_ids: Sequence[int]
) -> list[int]:
    """Grade submissions again when nobody is waiting. Each job leaves a run that does not count yet.

    Returns the jobs' ids, in the order of the submissions.
    """
    if not submission_ids:
        return []
    shared = {"kind": "regrade", "course_id": course_id, "version_id": version_id, "priority": Priority.BACKGROUND}
    rows = [{**shared, "submission_id": each, "created_at": now, "ready_at": now} for each in submission_ids]
    jobs = {
        row.submission_id: row.id for row in session.execute(insert(Job).returning(Job.submission_id, Job.id), rows)
    }
    wake_after_commit(session, len(rows))
    return [jobs[each] for each in submission_ids]


def cancel(session: Session, now: datetime, job_ids: Sequence[int] | Select[Any]) -> None:
    """Drop background jobs. One that is running goes on, but its result is not taken."""
    session.execute(
        update(Job)
        .where(Job.id.in_(job_ids), Job.priority == Priority.BACKGROUND, Job.state.in_((*UNFINISHED, "failed")))
        .values(state="cancelled", finished_at=now)
    )


def place_in_queue(session: Session, submission_id: int) -> int | None:
    """1 if this upload is graded next; None if it is not waiting."""
    job = session.scalar(select(Job).filter_by(submission_id=submission_id, kind="grade", state="queued"))
    if job is None:
        return None
    own = tuple_(*(literal(getattr(job, column.key), column.type) for column in ORDER))
    return session.scalar(select(func.count()).where(Job.state == "queued", tuple_(*ORDER) <= own))


def bring_forward(session: Session, now: datetime, person_id: int) -> None:
    """After a person's `FRONT` job has ended, move their next one up. The caller has locked them."""
    following = session.scalar(_PERSONS_NEXT, {"person": person_id, "priority": Priority.FURTHER})
    if following is not None:
        following.priority, following.ready_at = Priority.FRONT, max(now, following.ready_at)


def _priority_for(session: Session, person_id: int | None) -> Priority:
    if person_id is None:
        return Priority.FRONT
    lock_people(session, [person_id])
    ahead = session.scalar(_PERSONS_NEXT, {"person": person_id, "priority": Priority.FRONT})
    return Priority.FRONT if ahead is None else Priority.FURTHER
