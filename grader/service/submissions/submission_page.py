"""Everything on the page of one submission."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader import spec
from grader.model.files import Files
from grader.model.report import Report
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.courses.access import find_submission
from grader.service.errors import NotFound
from grader.service.gradebook.grades import Gradebook, gradebook
from grader.service.gradebook.student_records import authors_of
from grader.service.submissions.comments import Shown, comments_on
from grader.service.submissions.results import seen_by
from grader.service.submissions.student_pages import Tried, attempts_of
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.feedback import RegradeRequest
from grader.storage.tables.marks import Mark
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Submission


@dataclass(frozen=True)
class Reading:
    """Holds nothing that its reader may not see, apart from the solution inside `assignment`."""

    assignment: spec.Assignment
    submission: Submission
    files: Files
    report: Report | None
    place: int | None
    """In the queue."""
    authors: Sequence[Person]
    """The uploader first."""
    subject_id: int
    """Whose attempts and grade are shown: a student's own, or for staff the uploader's."""
    by_student: bool
    """Staff may upload too, and have no grade."""
    attempts: Sequence[Tried]
    book: Gradebook
    comments: Sequence[Shown]
    marks: Sequence[Mark]
    requests: Sequence[RegradeRequest]

    @property
    def number(self) -> int:
        return [tried.submission.id for tried in self.attempts].index(self.submission.id) + 1


def read_submission(service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int) -> Reading:
    now = service.now()
    with_hidden = viewer.is_staff or assignment.is_released(now)
    withheld = [problem["id"] for problem in assignment.version.problems if problem["hidden"] and not with_hidden]
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        seen = seen_by(session, now, viewer.person_id, submission_id)
        subject_id = _subject(viewer, submission)
        role = select(Enrolment.role).filter_by(course_id=viewer.course_id, person_id=subject_id)
        marks = select(Mark).filter_by(assignment_id=assignment.id, person_id=subject_id, submission_id=submission_id)
        requests = select(RegradeRequest).filter_by(submission_id=submission_id).order_by(RegradeRequest.id)
        return Reading(
            load_version(session, assignment.version),
            submission,
            load_files(session, submission.files),
            seen.report,
            seen.place,
            [session.get_one(Person, author) for author in authors_of(session, submission)],
            subject_id,
            session.scalar(role) == "student",
            attempts_of(session, assignment, subject_id, with_hidden=with_hidden),
            gradebook(session, now, viewer.course, [subject_id], as_student=not viewer.is_staff),
            comments_on(session, [submission_id], with_hidden=with_hidden).get(submission_id, []),
            session.scalars(marks.where(Mark.problem.not_in(withheld)).order_by(Mark.problem)).all(),
            session.scalars(requests if viewer.is_staff else requests.filter_by(student_id=subject_id)).all(),
        )


def submitted_file(service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, name: str) -> bytes:
    with service.read() as session:
        manifest = find_submission(session, viewer, assignment, submission_id).files
        if name not in manifest:
            raise NotFound(f"This submission has no file {name}.")
        return load_files(session, {name: manifest[name]})[name]


def before_and_after(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int
) -> tuple[Files, Files]:
    """The files of the attempt before, if there is one, and of this one."""
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        earlier = _attempt_before(session, assignment, _subject(viewer, submission), submission)
        return load_files(session, earlier.files if earlier else {}), load_files(session, submission.files)


def _attempt_before(session: Session, assignment: Assignment, person_id: int, later: Submission) -> Submission | None:
    attempts = [tried.submission for tried in attempts_of(session, assignment, person_id, with_hidden=False)]
    place = attempts.index(later)
    return attempts[place - 1] if place else None


def _subject(viewer: Enrolment, submission: Submission) -> int:
    return submission.person_id if viewer.is_staff else viewer.person_id
