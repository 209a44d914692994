"""Whom a submission counts for: its uploader, and the partner that it is shared with."""

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from grader.storage.tables.partners import SharedSubmission
from grader.storage.tables.submissions import Submission


def counts_for(person_id: int) -> ColumnElement[bool]:
    """A condition on submissions: the person uploaded it, or their partner did for both."""
    shared = select(SharedSubmission.submission_id).filter_by(person_id=person_id)
    return or_(Submission.person_id == person_id, Submission.id.in_(shared))


def authors_of(session: Session, submission: Submission) -> list[int]:
    """The people whom a submission counts for, the uploader first."""
    shared = select(SharedSubmission.person_id).filter_by(submission_id=submission.id)
    return [submission.person_id, *session.scalars(shared)]
