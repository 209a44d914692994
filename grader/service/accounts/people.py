"""Finding, adding and locking people."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from grader.service.context import Service
from grader.service.errors import NotFound
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.people import Person

_LOGINS_LOCK = 0x5EADFA58
_LOCK = select(Person.id).where(Person.id.in_(bindparam("ids"))).order_by(Person.id).with_for_update(key_share=True)


def person_by_login(session: Session, login: str) -> Person | None:
    return session.scalar(select(Person).where(Person.login == login.strip().lower()))


def find_person(session: Session, login: str) -> Person:
    person = person_by_login(session, login)
    if person is None:
        raise NotFound(f"Nobody has the login {login}. People are added to a course by its roster.")
    return person


def add_person(session: Session, now: datetime, login: str, name: str) -> Person:
    """Call `lock_logins` before looking whether the login is free."""
    login = login.strip().lower()
    person = Person(login=login, name=name, email=login if "@" in login else None, created_at=now)
    session.add(person)
    session.flush()
    return person


def enrol(session: Session, now: datetime, course: Course, login: str, name: str, role: str = "student") -> Enrolment:
    """Put someone in a course with this role, and make their account if they have none."""
    lock_logins(session)
    person = person_by_login(session, login) or add_person(session, now, login, name)
    enrolment = session.scalar(select(Enrolment).filter_by(course_id=course.id, person_id=person.id))
    enrolment = enrolment or Enrolment(course=session.get_one(Course, course.id), person=person)
    enrolment.role, enrolment.dropped = role, False
    session.add(enrolment)
    session.flush()
    return enrolment


def lock_people(session: Session, ids: Iterable[int]) -> None:
    """Until this transaction ends, make others that lock any of these people wait. Lock all of them in one call."""
    if session.get_bind().dialect.name != "sqlite":  # whose one writer has everything locked
        session.execute(_LOCK, {"ids": list(ids)})


def lock_logins(session: Session) -> None:
    """Until this transaction ends, make others wait that may add or change a login. Lock a course first, if any."""
    if session.get_bind().dialect.name != "sqlite":
        session.execute(select(func.pg_advisory_xact_lock(_LOGINS_LOCK)))


def student_by_login(session: Session, course_id: int, login: str) -> Enrolment:
    """A current student of the course."""
    person = person_by_login(session, login)
    current = select(Enrolment).filter_by(course_id=course_id, role="student", dropped=False)
    enrolment = session.scalar(current.filter_by(person_id=person.id)) if person else None
    if enrolment is None:
        raise NotFound(f"No student of this course has the login `{login.strip()}`.")
    return enrolment


def student_named(service: Service, course: Course, login: str) -> Person:
    with service.read() as session:
        return student_by_login(session, course.id, login).person


def enrolments_of(service: Service, person_id: int) -> list[Enrolment]:
    """The newest course first."""
    with service.read() as session:
        current = select(Enrolment).filter_by(person_id=person_id, dropped=False)
        return list(session.scalars(current.order_by(Enrolment.course_id.desc())))
