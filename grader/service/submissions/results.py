"""Reading submissions' status, reports, scores and files, and waiting for a result."""

import time
from dataclasses import dataclass
from datetime import datetime
from threading import BoundedSemaphore

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from grader.course.counted_results import counted_report
from grader.model.files import Files
from grader.model.report import Report
from grader.service.accounts.people import person_by_login
from grader.service.context import Service
from grader.service.gradebook.counted_scores import RUN_COLUMNS, shown_scores
from grader.service.locating.locations import with_locations
from grader.service.locating.scheduling import Outlook, outlook
from grader.service.queue.jobs import place_in_queue
from grader.service.submissions.authors import counts_for
from grader.service.submissions.visibility import find_submission_by_id, seen_by, visible_to
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.submissions import STANDS, Run, Submission

PENDING = ("queued", "grading")
MOST_WAITERS = 4
"""In one process, so that waiting never takes the threads that uploads need."""

_waiters = BoundedSemaphore(MOST_WAITERS)


@dataclass(frozen=True)
class VisibleSubmission:
    submission: Submission
    """With its `assignment` loaded."""
    viewer: Enrolment
    report: Report | None
    """Counted against the current version, without what the viewer may not see yet."""
    place: int | None
    """In the queue, from 1."""
    locating: Outlook | None = None
    """When the report's faulty lines may come, if they are still searched for."""


def read_result(service: Service, person_id: int, submission_id: int, wait: float = 0) -> VisibleSubmission:
    """If there is no result yet, this may `wait` so many seconds for one."""
    with service.read() as session:
        submission, viewer = find_submission_by_id(session, person_id, submission_id)
        seen = result_for(session, service.now(), viewer, submission.assignment, submission)
    if wait and seen.submission.status in PENDING and _await_result(service, submission_id, wait):
        return read_result(service, person_id, submission_id)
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


def result_for(
    session: Session, now: datetime, viewer: Enrolment, assignment: Assignment, submission: Submission
) -> VisibleSubmission:
    if (run := submission.run) is None:
        place = place_in_queue(session, submission.id) if submission.status == "queued" else None
        return VisibleSubmission(submission, viewer, None, place)
    whole = run.report
    shown = counted_report(seen_by(session, now, viewer, assignment), whole)
    # First, so that the lines of a search that ends in between are not missed.
    locating = outlook(session, now, run, whole, shown)
    report = with_locations(session, run.id, shown, for_staff=viewer.is_staff)
    return VisibleSubmission(submission, viewer, report, None, locating)


def list_results(
    service: Service,
    viewer: Enrolment,
    assignment: Assignment,
    *,
    login: str | None,
    status: str | None,
    after: int,
    limit: int,
    set_aside: bool = False,
) -> list[tuple[Submission, float | None, float | None]]:
    """Each with the score that the viewer may see, and what that is out of. Either those that count, or the others."""
    query = (
        select(Submission, *RUN_COLUMNS)
        .outerjoin(Run, Run.id == Submission.run_id)
        .where(Submission.assignment_id == assignment.id, Submission.id > after, *visible_to(viewer))
        .where(~STANDS if set_aside else STANDS)
        .options(joinedload(Submission.person))
    )
    if status:
        query = query.where(Submission.status == status)
    with service.read() as session:
        if login is not None:
            if (person := person_by_login(session, login)) is None:
                return []
            query = query.where(counts_for(person.id))
        rows = session.execute(query.order_by(Submission.id).limit(limit)).all()
        scores = shown_scores(session, seen_by(session, service.now(), viewer, assignment), [row[1:] for row in rows])
        return [(row[0], *score) for row, score in zip(rows, scores, strict=True)]


def submitted_files(service: Service, person_id: int, submission_id: int) -> Files:
    with service.read() as session:
        submission, _ = find_submission_by_id(session, person_id, submission_id)
        return load_files(session, submission.files)
