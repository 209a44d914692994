"""Job leases, which give each job exactly one result.

A worker claims a job for a short lease, and renews it while it works. If the lease runs out, the job goes back in the
queue. Whatever ends an attempt first checks, under the row's lock, that no later attempt has claimed the job.
"""

from datetime import datetime, timedelta

from sqlalchemy import bindparam, case, exists, func, or_, select, update
from sqlalchemy.orm import Session, aliased

from grader.service.accounts.people import lock_people
from grader.service.queue.job_kinds import INTERRUPTIBLE
from grader.service.queue.jobs import ORDER, UNFINISHED, Priority, bring_forward
from grader.storage.tables.jobs import Job, Worker
from grader.storage.tables.submissions import Submission

LEASE = timedelta(seconds=15)
MOST_LOST_SECONDS = 10
"""A job that has run longer than this before being set aside no longer uses the quick lane."""

# A new upload is ready even if the clock of the machine that took it is ahead of ours.
_READY = or_(Job.ready_at <= bindparam("now"), (Job.kind == "grade") & (Job.attempt == 0))
# Of several workers, the first by name is kept free for uploads: a regrade in its hands would make one wait.
_KEPT_FREE = select(case((func.count() > 1, func.min(Worker.name)), else_="")).where(
    Worker.seen_at > bindparam("since")
)
_MAY_TAKE = or_(
    Job.priority < Priority.BACKGROUND, Job.kind == "grade", _KEPT_FREE.scalar_subquery() != bindparam("name")
)
# One person occupies one worker. Their jobs that are still to be claimed count too, or two workers could each take one.
_OTHER = aliased(Job)
_HAS_ANOTHER_WORKER = exists().where(
    _OTHER.person_id == Job.person_id,
    _OTHER.priority < Priority.QUERY,
    _OTHER.state.in_(UNFINISHED),
    case(
        (_OTHER.state == "running", _OTHER.worker != bindparam("name")),
        else_=(_OTHER.id < Job.id) & (_OTHER.ready_at <= bindparam("now")),
    ),
)
_FIRST = (
    select(Job.id)
    .where(Job.state == "queued", _READY, _MAY_TAKE, (Job.priority >= Priority.QUERY) | ~_HAS_ANOTHER_WORKER)
    .order_by(*ORDER)
    .limit(1)
)
_QUICKEST = (
    select(Job.id)
    .where(Job.state == "queued", _READY, Job.priority < Priority.QUERY, Job.kind.in_(INTERRUPTIBLE))
    .where(Job.lost_seconds <= bindparam("most_lost"))
    .order_by(Job.lost_seconds, *ORDER)
    .limit(1)
)
_CLAIM, _CLAIM_QUICKEST = (
    update(Job)
    .where(Job.id == chosen.with_for_update(skip_locked=True, key_share=True).scalar_subquery())
    .values(state="running", attempt=Job.attempt + 1, worker=bindparam("name"))
    .values(started_at=bindparam("now"), lease_ends_at=bindparam("until"))
    .returning(Job)
    .execution_options(synchronize_session=False)
    for chosen in (_FIRST, _QUICKEST)
)
_ATTEMPT = (
    select(Job)
    .filter_by(id=bindparam("job"), attempt=bindparam("attempt"), state=bindparam("state"))
    .with_for_update(key_share=True)
)
_SET_STATUS = update(Submission).filter_by(id=bindparam("submission"), run_id=None).values(status=bindparam("shown"))


def claim(session: Session, now: datetime, worker: str) -> Job | None:
    """The first job in the queue that this worker may take."""
    job = session.scalar(_CLAIM, {"now": now, "since": now - LEASE, "until": now + LEASE, "name": worker})
    if job is not None:
        set_upload_status(session, job, "grading")
    return job


def claim_quickest(session: Session, now: datetime, worker: str) -> Job | None:
    """Claim, of the jobs that people wait for, the one that has run least before being set aside."""
    values = {"now": now, "until": now + LEASE, "name": worker, "most_lost": MOST_LOST_SECONDS}
    job = session.scalar(_CLAIM_QUICKEST, values)
    if job is not None:
        set_upload_status(session, job, "grading")
    return job


def quick_job_waits(session: Session, now: datetime, most_lost: int = MOST_LOST_SECONDS) -> bool:
    """Whether `claim_quickest` would find a job that has lost no more than so many seconds."""
    return session.scalar(_QUICKEST, {"now": now, "most_lost": min(most_lost, MOST_LOST_SECONDS)}) is not None


def more_urgent_waits(session: Session, now: datetime, worker: str, priority: int) -> bool:
    """Whether `claim` would find a job that comes before any of this priority."""
    values = {"now": now, "since": now - LEASE, "name": worker}
    return session.scalar(_FIRST.where(Job.priority < priority), values) is not None


def renew(session: Session, now: datetime, job: Job) -> None:
    session.execute(
        update(Job).filter_by(id=job.id, attempt=job.attempt, state="running").values(lease_ends_at=now + LEASE)
    )


def lock_attempt(session: Session, claimed: Job, state: str = "running") -> Job | None:
    """The job's row, locked, if it is still in this state and no later attempt has claimed it."""
    if claimed.person_id is not None:
        # People are always locked before jobs, so that nothing deadlocks.
        lock_people(session, [claimed.person_id])
    return session.scalar(_ATTEMPT, {"job": claimed.id, "attempt": claimed.attempt, "state": state})


def finish(session: Session, now: datetime, job: Job, state: str) -> None:
    job.state, job.finished_at, job.lease_ends_at = state, now, None
    if job.person_id is not None and job.priority == Priority.FRONT:
        bring_forward(session, now, job.person_id)


def put_back(session: Session, job: Job, ready_at: datetime) -> None:
    job.state, job.ready_at, job.lease_ends_at = "queued", ready_at, None
    set_upload_status(session, job, "queued")


def set_upload_status(session: Session, job: Job, status: str) -> None:
    """Copy a `grade` job's state to its submission, unless that already has a run that counts."""
    if job.kind == "grade":
        session.connection().execute(_SET_STATUS, {"submission": job.submission_id, "shown": status})
