"""The data for a student's course page and for an assignment's statement page."""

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
from grader.service.gradebook.counted_scores import RUN_COLUMNS, shown_scores
from grader.service.gradebook.grades import Gradebook, gradebook
from grader.service.submissions.admission import admission_for
from grader.service.submissions.authors import counts_for
from grader.service.submissions.comments import comments_on
from grader.service.submissions.visibility import seen_by
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.feedback import RegradeRequest
from grader.storage.tables.submissions import STANDS, Run, Submission


@dataclass(frozen=True)
class AttemptRow:
    """One line of a list of attempts."""

    submission: Submission
    """With its `person` loaded."""
    score: float | None
    max_score: float | None
    comments: int


@dataclass(frozen=True)
class StudentHome:
    book: Gradebook
    comments: Mapping[int | None, int]
    """How many there are on each attempt that counts."""
    requests: Mapping[int, RegradeRequest]
    """The latest, by assignment."""


@dataclass(frozen=True)
class StatementPage:
    assignment: spec.Assignment
    book: Gradebook
    admission: Admission
    attempts: Sequence[AttemptRow]
    requests: Sequence[RegradeRequest]


def student_home(service: Service, student: Enrolment) -> StudentHome:
    asked = select(RegradeRequest).filter_by(student_id=student.person_id).order_by(RegradeRequest.id)
    with service.read() as session:
        book = gradebook(session, service.now(), student.course, [student.person_id], as_student=True)
        grades = book.by_student[student.person_id].grades.values()
        ids = [grade.submission_id for grade in grades if grade.submission_id]
        comments = comments_on(session, ids, [grade.assignment for grade in grades])
        counts: dict[int | None, int] = {key: len(shown) for key, shown in comments.items()}
        requests = session.scalars(asked.where(RegradeRequest.assignment_id.in_(book.rules.assignments)))
        return StudentHome(book, counts, {each.assignment_id: each for each in requests})


def handout(service: Service, viewer: Enrolment, assignment: Assignment) -> StatementPage:
    now, person_id = service.now(), viewer.person_id
    asked = select(RegradeRequest).filter_by(assignment_id=assignment.id, student_id=person_id)
    with service.read() as session:
        return StatementPage(
            load_version(session, assignment.version),
            gradebook(session, now, viewer.course, [person_id], as_student=not viewer.is_staff),
            admission_for(session, now, assignment, viewer),
            attempts_of(session, now, viewer, assignment, person_id),
            session.scalars(asked.order_by(RegradeRequest.id)).all(),
        )


def public_files(service: Service, assignment: Assignment) -> Files:
    with service.read() as session:
        return load_version(session, assignment.version).public_files()


def attempts_of(
    session: Session, now: datetime, viewer: Enrolment, assignment: Assignment, person_id: int
) -> list[AttemptRow]:
    """A person's attempts in order of arrival, as the viewer may see them."""
    rows = session.execute(
        select(Submission, *RUN_COLUMNS)
        .outerjoin(Run, Run.id == Submission.run_id)
        .where(Submission.assignment_id == assignment.id, counts_for(person_id), STANDS)
        .options(joinedload(Submission.run), joinedload(Submission.person))
        .order_by(Submission.arrived_at, Submission.id)
    ).all()
    seen = seen_by(session, now, viewer, assignment)
    comments = comments_on(session, [row[0].id for row in rows], [seen])
    scores = shown_scores(session, seen, [row[1:] for row in rows])
    return [
        AttemptRow(row[0], *score, len(comments.get(row[0].id, ()))) for row, score in zip(rows, scores, strict=True)
    ]
