"""The gradebook as a file."""

from grader.course.grades import Grade
from grader.lms.gradebooks import FORMATS, Column, Line, Result, write_gradebook
from grader.lms.rosters import RosterEntry
from grader.model.errors import BadInput
from grader.service.assignments.versions import find_assignment
from grader.service.context import Service
from grader.service.courses.courses import find_course
from grader.service.gradebook.grades import Gradebook, Student, gradebook
from grader.storage.tables.assignments import Assignment


def export_grades(service: Service, course: str, format_name: str = "csv", assignment: str | None = None) -> bytes:
    """Every current student's grades, hidden problems included, for one assignment or for all."""
    if format_name not in FORMATS:
        raise BadInput(f"There is no format `{format_name}`. Choose one of {', '.join(FORMATS)}.")
    with service.read() as session:
        found = find_course(session, course)
        book = gradebook(session, service.now(), found)
        chosen = [find_assignment(session, found.id, assignment)] if assignment else book.assignments
    columns = [Column(each.slug, _heading(book, each), book.rules.assignments[each.id].max_points) for each in chosen]
    lines = [
        Line(_entry(student), [_result(book.grade(student.id, each.id)) for each in chosen], book.total(student.id))
        for student in book.students
    ]
    return write_gradebook(format_name, columns, lines)


def _heading(book: Gradebook, assignment: Assignment) -> str:
    is_shared = sum(each.title == assignment.title for each in book.assignments) > 1
    title = f"{assignment.title} - {assignment.slug}" if is_shared else assignment.title
    return book.rules.assignments[assignment.id].policy.lms_column or title


def _result(grade: Grade) -> Result:
    return (grade.points or 0.0) if grade.status == "graded" else grade.status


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
