"""Loads the viewer's enrolment and the assignments or student that a request names, if they may see them."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.service.assignments.versions import find_assignment
from grader.service.context import Service
from grader.service.courses.courses import find_enrolment
from grader.service.errors import NotFound
from grader.service.gradebook.grades import gradebook
from grader.service.submissions.admission import require_open
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment


def load_viewer(service: Service, person_id: int, course: str, slug: str | None) -> tuple[Enrolment, Assignment | None]:
    with service.read() as session:
        viewer = find_enrolment(session, course, person_id)
        if slug is None:
            return viewer, None
        assignment = find_assignment(session, viewer.course_id, slug)
        require_open(session, service.now(), assignment, viewer)
        return viewer, assignment


def find_student(session: Session, course_id: int, person_id: int) -> Enrolment:
    """A student's enrolment, even if they have dropped the course."""
    student = session.scalar(select(Enrolment).filter_by(course_id=course_id, person_id=person_id, role="student"))
    if student is None:
        raise NotFound("This course has no such student.")
    return student


def visible_assignments(service: Service, viewer: Enrolment) -> list[Assignment]:
    """For a student, only those that have opened."""
    with service.read() as session:
        book = gradebook(session, service.now(), viewer.course, [])
    return [each for each in book.assignments if viewer.is_staff or book.is_open(each.id)]
