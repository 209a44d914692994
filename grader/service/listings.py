"""What scripts read: a course's assignments, submissions and grades."""

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from grader.course.admission import Admission
from grader.model.files import Files
from grader.service.accounts.people import person_by_login, student_by_login
from grader.service.context import Service
from grader.service.gradebook.grades import Gradebook, gradebook
from grader.service.gradebook.student_records import counts_for
from grader.service.submissions.admission import admission_for
from grader.service.submissions.results import seen_by
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Run, Submission


def assignments(service: Service, viewer: Enrolment) -> list[Assignment]:
    """For a student, only those that have opened."""
    with service.read() as session:
        book = gradebook(session, service.now(), viewer.course, [])
    return [each for each in book.assignments if viewer.is_staff or book.is_open(each.id)]


def admission(service: Service, viewer: Enrolment, assignment: Assignment) -> Admission:
    with service.read() as session:
        return admission_for(session, service.now(), assignment, viewer)


def submissions(
    service: Service,
    viewer: Enrolment,
    assignment: Assignment,
    *,
    login: str | None,
    status: str | None,
    after: int,
    limit: int,
) -> list[tuple[Submission, float | None, float | None]]:
    """Each with the score that the viewer may see, and what that is out of."""
    whole = viewer.is_staff or assignment.is_released(service.now())
    scores = (Run.score, Run.max_score) if whole else (Run.visible_score, Run.visible_max_score)
    query = (
        select(Submission, *scores)
        .outerjoin(Run, Run.id == Submission.run_id)
        .where(Submission.assignment_id == assignment.id, Submission.id > after)
        .options(joinedload(Submission.person))
    )
    if not viewer.is_staff:
        query = query.where(counts_for(viewer.person_id))
    if status:
        query = query.where(Submission.status == status)
    with service.read() as session:
        if login is not None:
            if (person := person_by_login(session, login)) is None:
                return []
            query = query.where(counts_for(person.id))
        return [(row[0], row[1], row[2]) for row in session.execute(query.order_by(Submission.id).limit(limit))]


def submitted_files(service: Service, person_id: int, submission_id: int) -> Files:
    with service.read() as session:
        return load_files(session, seen_by(session, service.now(), person_id, submission_id).submission.files)


def grades(service: Service, course: Course) -> Gradebook:
    with service.read() as session:
        return gradebook(session, service.now(), course)


def student(service: Service, course: Course, login: str) -> Person:
    with service.read() as session:
        return student_by_login(session, course.id, login).person
