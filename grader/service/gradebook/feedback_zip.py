"""An assignment's gradebook and a feedback file for each student, as one zip."""

import io
import zipfile
from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload, undefer

from grader.checks.manual import Manual
from grader.course.counted_results import as_of, counted_report
from grader.course.grades import Grade
from grader.lms.feedback import FeedbackNames
from grader.render.html import page
from grader.render.html.staff_feedback import HandMark, StaffComment, StaffFeedback
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.gradebook.exports import export_grades
from grader.service.gradebook.grades import gradebook
from grader.service.locating.locations import with_locations
from grader.service.submissions.comments import comments_on
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.marks import Mark
from grader.storage.tables.submissions import Run, Submission


class _Pipe(io.RawIOBase):
    """Holds what zipfile has written until it is taken."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def feedback_zip(service: Service, assignment: Assignment) -> Iterator[bytes]:
    """Streams the zip, since a large class takes a minute. A student's file holds only what the site shows them."""
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("gradebook.csv", export_grades(service, assignment.course.slug, "csv", assignment.slug))
        for name, text in _pages(service, assignment):
            archive.writestr(f"feedback/{name}", text)
            yield pipe.take()
    yield pipe.take()


def _pages(service: Service, assignment: Assignment) -> Iterator[tuple[str, str]]:
    with service.read() as session:
        book = gradebook(session, service.now(), assignment.course, as_student=True)
    names, with_report = FeedbackNames(), [joinedload(Submission.run).options(undefer(Run.report_json))]
    for student in book.students:
        if (submission_id := book.grade(student.id, assignment.id).submission_id) is None:
            continue
        with service.read() as session:
            submission = session.get_one(Submission, submission_id, options=with_report)
            files = load_files(session, submission.files)
            feedback = _staff_feedback(session, assignment, student.id, book.grade(student.id, assignment.id))
            assert submission.run is not None
            report = with_locations(session, submission.run.id, submission.run.report, for_staff=False)
        report = report.model_copy(update={"submission": student.name})
        seen = book.grade(student.id, assignment.id).assignment
        report = as_of(book.now, seen, counted_report(seen, report))
        yield (
            names.of(student.login),
            page(report, files, assignment.title, book.explain(student.id, assignment.id), feedback),
        )


def _staff_feedback(session: Session, assignment: Assignment, person_id: int, grade: Grade) -> StaffFeedback:
    """From all the student's attempts. What belongs to one that does not count says so."""
    attempts = [attempt.id for attempt in grade.work.attempts]
    others = {key: f"attempt {place}" for place, key in enumerate(attempts, 1) if key != grade.submission_id}
    comments: dict[int, StaffComment] = {}
    found = comments_on(session, attempts, [grade.assignment])
    for key in sorted(found, key=lambda key: key in others):
        for comment, problem in found[key]:
            place = (comment.file, comment.line) if comment.file and comment.line else None
            about = [problem, place and f"line {comment.line} of {comment.file}", others.get(key)]
            shown = StaffComment(comment.author.name, comment.text, " in ".join(filter(None, about)))
            comments.setdefault(comment.id, shown if key in others else shown._replace(place=place))
    problems, marks = load_version(session, assignment.version).problems, []
    given = select(Mark).filter_by(assignment_id=assignment.id, person_id=person_id).order_by(Mark.problem)
    for mark in session.scalars(given.where(Mark.problem.in_(grade.work.marks))):
        manual, most = problems[mark.problem], grade.assignment.by_hand[mark.problem]
        assert isinstance(manual, Manual)
        former_most = None if mark.out_of == most else mark.out_of
        rubric = {} if former_most else manual.criteria
        lines = [(line, points, rubric.get(line)) for line, points in mark.criteria.items()]
        counted, attempt = grade.work.marks[mark.problem], others.get(mark.submission_id)
        marks.append(HandMark(mark.problem, counted, most, lines, mark.remark, mark.marker.name, attempt, former_most))
    return StaffFeedback(list(comments.values()), marks)
