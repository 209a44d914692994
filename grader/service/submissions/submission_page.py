"""Everything on the page of one submission."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from grader import spec
from grader.course.counted_results import as_of, counted_mark
from grader.model.files import Files
from grader.model.report import Report
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import Gradebook, gradebook
from grader.service.locating.scheduling import Outlook
from grader.service.marking.distribution import are_names_hidden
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
    locating: Outlook | None
    authors: Sequence[Person]
    """The uploader first."""
    subject_id: int
    """Whose attempts and grade are shown: a student's own, or for staff the author whom they ask for."""
    names_hidden: bool
    by_student: bool
    """Staff may upload too, and have no grade."""
    attempts: Sequence[AttemptRow]
    book: Gradebook
    """Of the subject, and for staff of every student whom the submission counts for."""
    comments: Sequence[VisibleComment]
    marks: Sequence[Mark]
    requests: Sequence[RegradeRequest]

    def counted(self, mark: Mark) -> float:
        """Against the current version."""
        return counted_mark(mark.points, mark.out_of, self.assignment.problems[mark.problem].points)

    @property
    def number(self) -> int:
        """Among the attempts, from 1. It is 0 for a submission that is set aside."""
        return next((place for place, each in enumerate(self.attempts, 1) if each.submission == self.submission), 0)


def read_submission(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, student_id: int | None = None
) -> SubmissionPage:
    """Staff who come from a student's name pass `student_id`, and so have no name hidden from them."""
    now = service.now()
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        seen = result_for(session, now, viewer, assignment, submission)
        graded = seen_by(session, now, viewer, assignment)
        authors = authors_of(session, submission)
        subject_id = _subject(viewer, authors, student_id)
        enrolled = select(Enrolment.person_id).filter_by(course_id=viewer.course_id, role="student")
        shown = authors if viewer.is_staff else [subject_id]
        students = set(session.scalars(enrolled.where(Enrolment.person_id.in_(shown))))
        marks = select(Mark).filter_by(assignment_id=assignment.id, person_id=subject_id, submission_id=submission_id)
        requests = select(RegradeRequest).filter_by(submission_id=submission_id).order_by(RegradeRequest.id)
        return SubmissionPage(
            load_version(session, assignment.version),
            submission,
            load_files(session, submission.files),
            seen.report and as_of(now, graded, seen.report),
            seen.place,
            seen.locating,
            [session.get_one(Person, author) for author in authors],
            subject_id,
            viewer.is_staff and student_id != subject_id and are_names_hidden(session, assignment.id),
            subject_id in students,
            attempts_of(session, now, viewer, assignment, subject_id),
            gradebook(session, now, viewer.course, {subject_id, *students}, as_student=not viewer.is_staff),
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
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, student_id: int | None = None
) -> tuple[Files, Files]:
    """The files of the attempt before, if there is one, and of this one."""
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        subject_id = _subject(viewer, authors_of(session, submission), student_id)
        attempts = attempts_of(session, service.now(), viewer, assignment, subject_id)
        place = 0 if submission.set_aside else [each.submission for each in attempts].index(submission)
        return load_files(session, attempts[place - 1].submission.files if place else {}), load_files(
            session, submission.files
        )


def _subject(viewer: Enrolment, authors: Sequence[int], student_id: int | None) -> int:
    if not viewer.is_staff:
        return viewer.person_id
    return next((author for author in authors if author == student_id), authors[0])


def adjacent_submission(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, step: int
) -> int:
    """The attempt that counts for the next or the previous student by name, going round at the ends.

    While names are hidden the order is that of arrival, since the alphabet would give them away.
    """
    with service.read() as session:
        uploader = find_submission(session, viewer, assignment, submission_id).person_id
        work = counted_work(gradebook(session, service.now(), assignment.course), assignment.id)
        order = sorted(work) if are_names_hidden(session, assignment.id) else list(work)
    if not work:
        raise NotFound("No student has a graded attempt yet.")
    own = [key for key in order if key == submission_id or any(each.id == uploader for each in work[key])]
    if not own:
        return order[0]
    start = submission_id if submission_id in own else own[0]
    return order[(order.index(start) + step) % len(order)]
