"""Grades mutants of a draft's solution. That can take minutes, so it yields to uploads every few seconds."""

import time
from datetime import timedelta
from typing import Any

from sqlalchemy import select, update

from grader import authoring, spec
from grader.model.errors import BadAssignment, Mistake
from grader.model.report import Value
from grader.service.assignments.plan_cache import plan_of
from grader.service.assignments.verify_job import DraftVerification
from grader.service.context import Service
from grader.service.queue.handlers import RetryLater
from grader.service.queue.jobs import UNFINISHED
from grader.storage.files import load_files
from grader.storage.tables.drafts import Draft

TURN_SECONDS = 3


class Mutants(Value):
    graded: int = 0
    equivalent: int = 0
    survivors: tuple[Mistake, ...] = ()
    """Each with the mutant's name as its message."""
    mistakes: tuple[Mistake, ...] = ()


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    same = {"course_id": arguments["course"], "slug": arguments["slug"], "digest": arguments["digest"]}
    with service.read() as session:
        draft = session.scalar(select(Draft).filter_by(**same))
        if draft is None:
            return {}
        files = load_files(session, draft.files)
    if draft.verification.state in UNFINISHED:
        raise RetryLater(timedelta(seconds=1), "Verification comes first.")
    verdict = draft.verification.result and DraftVerification.model_validate(draft.verification.result)
    if not verdict or verdict.mistakes or verdict.disagreements:
        return {}
    try:
        found, finished = _turn(service, spec.load(files, draft.slug), Mutants.model_validate(draft.mutants or {}))
    except BadAssignment as error:
        found, finished = Mutants(mistakes=error.mistakes), True
    if finished:
        return found.model_dump(mode="json")
    with service.write() as session:
        session.execute(update(Draft).filter_by(**same).values(mutants=found.model_dump(mode="json")))
    raise RetryLater(timedelta(), "More mutants remain.")


def _turn(service: Service, assignment: spec.Assignment, found: Mutants) -> tuple[Mutants, bool]:
    plan, mutants = plan_of(service, assignment), authoring.mutants_of(assignment, service.runner)
    ends = time.monotonic() + TURN_SECONDS
    for mutant in mutants[found.graded :]:
        result = authoring.try_mutants(assignment, [mutant], plan, service.runner)
        survivors = (Mistake(f"solution/{each.file}", each.line, each.name) for each in result.survivors)
        found = Mutants(
            graded=found.graded + 1,
            equivalent=found.equivalent + len(result.equivalent),
            survivors=(*found.survivors, *survivors),
        )
        if time.monotonic() >= ends:
            break
    return found, found.graded >= len(mutants)
