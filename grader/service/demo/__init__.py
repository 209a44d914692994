"""A course with invented people, some weeks into its term. Workers grade its uploads like any others."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.service.accounts.passwords import hash_password
from grader.service.context import Service
from grader.service.courses.courses import free_course_slug
from grader.service.demo.people import INSTRUCTOR, STUDENTS, TAS, login_of
from grader.service.demo.term import TITLE, add_term
from grader.service.secrets import secret
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.people import Person


def load_demo(service: Service) -> str:
    """Add the course, whole or not at all, unless it is there. Returns how to sign in."""
    # The site may hold real courses too, so the password is one that only its operator has seen.
    password = secret(service, "demo", lambda: secrets.token_hex(5))
    hashed = hash_password(password)
    with service.write() as session:
        if not _is_loaded(session):
            add_term(session, service.now(), free_course_slug(session, "logic-demo"), hashed)
    people = {"student": STUDENTS[0], "TA": TAS[0], "instructor": INSTRUCTOR}
    rows = {role: login_of(name) for role, name in people.items()} | {"password": password}
    table = "".join(f"  {label:<12}{value}\n" for label, value in rows.items())
    return f"The demo course is “{TITLE}”. Workers grade it in the background. Sign in as:\n{table}"


def _is_loaded(session: Session) -> bool:
    return bool(session.scalar(select(Enrolment.id).join(Person).where(Person.login == login_of(INSTRUCTOR))))
