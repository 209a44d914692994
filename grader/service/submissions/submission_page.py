"""Everything on the page of one submission."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from grader import spec
from grader.course.counted_results import as_of
from grader.model.files import Files
from grader.model.report import Report
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import Gradebook, gradebook
from grader.service.submissions.authors import authors_of
from grader.service.submissions.comments import VisibleComment, comments_on
from grader.service.submissions.results import result_for
from grader.service.submissions.student_pages import AttemptRow, attempts_of
from grader.service.submissions.visibility import find_submission, seen_by
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.feedback import RegradeRequest
from grader.storage.tables.marks import Mark
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Submission


@dataclass(frozen=True)
class SubmissionPage:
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
    attempts: Sequence[AttemptRow]
    book: Gradebook
    comments: Sequence[VisibleComment]
    marks: Sequence[Mark]
    requests: Sequence[RegradeRequest]

    @property
    def number(self) -> int:
        """Among the attempts, from 1. It is 0 for a submission that is set aside."""
        return next((place for place, each in enumerate(self.attempts, 1) if each.submission == self.submission), 0)


def read_submission(service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int) -> SubmissionPage:
    now = service.now()
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        seen = result_for(session, now, viewer, assignment, submission)
        graded = seen_by(session, now, viewer, assignment)
        subject_id = _subject(viewer, submission)
        role = select(Enrolment.role).filter_by(course_id=viewer.course_id, person_id=subject_id)
        marks = select(Mark).filter_by(assignment_id=assignment.id, person_id=subject_id, submission_id=submission_id)
        requests = select(RegradeRequest).filter_by(submission_id=submission_id).order_by(RegradeRequest.id)
        return SubmissionPage(
            load_version(session, assignment.version),
            submission,
            load_files(session, submission.files),
            seen.report and as_of(now, graded, seen.report),
            seen.place,
            [session.get_one(Person, author) for author in authors_of(session, submission)],
            subject_id,
            session.scalar(role) == "student",
            attempts_of(session, now, viewer, assignment, subject_id),
            gradebook(session, now, viewer.course, [subject_id], as_student=not viewer.is_staff),
            comments_on(session, [submission_id], [graded]).get(submission_id, []),
            session.scalars(marks.where(Mark.problem.in_(graded.by_hand)).order_by(Mark.problem)).all(),
            session.scalars(requests if viewer.is_staff else requests.filter_by(student_id=subject_id)).all(),
        )


def ungraded_name(path: str) -> str:
    """For `submitted_file`, the name of a file that is only kept. Its folder is clutter, so no graded file has it."""
    return f"ungraded~/{path}"


def submitted_file(service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, name: str) -> bytes:
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        ungraded = {ungraded_name(path): key for path, key in (submission.ungraded or {}).items()}
        manifest = ungraded | submission.files
        if name not in manifest:
            raise NotFound(f"This submission has no file {name}.")
        return load_files(session, {name: manifest[name]})[name]


def before_and_after(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int
) -> tuple[Files, Files]:
    """The files of the attempt before, if there is one, and of this one."""
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        attempts = attempts_of(session, service.now(), viewer, assignment, _subject(viewer, submission))
        place = 0 if submission.set_aside else [each.submission for each in attempts].index(submission)
        return load_files(session, attempts[place - 1].submission.files if place else {}), load_files(
            session, submission.files
        )


def _subject(viewer: Enrolment, submission: Submission) -> int:
    return submission.person_id if viewer.is_staff else viewer.person_id


def adjacent_submission(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, step: int
) -> int:
    """The attempt that counts for the next or the previous student by name, going round at the ends."""
    with service.read() as session:
        uploader = find_submission(session, viewer, assignment, submission_id).person_id
        work = counted_work(gradebook(session, service.now(), assignment.course), assignment.id)
    if not work:
        raise NotFound("No student has a graded attempt yet.")
    order = list(work)
    own = [key for key in order if key == submission_id or any(each.id == uploader for each in work[key])]
    if not own:
        return order[0]
    start = submission_id if submission_id in own else own[0]
    return order[(order.index(start) + step) % len(order)]
