"""Who may see a submission, and who may see the results of its hidden problems.

Staff see everything in their course. A student sees the submissions that count for them, and the results of hidden
problems only from their own release: the assignment's, or their own or their partner's deadline if that is later.
"""

from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session, joinedload

from grader.course.policy import CourseRules, GradedAssignment
from grader.service.errors import NotFound
from grader.service.gradebook.policy_store import graded_assignment, policy_of
from grader.service.gradebook.student_records import awaited_releases
from grader.service.submissions.authors import counts_for
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.submissions import STANDS, Submission

IS_SHOWN_TO_AUTHORS = STANDS | Submission.import_id.is_(None)
"""Imported work that is set aside may be somebody else's."""


def seen_by(session: Session, now: datetime, viewer: Enrolment, assignment: Assignment) -> GradedAssignment:
    """The assignment without what is withheld from the viewer. Count every result against it before it is shown."""
    graded = graded_assignment(assignment, policy_of(session, assignment))
    if viewer.is_staff:
        return graded
    rules = CourseRules(assignment.course.timezone, 0, {graded.id: graded}, course_id=assignment.course_id)
    is_awaited = awaited_releases(session, now, rules, [viewer.person_id])[viewer.person_id]
    return graded.withholding() if is_awaited else graded


def visible_to(viewer: Enrolment) -> list[ColumnElement[bool]]:
    """Conditions on the submissions of the viewer's course."""
    return [] if viewer.is_staff else [counts_for(viewer.person_id), IS_SHOWN_TO_AUTHORS]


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
    if submission is None or submission.assignment.state != "published":
        raise _not_found(submission_id)
    members = select(Enrolment).filter_by(course_id=submission.assignment.course_id, dropped=False)
    viewer = session.scalar(members.filter_by(person_id=person_id))
    if viewer is None:
        raise _not_found(submission_id)
    return find_submission(session, viewer, submission.assignment, submission_id), viewer


def _not_found(submission_id: int) -> NotFound:
    return NotFound(f"There is no submission {submission_id} that you may see.")
