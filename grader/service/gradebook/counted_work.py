"""The submissions that count in a class's grades, grouped with their students and markers."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.model.names import name_order
from grader.service.gradebook.grades import Gradebook, Student
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.marks import MarkingShare
from grader.storage.tables.people import Person


def by_name(student: Student) -> tuple[str, str, int]:
    return *name_order(student.name, student.family_name), student.id


def counted_work(book: Gradebook, assignment_id: int) -> dict[int, list[Student]]:
    """Each submission that counts, and for whom, in the order of their names."""
    work: dict[int, list[Student]] = defaultdict(list)
    for student in sorted(book.students, key=by_name):
        if attempt := book.grade(student.id, assignment_id).attempt:
            work[attempt.id].append(student)
    return dict(work)


def staff_of(session: Session, course_id: int) -> dict[int, str]:
    """Names by id, in their order."""
    query = select(Person.id, Person.name).join(Enrolment).order_by(Person.name)
    rows = session.execute(
        query.where(Enrolment.course_id == course_id, Enrolment.role != "student", ~Enrolment.dropped)
    )
    return dict(rows.all())


def students_of(session: Session, marker_id: int, assignment_ids: Collection[int]) -> set[int]:
    query = select(MarkingShare.person_id).filter_by(marker_id=marker_id)
    return set(session.scalars(query.where(MarkingShare.assignment_id.in_(assignment_ids))))
