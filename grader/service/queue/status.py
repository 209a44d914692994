"""The state of the queue and the workers, for staff and for monitoring."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func, select

from grader.service.context import Service
from grader.service.queue import jobs, leases
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment
from grader.storage.tables.jobs import Job, Worker
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Submission

STALLED_AFTER = timedelta(minutes=1)
RECENT = timedelta(minutes=10)
MOST_FAILURES_LISTED = 100


@dataclass(frozen=True)
class WorkerState:
    worker: Worker
    answering: bool
    job: Job | None


@dataclass(frozen=True)
class QueueState:
    """The whole installation's, since its courses share the workers."""

    waiting: int
    """Jobs that someone waits for."""
    background: int
    """With the typed queries, which give way to uploads too."""
    running: int
    failed: int
    longest_wait: timedelta
    """Of the jobs that are first for their person."""
    recently_done: int
    workers: list[WorkerState]
    warning: str | None


@dataclass(frozen=True)
class CourseQueue:
    state: QueueState
    failed: int
    failures: Sequence[tuple[Job, str | None, str | None]]
    """The newest, each with the name of whoever waited for it, and the id of its submission's assignment."""


def check_database(service: Service) -> None:
    """Raises `Unavailable`."""
    with service.read() as session:
        session.execute(select(Job.id).limit(1))


def queue_state(service: Service) -> QueueState:
    now = service.now()
    with service.read() as session:
        ready = session.execute(
            # A job that was set aside is known to be slow, and its wait is no sign of trouble.
            select(Job.priority, func.count(), func.min(Job.ready_at).filter(Job.lost_seconds == 0))
            .where(Job.state == "queued", Job.ready_at <= now)
            .group_by(Job.priority)
        ).all()
        running = session.scalars(select(Job).filter_by(state="running")).all()
        failed = session.scalars(select(func.count()).where(Job.state == "failed")).one()
        # With the state under WHERE, SQLite would take that index, and read every job that was ever done.
        is_done = Job.state == "done"
        recent = select(func.count().filter(is_done), func.max(Job.finished_at).filter(is_done))
        done, last_done = session.execute(recent.where(Job.finished_at > now - RECENT)).one()
        held = {job.worker: job for job in running}
        workers = [
            WorkerState(worker, now - worker.seen_at < leases.LEASE, held.get(worker.name))
            for worker in session.scalars(select(Worker).order_by(Worker.name))
        ]
    counts = {priority: count for priority, count, _ in ready}
    since = {priority: oldest for priority, _, oldest in ready if oldest}
    still_since = max(filter(None, (min(since.values()), last_done))) if since else now
    background = sum(counts.pop(each, 0) for each in jobs.Priority if each >= jobs.Priority.QUERY)
    return QueueState(
        waiting=sum(counts.values()),
        background=background,
        running=len(running),
        failed=failed,
        longest_wait=now - since.get(jobs.Priority.FRONT, now),
        recently_done=done,
        workers=workers,
        warning=_warning(workers, now - still_since, uploads_wait=any(each in since for each in counts)),
    )


def _warning(workers: list[WorkerState], standstill: timedelta, *, uploads_wait: bool) -> str | None:
    answering = [each for each in workers if each.answering]
    if not answering:
        return "No worker is running. Uploads are kept, and will be graded when one starts."
    # One worker is kept free of background jobs, so they may well wait behind a long one.
    if standstill < STALLED_AFTER or (not uploads_wait and any(each.job for each in answering)):
        return None
    cause = (
        "Every worker is on a long job."
        if all(each.job for each in answering)
        else "Some workers take no job: see their logs."
    )
    return f"The queue has stalled: jobs are waiting, and none has finished for over a minute. {cause}"


def course_queue(service: Service, course_id: int) -> CourseQueue:
    own = (Job.state == "failed", Job.course_id == course_id)
    with service.read() as session:
        failed = session.scalars(select(func.count()).where(*own)).one()
        newest = (
            select(Job, Person.name, Assignment.slug)
            .outerjoin(Person, Person.id == Job.person_id)
            .outerjoin(Submission, Submission.id == Job.submission_id)
            .outerjoin(Assignment, (Assignment.id == Submission.assignment_id) & IS_PUBLISHED)
            .where(*own)
            .order_by(Job.id.desc())
        )
        failures = [(job, name, slug) for job, name, slug in session.execute(newest.limit(MOST_FAILURES_LISTED))]
    return CourseQueue(queue_state(service), failed, failures)
