"""Setting and lifting an override of a student's grade."""

import hashlib
from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.grades import Grade
from grader.model.errors import BadInput
from grader.model.points import number, rounded
from grader.service import audit
from grader.service.accounts.people import find_person, lock_people, student_by_login
from grader.service.assignments.versions import find_assignment
from grader.service.context import Service
from grader.service.courses.access import find_student
from grader.service.courses.courses import find_course
from grader.service.errors import ChangedMeanwhile, Conflict
from grader.service.forms import typed_points, typed_text
from grader.service.gradebook.grades import gradebook
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.marks import Override
from grader.storage.tables.people import Person


def revision_of(grade: Grade) -> str:
    """Of the override that a form shows, to detect that someone has changed it since."""
    override = grade.work.override
    return hashlib.sha256(repr(tuple(override)).encode()).hexdigest()[:16] if override else ""


def set_override(
    service: Service,
    viewer: Enrolment,
    assignment: Assignment,
    person_id: int,
    points: str,
    reason: str,
    *,
    extra_credit: bool = False,
    partners: Collection[int] = (),
    seen: Mapping[int, str] | None = None,
) -> list[Person]:
    """For the student and these `partners`, all or none. `seen` is each one's `revision_of`. Returns the students."""
    (given, extra), reason = _typed_override(points, assignment, extra_credit), typed_text(reason, "a reason")
    with service.write() as session:
        now = service.now()
        grades = _locked_grades(session, now, assignment, [person_id, *partners])
        for student, before in grades.items():
            if before.status == "excused":
                raise Conflict(f"{student.name} is excused from {assignment.slug}. Lift the excusal first.")
            if before.work.override == (given, reason, extra):
                continue
            _require_seen(session, student, before, seen)
            whose = {"assignment_id": assignment.id, "person_id": student.id}
            made = {"author_id": viewer.person_id, "created_at": now}
            session.merge(Override(**whose, **made, points=given, extra=extra, reason=reason))
            was = before.status if before.points is None else number(before.points)
            summary = f"Changed the grade of {student.name} in {assignment.slug} from {was} to {number(given)}"
            audit.record(
                session, now, audit.Actor.of(viewer), "override.set", summary, login=student.login, reason=reason
            )
    return list(grades)


def lift_override(
    service: Service,
    viewer: Enrolment,
    assignment: Assignment,
    person_id: int,
    reason: str,
    *,
    partners: Collection[int] = (),
    seen: Mapping[int, str] | None = None,
) -> list[Person]:
    """Returns those of the students who had one."""
    reason = typed_text(reason, "a reason")
    with service.write() as session:
        now = service.now()
        grades = _locked_grades(session, now, assignment, [person_id, *partners])
        lifted = [student for student, grade in grades.items() if grade.work.override]
        if not lifted:
            raise Conflict(f"{next(iter(grades)).name} has no override in {assignment.slug}.")
        for student in lifted:
            _require_seen(session, student, grades[student], seen)
            override = session.get_one(Override, (assignment.id, student.id))
            session.delete(override)
            summary = f"Lifted the override of {number(override.points)} for {student.name} in {assignment.slug}"
            audit.record(
                session, now, audit.Actor.of(viewer), "override.lift", summary, login=student.login, reason=reason
            )
    return lifted


def parties_named(
    service: Service, course: str, assignment: str, author: str, student: str
) -> tuple[Enrolment, Assignment, int]:
    """For a command: the member of staff, the assignment and the student's id."""
    with service.read() as session:
        found = find_course(session, course)
        members = select(Enrolment).filter_by(course_id=found.id, dropped=False)
        viewer = session.scalar(members.filter_by(person_id=find_person(session, author).id))
        if viewer is None or not viewer.is_staff:
            raise BadInput(f"{author} is no TA or instructor of {course}.")
        person_id = student_by_login(session, found.id, student).person_id
        return viewer, find_assignment(session, found.id, assignment), person_id


def _typed_override(points: str, assignment: Assignment, extra_credit: bool) -> tuple[float, float]:
    """The points, and how many lie above the most that can be earned. Those must be meant, and not a slip."""
    most = sum(problem["points"] for problem in assignment.version.problems)
    if not extra_credit:
        try:
            return typed_points(points, most, "An override"), 0
        except BadInput as error:
            raise BadInput(f"{error} More than {number(most)} must be given as extra credit.") from None
    given = typed_points(points, 2 * most, "An override with extra credit")
    return given, given - most if given > rounded(most) else 0


def _locked_grades(session: Session, now: datetime, assignment: Assignment, ids: list[int]) -> dict[Person, Grade]:
    students = [find_student(session, assignment.course_id, key).person for key in ids]
    lock_people(session, ids)
    book = gradebook(session, now, assignment.course, ids)
    return {student: book.grade(student.id, assignment.id) for student in students}


def _require_seen(session: Session, student: Person, grade: Grade, seen: Mapping[int, str] | None) -> None:
    if (seen or {}).get(student.id) in (None, revision_of(grade)):
        return
    if override := session.get(Override, (grade.assignment.id, student.id)):
        author = session.get_one(Person, override.author_id).name
        change = f"{author} set the grade of {student.name} to {number(override.points)} (“{override.reason}”)"
    else:
        change = f"The override for {student.name} was lifted"
    raise ChangedMeanwhile(f"{change} while you had this page open. Nothing was saved. Send it again to go ahead.")
