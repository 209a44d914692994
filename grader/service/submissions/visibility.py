"""Who may see a submission, and who may see the results of its hidden problems.

Staff see everything in their course. A student sees the submissions that count for them, and the results of hidden
problems only once the assignment's grades are released.
"""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, case, select
from sqlalchemy.orm import QueryableAttribute, Session, joinedload

from grader.model.report import Report
from grader.service.errors import NotFound
from grader.service.submissions.authors import counts_for
from grader.storage.tables.assignments import Assignment, ProblemSummary
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.submissions import Run, Submission


def is_released(assignment: Assignment, now: datetime) -> bool:
    return assignment.released_at is not None and assignment.released_at <= now


def sees_hidden(viewer: Enrolment | None, assignment: Assignment, now: datetime) -> bool:
    """Here and below, a `viewer` of None stands for any student."""
    return (viewer is not None and viewer.is_staff) or is_released(assignment, now)


def withheld_problems(viewer: Enrolment | None, assignment: Assignment, now: datetime) -> list[ProblemSummary]:
    """The problems whose results the viewer may not see yet."""
    if sees_hidden(viewer, assignment, now):
        return []
    return [problem for problem in assignment.version.problems if problem["hidden"]]


def visible_report(viewer: Enrolment | None, assignment: Assignment, now: datetime, report: Report) -> Report:
    return report if sees_hidden(viewer, assignment, now) else report.without_hidden()


def score_columns(
    viewer: Enrolment | None, assignment: Assignment, now: datetime
) -> tuple[QueryableAttribute[float], QueryableAttribute[float]]:
    """The columns with the score that the viewer may see, and with what that is out of."""
    if sees_hidden(viewer, assignment, now):
        return Run.score, Run.max_score
    return Run.visible_score, Run.visible_max_score


def score_withholding(assignment_ids: Collection[int]) -> ColumnElement[Any]:
    """A run's score, without its hidden problems if it belongs to one of these assignments."""
    return case((Submission.assignment_id.in_(assignment_ids), Run.visible_score), else_=Run.score)


def visible_to(viewer: Enrolment) -> list[ColumnElement[bool]]:
    """Conditions on the submissions of the viewer's course."""
    return [] if viewer.is_staff else [counts_for(viewer.person_id)]


def find_submission(session: Session, viewer: Enrolment, assignment: Assignment, submission_id: int) -> Submission:
    """Raises the same `NotFound` for a submission that does not exist and for another student's."""
    query = select(Submission).filter_by(id=submission_id, assignment_id=assignment.id)
    submission = session.scalar(query.where(*visible_to(viewer)))
    if submission is None:
        raise _not_found(submission_id)
    return submission


def find_submission_by_id(session: Session, person_id: int, submission_id: int) -> tuple[Submission, Enrolment]:
    """`find_submission`, where the course is not known. Loads its `assignment`, and returns the viewer too."""
    submission = session.get(Submission, submission_id, options=[joinedload(Submission.assignment)])
    if submission is None:
        raise _not_found(submission_id)
    members = select(Enrolment).filter_by(course_id=submission.assignment.course_id, dropped=False)
    viewer = session.scalar(members.filter_by(person_id=person_id))
    if viewer is None:
        raise _not_found(submission_id)
    return find_submission(session, viewer, submission.assignment, submission_id), viewer


def _not_found(submission_id: int) -> NotFound:
    return NotFound(f"There is no submission {submission_id} that you may see.")
