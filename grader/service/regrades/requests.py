"""A student asks staff to look at a submission again, and gets an answer."""

from collections.abc import Sequence

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from grader.service import audit
from grader.service.accounts.people import lock_people
from grader.service.context import Service
from grader.service.errors import Conflict, NotFound
from grader.service.forms import typed_text
from grader.service.paging import Page
from grader.service.submissions.visibility import find_submission
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.feedback import RegradeRequest

IS_OPEN = RegradeRequest.answer.is_(None)


def ask_for_regrade(
    service: Service, student: Enrolment, assignment: Assignment, submission_id: int, text: str
) -> None:
    text = typed_text(text, "your reason")
    with service.write() as session:
        find_submission(session, student, assignment, submission_id)
        lock_people(session, [student.person_id])
        whose = {"assignment_id": assignment.id, "student_id": student.person_id}
        if _open_request(session, student, assignment):
            raise Conflict("You have already asked about this assignment. Wait for the answer first.")
        session.add(RegradeRequest(**whose, submission_id=submission_id, text=text, created_at=service.now()))
        summary = f"Asked for a regrade of submission {submission_id} of {assignment.slug}"
        audit.record(session, service.now(), audit.Actor.of(student), "request.ask", summary)


def open_request(service: Service, student: Enrolment, assignment: Assignment) -> RegradeRequest | None:
    """A student has at most one for each assignment."""
    with service.read() as session:
        return _open_request(session, student, assignment)


def _open_request(session: Session, student: Enrolment, assignment: Assignment) -> RegradeRequest | None:
    own = select(RegradeRequest).filter_by(assignment_id=assignment.id, student_id=student.person_id)
    return session.scalar(own.where(IS_OPEN))


def answer_request(
    service: Service, viewer: Enrolment, assignment: Assignment, request_id: int, answer: str
) -> RegradeRequest:
    answer = typed_text(answer, "an answer")
    with service.write() as session:
        request = session.scalar(select(RegradeRequest).filter_by(id=request_id, assignment_id=assignment.id))
        if request is None:
            raise NotFound(f"{assignment.slug} has no request {request_id}.")
        answering = update(RegradeRequest).filter_by(id=request_id).where(IS_OPEN).returning(RegradeRequest.id)
        if not session.scalar(answering.values(answer=answer, answerer_id=viewer.person_id, answered_at=service.now())):
            raise Conflict("This request has been answered meanwhile. Reload the page to read the answer.")
        summary = f"Answered the request of {request.student.name} about {assignment.slug}"
        audit.record(session, service.now(), audit.Actor.of(viewer), "request.answer", summary, answer=answer)
        return request


def list_requests(
    service: Service, course_id: int, page_number: int
) -> tuple[Sequence[tuple[RegradeRequest, Assignment]], Page]:
    """Open ones first, the longest waiting at the top; then the latest answers."""
    query = select(RegradeRequest, Assignment).join(Assignment).where(Assignment.course_id == course_id, IS_PUBLISHED)
    with service.read() as session:
        page = Page.of(session.scalars(query.with_only_columns(func.count(RegradeRequest.id))).one(), page_number)
        ordered = query.order_by(RegradeRequest.answered_at.desc().nulls_first(), RegradeRequest.id)
        return [(row[0], row[1]) for row in session.execute(ordered.slice(page.start, page.stop))], page


def count_open(session: Session, course_id: int) -> int:
    query = (
        select(func.count(RegradeRequest.id))
        .join(Assignment)
        .where(Assignment.course_id == course_id, IS_PUBLISHED, IS_OPEN)
    )
    return session.scalars(query).one()
