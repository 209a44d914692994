"""All of the site's courses, for its administrators."""

from collections import defaultdict

from sqlalchemy import select

from grader.service import audit
from grader.service.accounts.people import enrol
from grader.service.context import Service
from grader.service.courses.courses import find_course
from grader.service.errors import Conflict
from grader.service.site.roles import Granted, account_for, link_for_newcomer
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.people import Person


def list_courses(service: Service) -> list[tuple[Course, list[Person]]]:
    """Each with its instructors, the newest first."""
    instructors: dict[int, list[Person]] = defaultdict(list)
    with service.read() as session:
        for each in session.scalars(select(Enrolment).filter_by(role="instructor", dropped=False)):
            instructors[each.course_id].append(each.person)
        courses = session.scalars(select(Course).order_by(Course.id.desc()))
        return [(course, instructors[course.id]) for course in courses]


def add_instructor(service: Service, slug: str, login: str, name: str = "", *, actor_id: int | None = None) -> Granted:
    """For a course whose instructors have left, or that a command made. Its audit log shows it."""
    with service.write() as session:
        now, course = service.now(), find_course(session, slug)
        person = account_for(session, now, login, name)
        if session.scalar(select(Enrolment.id).filter_by(course_id=course.id, person_id=person.id, role="student")):
            raise Conflict(f"{person.name} is a student of {slug}. An instructor there can change their role.")
        enrol(session, now, course, person.login, person.name, "instructor")
        summary = f"Made {person.name} an instructor"
        audit.record(session, now, audit.Actor(actor_id, course.id), "site.instructor", summary)
        return Granted(person, link_for_newcomer(session, service, person))
