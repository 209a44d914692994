"""The demo's comments, marks and overrides, which have to wait until its uploads are graded."""

from datetime import timedelta
from typing import Any

from sqlalchemy import select

from grader.service.context import Service
from grader.service.courses.courses import find_course
from grader.service.demo.staff import Staff
from grader.service.queue.handlers import RetryLater
from grader.service.queue.jobs import UNFINISHED, Priority
from grader.storage.tables.audit import AuditEntry
from grader.storage.tables.jobs import Job


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        course_id = find_course(session, arguments["course"]).id
        uploads = select(Job.id).filter_by(course_id=course_id, kind="grade", priority=Priority.BACKGROUND)
        if session.scalar(uploads.where(Job.state.in_(UNFINISHED)).limit(1)):
            raise RetryLater(timedelta(seconds=2), "the demo is still being graded")
        # A second try must not say everything twice.
        begun = session.scalar(select(AuditEntry.id).filter_by(course_id=course_id, action="request.ask").limit(1))
    if not begun:
        Staff(service, arguments["course"]).work()
    return {}
