"""Publishing assignments, and reading them back."""

from dataclasses import replace
from datetime import datetime
from threading import Lock

from cachetools import LRUCache, cached
from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from grader import spec
from grader.model.files import Files, digest
from grader.service import audit
from grader.service.assignments.plan_cache import plan_of
from grader.service.context import Service
from grader.service.courses.courses import check_slug, find_course, lock_course
from grader.service.dashboard.mistake_versions import regrade_examples
from grader.service.errors import Conflict, NotFound
from grader.service.gradebook.policy_store import policy_of, store_policy
from grader.storage.files import load_files, store_files
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment, AssignmentVersion, ProblemSummary
from grader.storage.tables.courses import Course
from grader.storage.tables.drafts import Draft

_ASSIGNMENT = select(Assignment).filter_by(course_id=bindparam("course"), slug=bindparam("slug")).where(IS_PUBLISHED)
_CONTENT = (
    select(AssignmentVersion.id, AssignmentVersion.digest, Assignment.slug)
    .join(Assignment, Assignment.id == AssignmentVersion.assignment_id)
    .where(AssignmentVersion.id == bindparam("version"))
)


def publish(
    service: Service,
    course: str,
    slug: str,
    files: Files,
    *,
    due_at: datetime | None = None,
    actor_id: int | None = None,
) -> Assignment:
    """Make these files what new uploads are graded against. Until a regrade, earlier results count problem by problem.

    Needs a sandbox: it compiles the plan, and so refuses a faulty solution before students meet it. Without `due_at`,
    the deadline stays as it is.
    """
    check_slug(slug, "an assignment")
    with service.read() as session:
        found = find_course(session, course)
    loaded = spec.load(files, slug)
    plan_of(service, loaded)
    with service.write() as session:
        return make_current(session, service.now(), found.id, files, loaded, due_at=due_at, actor_id=actor_id)


def make_current(
    session: Session,
    now: datetime,
    course_id: int,
    files: Files,
    loaded: spec.Assignment,
    *,
    due_at: datetime | None,
    actor_id: int | None,
    opens_at: datetime | None = None,
) -> Assignment:
    """Files that differ from the current version's become the next version. An unpublished assignment comes back."""
    lock_course(session, course_id)
    assignment = session.scalar(select(Assignment).filter_by(course_id=course_id, slug=loaded.name))
    if assignment is None:
        assignment = Assignment(course=session.get_one(Course, course_id), slug=loaded.name, created_at=now)
        session.add(assignment)
        session.flush()
    if assignment.state == "removed":
        raise Conflict(f"{loaded.name} was removed, and keeps its work. Restore it first, or publish under another id.")
    assignment.state = "published"
    if assignment.version_id is None or assignment.version.digest != digest(files):
        assignment.version = add_version(session, now, assignment, files, loaded, actor_id)
        session.flush()
        regrade_examples(session, now, assignment)
    if due_at or opens_at:
        policy = policy_of(session, assignment)
        policy = policy.with_due(due_at) if due_at else policy
        store_policy(session, now, assignment, replace(policy, opens=opens_at or policy.opens))
    audit.record(
        session,
        now,
        audit.Actor(actor_id, course_id),
        "assignment.publish",
        f"Published version {assignment.version.number} of {loaded.name}",
        due_at=due_at and due_at.isoformat(),
    )
    return assignment


def add_version(
    session: Session, now: datetime, assignment: Assignment, files: Files, loaded: spec.Assignment, actor_id: int | None
) -> AssignmentVersion:
    """Store the next version, without making it the current one."""
    last = session.scalar(select(func.max(AssignmentVersion.number)).filter_by(assignment_id=assignment.id))
    version = AssignmentVersion(
        assignment_id=assignment.id,
        number=(last or 0) + 1,
        digest=digest(files),
        files=store_files(session, files),
        title=loaded.title,
        language=loaded.language,
        submit=list(loaded.submit),
        problems=[
            ProblemSummary(
                id=name, check=problem.check, points=problem.points, hidden=problem.hidden, bonus=problem.bonus
            )
            for name, problem in loaded.problems.items()
        ],
        max_score=loaded.max_score,
        author_id=actor_id,
        created_at=now,
    )
    session.add(version)
    session.flush()
    return version


def find_assignment(session: Session, course_id: int, slug: str) -> Assignment:
    assignment = session.scalar(_ASSIGNMENT, {"course": course_id, "slug": slug})
    if assignment is None:
        raise NotFound(f"This course has no assignment {slug}.")
    return assignment


def load_version(session: Session, version: AssignmentVersion) -> spec.Assignment:
    """A version's whole folder, solution included. Show students only its public parts."""
    return load_version_by_id(session, version.id)


def load_version_by_id(session: Session, version_id: int | None) -> spec.Assignment:
    return _load(session, *session.execute(_CONTENT, {"version": version_id}).one())


@cached(LRUCache(32), key=lambda session, version_id, *content: content, lock=Lock())
def _load(session: Session, version_id: int, _digest: str, slug: str) -> spec.Assignment:
    manifest = session.scalars(select(AssignmentVersion.files).filter_by(id=version_id)).one()
    return spec.load(load_files(session, manifest), slug)


def list_versions(service: Service, assignment: Assignment) -> tuple[list[AssignmentVersion], bool]:
    """The versions, newest first, and whether there is a draft of the next."""
    with service.read() as session:
        versions = select(AssignmentVersion).filter_by(assignment_id=assignment.id)
        draft = select(Draft.id).filter_by(course_id=assignment.course_id, slug=assignment.slug)
        return list(session.scalars(versions.order_by(AssignmentVersion.number.desc()))), bool(session.scalar(draft))


def version_files(service: Service, assignment: Assignment, number: int) -> Files:
    with service.read() as session:
        return load_version_files(session, assignment, number)


def load_version_files(session: Session, assignment: Assignment, number: int) -> Files:
    manifest = session.scalar(select(AssignmentVersion.files).filter_by(assignment_id=assignment.id, number=number))
    if manifest is None:
        raise NotFound(f"{assignment.slug} has no version {number}.")
    return load_files(session, manifest)
