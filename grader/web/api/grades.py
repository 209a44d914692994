"""Grades, as the gradebook shows them."""

from base64 import b64encode
from typing import Literal

from pydantic import BaseModel, Field

from grader.course import grades
from grader.course.grades import Status
from grader.service.gradebook.exports import export
from grader.service.gradebook.grades import Gradebook, class_grades
from grader.web import access, current
from grader.web.api.base import answers, blueprint
from grader.web.api.paging import ByName, Page, page


class Grade(BaseModel):
    status: Status
    points: float | None = Field(description="After lateness, marks and overrides. While pending, those so far.")
    max_points: float = Field(description="Extra credit can take `points` above it.")
    submission: int | None = Field(description="The attempt that counts.")
    days_late: int
    grace_days: int
    overridden: bool
    dropped: bool = Field(description="The total leaves it out, as one of the lowest.")


class StudentGrades(BaseModel):
    login: str
    name: str
    student_id: str | None
    total: float | None = Field(description="The course total, in percent.")
    grades: dict[str, Grade] = Field(description="By assignment.")


class Grades(Page):
    items: list[StudentGrades]


class ExportOptions(BaseModel):
    format: Literal["csv", "xlsx", "canvas", "moodle", "blackboard", "brightspace"] = "csv"
    assignment: str | None = Field(None, description="Only this one.")
    hidden: bool | None = Field(None, description="Whether to include points that are not released.")
    blanks: bool = Field(False, description="List students without a grade too. That can clear the system's own.")


class ExportedFile(BaseModel):
    name: str
    base64: str


class ExportedFiles(BaseModel):
    files: list[ExportedFile]


@blueprint.get("/courses/<course>/export")
@access.staff
@answers(ExportedFiles, errors=(409,), tags=["grades"])
def export_gradebook(course: str, query: ExportOptions) -> ExportedFiles:
    """The gradebook as files. A learning system's needs `hidden` while any points are not released. For staff."""
    made = export(current.service(), course, query.format, query.assignment, hidden=query.hidden, blanks=query.blanks)
    files = [ExportedFile(name=name, base64=b64encode(data).decode()) for name, data in made.files.items()]
    return ExportedFiles(files=files)


@blueprint.get("/courses/<course>/grades")
@access.staff
@answers(Grades, tags=["grades"])
def list_grades(course: str, query: ByName) -> Grades:
    """Every student's grades, by login, hidden problems included. For staff."""
    book = class_grades(current.service(), current.course())
    items = [
        StudentGrades(
            login=student.login,
            name=student.name,
            student_id=student.student_id,
            total=book.total(student.id),
            grades=_grades(book, student.id),
        )
        for student in query.of(book.students, lambda student: student.login)
    ]
    return page(Grades, items, "login", query.limit)


def _grades(book: Gradebook, person_id: int) -> dict[str, Grade]:
    dropped = book.dropped(person_id)
    return {each.slug: _grade(book.grade(person_id, each.id), each.id in dropped) for each in book.assignments}


def _grade(grade: grades.Grade, dropped: bool) -> Grade:
    return Grade(
        status=grade.status,
        points=grade.points,
        max_points=grade.max_points,
        submission=grade.submission_id,
        days_late=grade.days_late,
        grace_days=grade.grace_days,
        overridden=grade.work.override is not None,
        dropped=dropped,
    )
