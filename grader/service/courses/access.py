"""What an address names, for the person who visits it."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.service.assignments.versions import find_assignment
from grader.service.context import Service
from grader.service.courses.courses import find_enrolment
from grader.service.errors import NotFound
from grader.service.gradebook.student_records import counts_for
from grader.service.submissions.admission import require_open
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.submissions import Submission


def visit(service: Service, person_id: int, course: str, slug: str | None) -> tuple[Enrolment, Assignment | None]:
    with service.read() as session:
        viewer = find_enrolment(session, course, person_id)
        if slug is None:
            return viewer, None
        assignment = find_assignment(session, viewer.course_id, slug)
        require_open(session, service.now(), assignment, viewer)
        return viewer, assignment


def find_submission(session: Session, viewer: Enrolment, assignment: Assignment, submission_id: int) -> Submission:
    """Raises `NotFound` alike for what does not exist and for what is another student's."""
    query = select(Submission).filter_by(id=submission_id, assignment_id=assignment.id)
    submission = session.scalar(query if viewer.is_staff else query.where(counts_for(viewer.person_id)))
    if submission is None:
        raise NotFound(f"There is no submission {submission_id} that you may see.")
    return submission


def find_student(session: Session, course_id: int, person_id: int) -> Enrolment:
    """Also one who has dropped the course."""
    student = session.scalar(select(Enrolment).filter_by(course_id=course_id, person_id=person_id, role="student"))
    if student is None:
        raise NotFound("This course has no such student.")
    return student
