"""The gradebook as a file."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from grader.course.grades import Grade
from grader.lms.gradebooks import FORMATS, Column, Line, Result
from grader.lms.platform_files import gradebook_files
from grader.lms.rosters import RosterEntry
from grader.model.errors import BadInput
from grader.model.points import rounded
from grader.model.wording import listed
from grader.service.assignments.versions import find_assignment
from grader.service.context import Service
from grader.service.courses.courses import find_course
from grader.service.errors import Conflict
from grader.service.gradebook.grades import Gradebook, Student, gradebook
from grader.service.gradebook.student_records import awaited_releases
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.submissions import STANDS, ClassImport, Submission


class HoldsHiddenPoints(Conflict):
    """A learning system would show students points that are not released, and nobody has said whether it may."""


class Export(NamedTuple):
    stem: str
    files: Mapping[str, bytes]
    """By name. There are several where one file would have cells without a grade."""

    def as_one(self) -> tuple[str, bytes]:
        """The file's name and content, or those of a zip of the files."""
        if len(self.files) == 1:
            return next(iter(self.files.items()))
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in self.files.items():
                archive.writestr(name, data)
        return f"{self.stem}.zip", buffer.getvalue()


def export_grades(service: Service, course: str, format_name: str = "csv", assignment: str | None = None) -> bytes:
    """`export` with all points, as one file."""
    return export(service, course, format_name, assignment, hidden=True).as_one()[1]


def export(
    service: Service,
    course: str,
    format_name: str = "csv",
    assignment: str | None = None,
    *,
    hidden: bool | None = None,
    blanks: bool = False,
) -> Export:
    """The current students' grades, for one assignment or for all.

    `hidden` says whether points that are not released are included. By default they are, but for a learning system it
    must be said. With `blanks`, a system's file lists everyone, and so can clear the grades that the system holds.
    """
    if format_name not in FORMATS:
        raise BadInput(f"There is no format `{format_name}`. Choose one of {', '.join(FORMATS)}.")
    form = FORMATS[format_name]
    with service.read() as session:
        found = find_course(session, course)
        book = shown = gradebook(session, service.now(), found)
        chosen = [find_assignment(session, found.id, assignment)] if assignment else book.assignments
        if hidden is False:
            shown = gradebook(session, service.now(), found, as_student=True)
        elif hidden is None and form.is_for_platform and (titles := _unreleased(session, book, chosen)):
            raise HoldsHiddenPoints(
                f"The hidden problems of {listed(titles)} are not released to every student, and {form.label} would "
                "show their points. Say whether to include them or to leave them out."
            )
        imported = _imported_from(session, form.label, chosen)
    columns = [_column(book, each, imported) for each in chosen]
    lines = []
    for student in book.students:
        results = [_result(shown.grade(student.id, each.id)) for each in chosen]
        total = _percent(results[0], columns[0]) if assignment else shown.total(student.id)
        lines.append(Line(_entry(student), results, total))
    stem = "-".join(filter(None, [course, assignment, format_name if form.is_for_platform else "grades"]))
    files = gradebook_files(format_name, columns, lines, blanks=blanks)
    return Export(stem, {f"{'-'.join(filter(None, [stem, part]))}.{form.suffix}": data for part, data in files.items()})


def _unreleased(session: Session, book: Gradebook, chosen: Sequence[Assignment]) -> list[str]:
    """The titles of those in which someone has a grade with hidden points that they cannot see yet."""
    awaited = awaited_releases(session, book.now, book.rules, book.by_student)
    return [
        each.title
        for each in chosen
        if any(each.id in keys and book.grade(person, each.id).status == "graded" for person, keys in awaited.items())
    ]


def _imported_from(session: Session, system: str, chosen: Sequence[Assignment]) -> dict[int, float | None]:
    """The assignments whose work came from this system, which so has a column for them, and that column's points."""
    query = select(ClassImport.assignment_id, ClassImport.lms_points).filter_by(system=system).order_by(ClassImport.id)
    query = query.where(ClassImport.assignment_id.in_([each.id for each in chosen]))
    rows = session.execute(query.where(exists().where(Submission.import_id == ClassImport.id, STANDS))).all()
    return {key: None for key, _ in rows} | {key: points for key, points in rows if points}


def _column(book: Gradebook, assignment: Assignment, imported: Mapping[int, float | None]) -> Column:
    graded = book.rules.assignments[assignment.id]
    is_shared = sum(each.title == assignment.title for each in book.assignments) > 1
    title = f"{assignment.title} - {assignment.slug}" if is_shared else assignment.title
    heading, points = graded.policy.lms_column, graded.policy.lms_points or imported.get(assignment.id)
    is_existing = bool(heading) or assignment.id in imported
    return Column(assignment.slug, heading or title, graded.max_points, points, is_existing)


def _result(grade: Grade) -> Result:
    return (grade.points or 0.0) if grade.status == "graded" else grade.status


def _percent(result: Result, column: Column) -> float | None:
    return None if isinstance(result, str) or not column.max_points else rounded(100 * result / column.max_points)


def _entry(student: Student) -> RosterEntry:
    return RosterEntry(
        student.id,
        name=student.name,
        family_name=student.family_name,
        email=student.email,
        username=student.username,
        student_id=student.student_id,
        section=student.section,
        canvas_id=student.canvas_id,
        account=student.login,
    )
