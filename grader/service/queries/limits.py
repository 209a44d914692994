"""How many queries one person may send, and how much of the workers' time they may take."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from grader.service.accounts.people import lock_people
from grader.service.errors import TooOften
from grader.service.queue.jobs import Priority
from grader.storage.tables.jobs import Job

MINUTES = 10
MOST_QUERIES, MOST_SECONDS = 60, 120
"""In any `MINUTES`."""
KEPT = timedelta(hours=1)
"""A query holds a copy of the program's text, so a person's next query deletes those that are older."""


def make_room(session: Session, now: datetime, person_id: int) -> None:
    """For one more query. It takes the place of any that still waits. Raises `TooOften`."""
    lock_people(session, [person_id])
    own = (Job.person_id == person_id, Job.priority == Priority.QUERY)
    since = now - timedelta(minutes=MINUTES)
    recent = session.execute(
        select(Job.state, Job.started_at, Job.finished_at, Job.lost_seconds).where(*own, Job.created_at > since)
    ).all()
    seconds = sum(job.lost_seconds for job in recent) + sum(
        ((job.finished_at or now) - job.started_at).total_seconds()
        for job in recent
        if job.started_at and job.state not in ("queued", "cancelled")
    )
    if len(recent) >= MOST_QUERIES or seconds >= MOST_SECONDS:
        raise TooOften(
            f"In {MINUTES} minutes you can run {MOST_QUERIES} queries, for {MOST_SECONDS} seconds in all. "
            "Wait a few minutes. You can still hand in."
        )
    session.execute(update(Job).where(*own, Job.state == "queued").values(state="cancelled", finished_at=now))
    session.execute(delete(Job).where(*own, Job.finished_at < now - KEPT))
