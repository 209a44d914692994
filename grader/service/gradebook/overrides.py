"""Setting and lifting an override of a student's grade."""

from sqlalchemy.orm import Session

from grader.course.explanations import number
from grader.service import audit
from grader.service.accounts.people import lock_people
from grader.service.context import Service
from grader.service.courses.access import find_student
from grader.service.errors import Conflict
from grader.service.forms import typed_points, typed_text
from grader.service.gradebook.grades import gradebook
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.marks import Override


def set_override(
    service: Service, viewer: Enrolment, assignment: Assignment, person_id: int, points: str, reason: str
) -> None:
    given, reason = typed_points(points, assignment.version.max_score, "An override"), typed_text(reason, "a reason")
    with service.write() as session:
        student, now = _locked(session, assignment, person_id), service.now()
        before = gradebook(session, now, assignment.course, [person_id]).grade(person_id, assignment.id)
        if before.status == "excused":
            raise Conflict(f"{student.person.name} is excused from {assignment.slug}. Lift the excusal first.")
        whose = {"assignment_id": assignment.id, "person_id": person_id}
        session.merge(Override(**whose, points=given, reason=reason, author_id=viewer.person_id, created_at=now))
        was = before.status if before.points is None else number(before.points)
        summary = f"Changed the grade of {student.person.name} in {assignment.slug} from {was} to {number(given)}"
        audit.record(
            session, now, audit.Actor.of(viewer), "override.set", summary, login=student.person.login, reason=reason
        )


def lift_override(service: Service, viewer: Enrolment, assignment: Assignment, person_id: int, reason: str) -> None:
    reason = typed_text(reason, "a reason")
    with service.write() as session:
        student = _locked(session, assignment, person_id).person
        override = session.get(Override, (assignment.id, person_id))
        if override is None:
            raise Conflict(f"{student.name} has no override in {assignment.slug}.")
        session.delete(override)
        summary = f"Lifted the override of {number(override.points)} for {student.name} in {assignment.slug}"
        audit.record(
            session, service.now(), audit.Actor.of(viewer), "override.lift", summary, login=student.login, reason=reason
        )


def _locked(session: Session, assignment: Assignment, person_id: int) -> Enrolment:
    student = find_student(session, assignment.course_id, person_id)
    lock_people(session, [person_id])
    return student
