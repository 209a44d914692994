"""The gradebook as a table to search, and the page of one student."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from grader.course.grades import Grade
from grader.model.names import NameSearch
from grader.service.context import Service
from grader.service.courses.access import find_student
from grader.service.gradebook.counted_work import by_name, staff_of, students_of
from grader.service.gradebook.grades import Gradebook, Student, gradebook
from grader.service.paging import Page
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course


def is_not_yet_due(book: Gradebook, person_id: int, assignment_id: int) -> bool:
    """The student has handed nothing in, and still has time."""
    if (grade := book.grade(person_id, assignment_id)).status != "missing":
        return False
    deadline = grade.assignment.policy.times_for(grade.work, book.rules.zone).deadline
    return not book.is_open(assignment_id) or (deadline is not None and deadline >= book.now)


STATUSES: Mapping[str, Callable[[Grade, bool], bool]] = {
    "missing": lambda grade, not_yet: grade.status == "missing" and not not_yet,
    "not yet": lambda _, not_yet: not_yet,
    "not submitted": lambda grade, _: grade.status == "missing",
    "pending": lambda grade, _: grade.status == "pending",
    "graded": lambda grade, _: grade.status == "graded",
    "excused": lambda grade, _: grade.status == "excused",
    "late": lambda grade, _: grade.days_late > 0,
    "overridden": lambda grade, _: grade.work.override is not None,
}
"""Each filter, as a test on a grade and on whether it `is_not_yet_due`."""


@dataclass(frozen=True)
class TableFilter:
    """`status` and `marker_id` apply to the chosen assignment, or else to any that is open."""

    search: str = ""
    section: str = ""
    assignment: str = ""
    status: str = ""
    marker_id: int | None = None
    sort: str = "name"
    """`name`, `section`, `total`, or `:` and an assignment's id."""
    descending: bool = False
    page: int = 1


@dataclass(frozen=True)
class Table:
    book: Gradebook
    columns: Sequence[Assignment]
    rows: Sequence[Student]
    page: Page
    sections: Sequence[str]
    staff: Mapping[int, str]


def gradebook_table(service: Service, course: Course, choice: TableFilter) -> Table:
    with service.read() as session:
        book = gradebook(session, service.now(), course)
        staff = staff_of(session, course.id)
        chosen = [each for each in book.assignments if each.slug == choice.assignment]
        scope = [each.id for each in chosen] or [each.id for each in book.assignments if book.is_open(each.id)]
        share = students_of(session, choice.marker_id, scope) if choice.marker_id else book.by_student
    search, has_status = NameSearch(choice.search), STATUSES.get(choice.status)
    rows = [
        student
        for student in book.students
        if student.id in share and choice.section in ("", student.section)
        if search.finds(student.name, student.login, student.student_id)
        if not has_status
        or any(has_status(book.grade(student.id, each), is_not_yet_due(book, student.id, each)) for each in scope)
    ]
    page = Page.of(len(rows), choice.page)
    sections = sorted({student.section for student in book.students if student.section})
    shown = page.rows(_sorted(book, rows, choice))
    return Table(book, chosen or book.assignments, shown, page, sections, staff)


def student_book(service: Service, course: Course, person_id: int) -> Gradebook:
    with service.read() as session:
        find_student(session, course.id, person_id)
        return gradebook(session, service.now(), course, [person_id])


def _sorted(book: Gradebook, students: Sequence[Student], choice: TableFilter) -> list[Student]:
    """Those without a value come last either way, and equals stay in the order of their names."""
    named = sorted(students, key=by_name)
    column = next((each.id for each in book.assignments if f":{each.slug}" == choice.sort), None)
    values: Mapping[int, float | str | None]
    if column:
        values = {each.id: book.grade(each.id, column).points for each in named}
    elif choice.sort == "total":
        values = {each.id: book.total(each.id) for each in named}
    elif choice.sort == "section":
        values = {each.id: each.section for each in named}
    else:
        return named[::-1] if choice.descending else named
    known = [each for each in named if values[each.id] is not None]
    known.sort(key=lambda each: (values[each.id],), reverse=choice.descending)
    return known + [each for each in named if values[each.id] is None]
