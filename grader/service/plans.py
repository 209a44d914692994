"""Plans: compiled once, shared through the database, and kept in memory while they are in use."""

from contextlib import suppress
from threading import Lock

from cachetools import LRUCache, cached

from grader import grading, spec
from grader.service.base import Service
from grader.storage.database import Unavailable, insert
from grader.storage.tables.assignments import StoredPlan


def plan_of(service: Service, assignment: spec.Assignment) -> grading.Plan:
    """Needs a sandbox, and must be called outside a transaction. Raises `BadAssignment`."""
    return _plan(service, assignment, grading.plan_key(assignment, service.runner))


@cached(LRUCache(16), key=lambda service, assignment, key: key, lock=Lock())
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
