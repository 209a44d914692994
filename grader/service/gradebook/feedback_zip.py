"""An assignment's gradebook and a feedback file for each student, as one zip."""

import io
import zipfile
from collections.abc import Iterator

from sqlalchemy.orm import joinedload, undefer

from grader.course.counted_results import as_of, counted_report
from grader.lms.feedback import FeedbackNames
from grader.render.html import page
from grader.service.context import Service
from grader.service.gradebook.exports import export_grades
from grader.service.gradebook.grades import gradebook
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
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
        assert submission.run is not None
        report = submission.run.report.model_copy(update={"submission": student.name})
        seen = book.grade(student.id, assignment.id).assignment
        report = as_of(book.now, seen, counted_report(seen, report))
        yield names.of(student.login), page(report, files, assignment.title, book.explain(student.id, assignment.id))
