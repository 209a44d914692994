"""A course and an assignment, as the person who works on them sees them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from grader import spec
from grader.course.admission import Admission
from grader.model.files import Files
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.gradebook.grades import Gradebook, gradebook
from grader.service.gradebook.student_records import counts_for
from grader.service.submissions import uploads
from grader.service.submissions.admission import admission_for
from grader.service.submissions.comments import comments_on
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.feedback import RegradeRequest
from grader.storage.tables.submissions import Submission


@dataclass(frozen=True)
class Tried:
    """One line of a list of attempts."""

    submission: Submission
    """With its `person` loaded."""
    score: float | None
    max_score: float | None
    comments: int


@dataclass(frozen=True)
class OwnCourse:
    book: Gradebook
    comments: Mapping[int | None, int]
    """How many there are on each attempt that counts."""
    requests: Mapping[int, RegradeRequest]
    """The latest, by assignment."""


@dataclass(frozen=True)
class Handout:
    assignment: spec.Assignment
    book: Gradebook
    admission: Admission
    attempts: Sequence[Tried]
    requests: Sequence[RegradeRequest]


def own_course(service: Service, student: Enrolment) -> OwnCourse:
    asked = select(RegradeRequest).filter_by(student_id=student.person_id).order_by(RegradeRequest.id)
    with service.read() as session:
        book = gradebook(session, service.now(), student.course, [student.person_id], as_student=True)
        counts: dict[int | None, int] = {}
        for released in (False, True):
            assignments = (each for each in book.assignments if each.is_released(book.now) == released)
            ids = [key for each in assignments if (key := book.grade(student.person_id, each.id).submission_id)]
            counts |= {key: len(shown) for key, shown in comments_on(session, ids, with_hidden=released).items()}
        requests = session.scalars(asked.where(RegradeRequest.assignment_id.in_(book.terms.tasks)))
        return OwnCourse(book, counts, {each.assignment_id: each for each in requests})


def handout(service: Service, viewer: Enrolment, assignment: Assignment) -> Handout:
    now, person_id = service.now(), viewer.person_id
    asked = select(RegradeRequest).filter_by(assignment_id=assignment.id, student_id=person_id)
    with service.read() as session:
        return Handout(
            load_version(session, assignment.version),
            gradebook(session, now, viewer.course, [person_id], as_student=not viewer.is_staff),
            admission_for(session, now, assignment, viewer),
            attempts_of(session, assignment, person_id, with_hidden=viewer.is_staff or assignment.is_released(now)),
            session.scalars(asked.order_by(RegradeRequest.id)).all(),
        )


def public_files(service: Service, assignment: Assignment) -> Files:
    with service.read() as session:
        return load_version(session, assignment.version).public_files()


def hand_in(
    service: Service,
    viewer: Enrolment,
    assignment: Assignment,
    files: Sequence[tuple[str, bytes]],
    accepted_warnings: str,
    arrived_at: datetime | None = None,
) -> Submission:
    """A page may have been open for days, so agreeing to its warnings counts only if they still hold."""
    upload = (service, viewer, assignment, files)
    try:
        return uploads.take_upload(*upload, warned=False, arrived_at=arrived_at)
    except uploads.Unwarned as refusal:
        if " ".join(refusal.warnings) != accepted_warnings:
            raise
    return uploads.take_upload(*upload, warned=True, arrived_at=arrived_at)


def attempts_of(session: Session, assignment: Assignment, person_id: int, *, with_hidden: bool) -> list[Tried]:
    """In order of arrival."""
    submissions = session.scalars(
        select(Submission)
        .where(Submission.assignment_id == assignment.id, counts_for(person_id))
        .options(joinedload(Submission.run), joinedload(Submission.person))
        .order_by(Submission.arrived_at, Submission.id)
    ).all()
    comments = comments_on(session, [each.id for each in submissions], with_hidden=with_hidden)
    return [Tried(each, *_score(each, with_hidden), len(comments.get(each.id, ()))) for each in submissions]


def _score(submission: Submission, with_hidden: bool) -> tuple[float | None, float | None]:
    if (run := submission.run) is None:
        return None, None
    return (run.score, run.max_score) if with_hidden else (run.visible_score, run.visible_max_score)
