"""Plans: compiled once, shared through the database, and kept in memory while they are in use."""

from contextlib import suppress
from datetime import timedelta
from threading import Condition

from cachetools import LRUCache, cached
from sqlalchemy import delete, select

from grader import grading, spec
from grader.model.errors import BadInput
from grader.service.context import Service
from grader.service.queue.jobs import UNFINISHED
from grader.storage.database import Unavailable, insert
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment, AssignmentVersion, StoredPlan
from grader.storage.tables.drafts import Draft
from grader.storage.tables.jobs import Job

KEPT_UNUSED = timedelta(hours=1)
"""How long an unused plan is kept: a plan is stored before the version that needs it."""


def plan_of(service: Service, assignment: spec.Assignment) -> grading.Plan:
    """Needs a sandbox, and must be called outside a transaction. Raises `BadAssignment`."""
    return _plan(service, assignment, grading.plan_key(assignment, service.runner))


@cached(LRUCache(16), key=lambda service, assignment, key: key, condition=Condition())
def _plan(service: Service, assignment: spec.Assignment, key: str) -> grading.Plan:
    with service.read() as session:
        stored = session.get(StoredPlan, key)
    if stored is not None:
        return grading.Plan.from_bytes(stored.data)
    plan = grading.compile_plan(assignment, service.runner)
    with suppress(Unavailable), service.write() as session:
        row = {"key": key, "data": plan.to_bytes(), "created_at": service.now()}
        session.execute(insert(session, StoredPlan).values(row).on_conflict_do_nothing())
    return plan


def delete_unused(service: Service) -> None:
    """Delete the plans that this grader needs for no current version, unfinished job or draft."""
    with service.read() as session:
        unused = set(session.scalars(select(StoredPlan.key).where(StoredPlan.created_at < service.now() - KEPT_UNUSED)))
        if not unused:
            return
        versions = select(Assignment.version_id).union(select(Job.version_id).where(Job.state.in_(UNFINISHED)))
        manifests = [
            *session.scalars(select(AssignmentVersion.files).where(AssignmentVersion.id.in_(versions))),
            *session.scalars(select(Draft.files)),
        ]
    for manifest in manifests:
        with service.read() as session:
            files = load_files(session, manifest)
        with suppress(BadInput):  # a draft with mistakes has no plan
            unused.discard(grading.plan_key(spec.load(files, ""), service.runner))
    for key in unused:
        with service.write() as session:
            session.execute(delete(StoredPlan).filter_by(key=key))
