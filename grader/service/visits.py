"""What an address names, for the person who visits it."""

from grader.service.admission import require_open
from grader.service.assignments import find_assignment
from grader.service.base import Service
from grader.service.courses import find_enrolment
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment


def visit(service: Service, person_id: int, course: str, slug: str | None) -> tuple[Enrolment, Assignment | None]:
    with service.read() as session:
        viewer = find_enrolment(session, course, person_id)
        if slug is None:
            return viewer, None
        assignment = find_assignment(session, viewer.course_id, slug)
        require_open(session, service.now(), assignment, viewer)
        return viewer, assignment
