"""Making and finding courses."""

import re
from collections.abc import Container
from datetime import datetime
from itertools import chain, count

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from grader.course.times import zone_named
from grader.model.errors import BadInput
from grader.model.names import folded
from grader.service import audit
from grader.service.context import Service
from grader.service.errors import Conflict, NotFound
from grader.storage.database import insert
from grader.storage.tables.courses import Course, Enrolment

_ENROLMENT = (
    select(Enrolment)
    .filter_by(person_id=bindparam("person"), dropped=False)
    .join(Course)
    .filter_by(slug=bindparam("course"))
)


def create_course(service: Service, slug: str, title: str, timezone: str, *, actor_id: int | None = None) -> Course:
    with service.write() as session:
        return add_course(session, service.now(), slug, title, timezone, actor_id=actor_id)


def add_course(
    session: Session, now: datetime, slug: str, title: str, timezone: str, *, actor_id: int | None = None
) -> Course:
    """An empty id is made of the title."""
    slug = slug.strip() or free_course_slug(session, title)
    check_slug(slug, "a course")
    row = {"slug": slug, "title": checked_title(title), "timezone": zone_named(timezone).key, "created_at": now}
    course: Course | None = session.scalar(
        insert(session, Course).values(row).on_conflict_do_nothing().returning(Course)
    )
    if course is None:
        raise Conflict(f"There is already a course {slug}.")
    audit.record(session, now, audit.Actor(actor_id, course.id), "course.create", f"Created {slug}")
    return course


def free_course_slug(session: Session, title: str) -> str:
    wanted = "-".join(re.findall(r"\w+", folded(re.sub(r"[-/]", " ", title)))) or "course"
    return unused_slug(wanted, set(session.scalars(select(Course.slug))))


def unused_slug(wanted: str, taken: Container[str]) -> str:
    """`wanted`, or else the first of `wanted-2`, `wanted-3` and so on that is not taken."""
    numbered = (f"{wanted[:58]}-{number}" for number in count(2))
    return next(each for each in chain([wanted[:64]], numbered) if each not in taken)


def course_named(service: Service, slug: str) -> Course:
    with service.read() as session:
        return find_course(session, slug)


def find_course(session: Session, slug: str) -> Course:
    course = session.scalar(select(Course).filter_by(slug=slug))
    if course is None:
        raise NotFound(f"There is no course {slug}.")
    return course


def find_enrolment(session: Session, course: str, person_id: int) -> Enrolment:
    """Raises `NotFound` for someone who is not in the course or has dropped it."""
    enrolment = session.scalar(_ENROLMENT, {"person": person_id, "course": course})
    if enrolment is None:
        raise NotFound(f"You are not in a course {course}.")
    return enrolment


def checked_title(title: str) -> str:
    title = " ".join(title.split())
    if not 0 < len(title) <= 200:
        raise BadInput("A course needs a title, of up to 200 characters.")
    return title


def check_slug(slug: str, what: str) -> None:
    if not re.fullmatch(r"\w[\w.-]{0,63}", slug):
        raise BadInput(
            f"`{slug}` cannot be the id of {what}, which appears in addresses. Use up to 64 letters, digits, "
            "`_`, `-` and `.`, and start with a letter or digit."
        )


def lock_course(session: Session, course_id: int) -> None:
    """Until this transaction ends, make others that lock the course wait."""
    session.execute(select(Course.id).filter_by(id=course_id).with_for_update(key_share=True))
