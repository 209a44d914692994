"""Creating a course on the site, and the steps that get it going."""

from dataclasses import dataclass

from sqlalchemy import select

from grader.service.accounts.people import enrol
from grader.service.accounts.protection import has_joined
from grader.service.context import Service
from grader.service.courses.courses import add_course
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.drafts import Draft
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Submission


@dataclass(frozen=True)
class Progress:
    draft: str | None
    """The id of one that waits to be published."""
    assignment: str | None
    has_upload: bool
    has_students: bool
    has_joined_students: bool
    """One can sign in, or has work here that was imported."""

    @property
    def is_under_way(self) -> bool:
        return bool(self.assignment) and self.has_joined_students


def create_own_course(service: Service, creator: Person, slug: str, title: str, timezone: str) -> Course:
    """The creator teaches it."""
    with service.write() as session:
        course = add_course(session, service.now(), slug, title, timezone, actor_id=creator.id)
        enrol(session, service.now(), course, creator.login, creator.name, "instructor")
        return course


def progress_of(service: Service, course: Course) -> Progress:
    published = select(Assignment.slug).filter_by(course_id=course.id).where(IS_PUBLISHED).order_by(Assignment.id)
    students = select(Enrolment.id).filter_by(course_id=course.id, role="student", dropped=False)
    uploads = select(Submission.person_id).join(Assignment).where(Assignment.course_id == course.id)
    columns = (
        select(Draft.slug).filter_by(course_id=course.id).order_by(Draft.id).limit(1).scalar_subquery(),
        published.limit(1).scalar_subquery(),
        uploads.exists(),
        students.exists(),
        students.join(Person).where(has_joined() | uploads.where(Submission.person_id == Person.id).exists()).exists(),
    )
    with service.read() as session:
        return Progress(*session.execute(select(*columns)).one())
