"""A submission, as one person may see it."""

import time
from dataclasses import dataclass
from datetime import datetime
from threading import BoundedSemaphore

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from grader.model.report import Report
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.gradebook.student_records import authors_of
from grader.service.queue.jobs import place_in_queue
from grader.service.submissions.runs import without_hidden
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.submissions import Submission

PENDING = ("queued", "grading")
MOST_WAITERS = 4
"""In one process, so that waiting never takes the threads that uploads need."""

_waiters = BoundedSemaphore(MOST_WAITERS)


@dataclass(frozen=True)
class Seen:
    submission: Submission
    """With its `assignment` loaded."""
    viewer: Enrolment
    report: Report | None
    """Without what the viewer may not see yet."""
    place: int | None
    """In the queue, from 1."""


def see_submission(service: Service, person_id: int, submission_id: int, wait: float = 0) -> Seen:
    """If there is no result yet, this may `wait` so many seconds for one."""
    with service.read() as session:
        seen = seen_by(session, service.now(), person_id, submission_id)
    if wait and seen.submission.status in PENDING and _await_result(service, submission_id, wait):
        return see_submission(service, person_id, submission_id)
    return seen


def _await_result(service: Service, submission_id: int, seconds: float) -> bool:
    """Returns once there is a result or the time is up. False if too many are waiting already."""
    if not _waiters.acquire(blocking=False):
        return False
    try:
        started, query = time.monotonic(), select(Submission.status).filter_by(id=submission_id)
        while (waited := time.monotonic() - started) < seconds:
            time.sleep(max(0.02, waited / 25))
            with service.read() as session:
                if session.connection().scalar(query) not in PENDING:
                    break
        return True
    finally:
        _waiters.release()


def seen_by(session: Session, now: datetime, person_id: int, submission_id: int) -> Seen:
    """Raises `NotFound` alike for what does not exist and for what is someone else's."""
    missing = NotFound(f"There is no submission {submission_id} that you may see.")
    submission = session.get(Submission, submission_id, options=[joinedload(Submission.assignment)])
    if submission is None:
        raise missing
    viewer = session.scalar(
        select(Enrolment).filter_by(course_id=submission.assignment.course_id, person_id=person_id, dropped=False)
    )
    if viewer is None or not (viewer.is_staff or person_id in authors_of(session, submission)):
        raise missing
    report = submission.run.report if submission.run else None
    if report and not (viewer.is_staff or submission.assignment.is_released(now)):
        report = without_hidden(report)
    place = place_in_queue(session, submission.id) if submission.status == "queued" else None
    return Seen(submission, viewer, report, place)
