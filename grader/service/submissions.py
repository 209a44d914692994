"""A submission, as one person may see it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from grader.model.report import Report
from grader.service.base import Service
from grader.service.errors import NotFound
from grader.service.jobs import place_in_queue
from grader.service.records import authors_of
from grader.service.runs import without_hidden
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.submissions import Submission


@dataclass(frozen=True)
class Seen:
    submission: Submission
    """With its `assignment` loaded."""
    viewer: Enrolment
    report: Report | None
    """Without what the viewer may not see yet."""
    place: int | None
    """In the queue, from 1."""


def see_submission(service: Service, person_id: int, submission_id: int) -> Seen:
    with service.read() as session:
        return seen_by(session, service.now(), person_id, submission_id)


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
