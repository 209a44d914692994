"""Queues a second look at each assignment that has new results."""

from sqlalchemy import Select, func, or_, select

from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.service.queue.handlers import enqueue_job
from grader.service.queue.jobs import UNFINISHED
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course
from grader.storage.tables.jobs import Job
from grader.storage.tables.second_looks import Look
from grader.storage.tables.submissions import Submission


def queue_second_looks(service: Service, cap: float) -> None:
    """`cap` is the most seconds for one version of an assignment."""
    with service.read() as session:
        due = session.execute(_due(cap)).all()
    for assignment_id, course_id, _, _ in due:
        with service.write() as session:
            lock_course(session, course_id)  # every worker does this
            for _, _, version_id, newest in session.execute(_due(cap).where(Assignment.id == assignment_id)).all():
                arguments = {"version": version_id, "cap": cap}
                job = enqueue_job(session, service.now(), "second_look", arguments, course_id=course_id)
                look = session.get(Look, version_id) or Look(version_id=version_id, seconds=0, found=[])
                look.newest_run, look.job_id = newest or 0, job.id
                session.add(look)


def _due(cap: float) -> Select[int, int, int | None, int | None]:
    newest = select(func.max(Submission.run_id)).filter_by(assignment_id=Assignment.id).scalar_subquery()
    return (
        select(Assignment.id, Assignment.course_id, Assignment.version_id, newest)
        .join(Course, Course.id == Assignment.course_id)
        .outerjoin(Look, Look.version_id == Assignment.version_id)
        .outerjoin(Job, Job.id == Look.job_id)
        .where(Assignment.state == "published", Course.archived_at.is_(None))
        .where(or_(Job.id.is_(None), Job.state.not_in((*UNFINISHED, "failed")) & (Look.seconds < cap)))
        .where(newest > func.coalesce(Look.newest_run, 0))
    )
