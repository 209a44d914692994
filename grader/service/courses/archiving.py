"""Archiving a course. Its members can still read it, and nobody can change it."""

from datetime import timedelta

from sqlalchemy import select

from grader.service import audit
from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.service.lti.connections import schedule_sync
from grader.storage.tables.courses import Course
from grader.storage.tables.lti import LtiContext


def set_archived(service: Service, course: Course, archived: bool, *, actor_id: int | None = None) -> Course:
    with service.write() as session:
        lock_course(session, course.id)
        now, course = service.now(), session.get_one(Course, course.id)
        if archived == course.is_archived:
            return course
        course.archived_at = now if archived else None
        if archived:
            action, summary = "course.archive", f"Archived {course.slug}"
        else:
            action, summary = "course.unarchive", f"Took {course.slug} out of the archive"
        for context in session.scalars(select(LtiContext).filter_by(course_id=course.id)).all():
            schedule_sync(session, now, context, timedelta())
        audit.record(session, now, audit.Actor(actor_id, course.id), action, summary)
        return course
