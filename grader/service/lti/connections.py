"""Connections between an LMS's course (an LTI context) and one of ours."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Select, delete, select, update
from sqlalchemy.orm import Session

from grader.model.wording import counted
from grader.service import audit
from grader.service.context import Service
from grader.service.courses.roster_import import lock_members
from grader.service.errors import Conflict, NotFound
from grader.service.lti import members
from grader.service.lti.grade_passback import ColumnState, column_states
from grader.service.queue import jobs
from grader.service.queue.handlers import enqueue_job
from grader.service.queue.jobs import UNFINISHED
from grader.storage.database import insert
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.jobs import Job
from grader.storage.tables.lti import LtiColumn, LtiContext, LtiMember, LtiScore
from grader.storage.tables.people import Person


@dataclass(frozen=True)
class Connection:
    context: LtiContext
    columns: list[ColumnState]
    held: list[Person]
    """Those whom the roster no longer lists, and who stay until an instructor drops them."""
    disputed: list[Person]
    """Students here whom a launch calls instructors and the roster learners, as Moodle does non-editing teachers."""


def list_connections(service: Service, course: Course) -> list[Connection]:
    with service.read() as session:
        contexts = session.scalars(select(LtiContext).filter_by(course_id=course.id).order_by(LtiContext.id)).all()
        return [
            Connection(
                each, column_states(session, service.now(), each), _held(session, each), _disputed(session, each)
            )
            for each in contexts
        ]


def has_held_drops(service: Service, course: Course) -> bool:
    with service.read() as session:
        return any(session.scalars(select(LtiContext.held_drops).filter_by(course_id=course.id)))


def drop_held(service: Service, course: Course, context_id: int, seen: int, *, actor_id: int | None = None) -> None:
    """Drop those whom the roster no longer lists, if they are as many as the instructor has `seen`."""
    with service.write() as session:
        lock_members(session, course.id, actor_id)
        now, context = service.now(), _find(session, course, context_id)
        if not context.held_drops or len(_held(session, context)) != seen:
            raise Conflict("The platform's roster has changed meanwhile, so nobody was dropped. Look at it again.")
        members.drop(session, now, context, context.held_drops)
        context.held_drops = None
        summary = f"Dropped {counted(seen, 'person', 'people')} whom {context.platform.name} no longer lists"
        audit.record(session, now, audit.Actor(actor_id, course.id), "lti.drop", summary)


def note_columns(session: Session, context: LtiContext, slugs: Mapping[str, str | None], *, launched: bool) -> None:
    """`slugs` gives, for each column's address, the assignment that fills it. Unknown assignments are left out.

    A launch overrides what is stored, because its link may have been pointed at another assignment since.
    """
    known = dict(session.execute(select(Assignment.slug, Assignment.id).filter_by(course_id=context.course_id)).all())
    for url, slug in slugs.items():
        if slug in known:
            row = insert(session, LtiColumn).values(context_id=context.id, url=url, assignment_id=known[slug])
            if launched:
                row = row.on_conflict_do_update(
                    index_elements=["context_id", "url"], set_={"assignment_id": known[slug]}
                )
            session.execute(row if launched else row.on_conflict_do_nothing())


def schedule_sync(session: Session, now: datetime, context: LtiContext, within: timedelta) -> None:
    """Make sure that the connection's sync job runs within this time."""
    context.active_at = now
    job = session.get(Job, context.job_id) if context.job_id else None
    if job is None or job.state not in UNFINISHED:
        arguments = {"context": context.id}
        context.job_id = enqueue_job(session, now, "sync_platform", arguments, course_id=context.course_id).id
    else:
        later = update(Job).filter_by(id=job.id, state="queued").where(Job.ready_at > now + within)
        session.execute(later.values(ready_at=now + within))


def sync_now(service: Service, course: Course, context_id: int) -> None:
    """Read the roster, and try again whatever has failed."""
    with service.write() as session:
        now, context = service.now(), _find(session, course, context_id)
        context.roster_due_at, context.failures = now, 0
        columns = select(LtiColumn.id).filter_by(context_id=context.id)
        session.execute(update(LtiScore).where(LtiScore.column_id.in_(columns)).values(failures=0))
        schedule_sync(session, now, context, timedelta())


def forget_column(service: Service, course: Course, context_id: int, column_id: int) -> None:
    """For a column that was deleted on the platform. One that still exists comes back, and is filled afresh."""
    with service.write() as session:
        session.execute(delete(LtiColumn).filter_by(id=column_id, context_id=_find(session, course, context_id).id))


def disconnect(service: Service, teacher: Enrolment, context_id: int) -> None:
    """People stay enrolled, and grades stay on both sides."""
    with service.write() as session:
        context = _find(session, teacher.course, context_id)
        summary = f"Disconnected {context.title} on {context.platform.name}"
        audit.record(session, service.now(), audit.Actor.of(teacher), "lti.disconnect", summary)
        jobs.cancel(session, service.now(), [context.job_id or 0])
        session.delete(context)


def _members(context: LtiContext) -> Select[Person]:
    on_platform = select(Person).join(LtiMember).where(LtiMember.context_id == context.id)
    here = (Enrolment.person_id == Person.id) & (Enrolment.course_id == context.course_id)
    return on_platform.join(Enrolment, here).order_by(Person.login)


def _held(session: Session, context: LtiContext) -> list[Person]:
    return list(session.scalars(_members(context).where(LtiMember.subject.in_(context.held_drops or ()))))


def _disputed(session: Session, context: LtiContext) -> list[Person]:
    roles = LtiMember.launch_role == "instructor", LtiMember.roster_role == "student", Enrolment.role == "student"
    return list(session.scalars(_members(context).where(*roles, ~Enrolment.dropped)))


def _find(session: Session, course: Course, context_id: int) -> LtiContext:
    context = session.scalar(select(LtiContext).filter_by(id=context_id, course_id=course.id))
    if context is None:
        raise NotFound("This course has no such connection.")
    return context
