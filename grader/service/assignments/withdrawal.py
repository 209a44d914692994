"""Unpublishing, removing and restoring an assignment. Its versions, policy, work and marks are all kept.

Neither an unpublished nor a removed assignment is shown, counted, exported or sent to a platform. An unpublished one
can still be edited and published again, and goes into a copy of the course.
"""

from typing import NamedTuple

from sqlalchemy import func, select

from grader.service import audit
from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.service.errors import NotFound
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment, State
from grader.storage.tables.courses import Course
from grader.storage.tables.submissions import Submission

_ENTRIES: dict[State, tuple[str, str]] = {
    "published": ("assignment.restore", "Restored"),
    "unpublished": ("assignment.unpublish", "Unpublished"),
    "removed": ("assignment.remove", "Removed"),
}


class Withdrawn(NamedTuple):
    assignment: Assignment
    submissions: int


def set_state(service: Service, course: Course, slug: str, state: State, *, actor_id: int | None = None) -> Assignment:
    with service.write() as session:
        lock_course(session, course.id)
        assignment = session.scalar(select(Assignment).filter_by(course_id=course.id, slug=slug))
        if assignment is None:
            raise NotFound(f"This course has no assignment {slug}.")
        if assignment.state != state:
            before, assignment.state = assignment.state, state
            action, verb = _ENTRIES[state]
            audit.record(session, service.now(), audit.Actor(actor_id, course.id), action, f"{verb} {slug}", was=before)
        return assignment


def list_withdrawn(service: Service, course: Course) -> list[Withdrawn]:
    """The unpublished first, then the removed."""
    count = select(func.count(Submission.id)).where(Submission.assignment_id == Assignment.id).scalar_subquery()
    query = select(Assignment, count).where(Assignment.course_id == course.id, ~IS_PUBLISHED)
    with service.read() as session:
        return [Withdrawn(*row) for row in session.execute(query.order_by(Assignment.state.desc(), Assignment.slug))]
