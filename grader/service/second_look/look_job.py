"""The job `second_look`. It stores its progress after each program, so giving way to an upload loses little."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cachetools import LRUCache, cached
from sqlalchemy import select, update

from grader import grading
from grader.grading.scoring import is_right
from grader.grading.second_look import FoundCase, Progress, SecondLook, next_in_turn
from grader.service.assignments.plan_cache import plan_of
from grader.service.assignments.versions import load_version_by_id
from grader.service.context import Service
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import gradebook
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.second_looks import Look, LookedAt
from grader.storage.tables.submissions import Submission

_LOOKS: LRUCache[str, SecondLook] = LRUCache(1)
"""Keeps a round's cases while the job is set aside."""


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    version_id = arguments["version"]
    with service.read() as session:
        assignment = session.scalar(select(Assignment).filter_by(version_id=version_id, state="published"))
        if assignment is None:
            return {"capped": False}
        book = gradebook(session, service.now(), assignment.course)
        work = counted_work(book, assignment.id)
        graded = select(Submission.id).where(Submission.assignment_id == assignment.id, Submission.run_id.is_not(None))
        known = session.scalars(select(LookedAt).filter_by(version_id=version_id))
        stored = {each.submission_id: Progress.model_validate(each.progress) for each in known}
        counted = [each for each in session.scalars(graded.order_by(Submission.id)) if each in work]
        loaded = load_version_by_id(session, version_id)
    # The first to hand in must not use up the time of the whole class.
    allowed = arguments["cap"] * sum(map(len, work.values())) / max(1, len(book.students))
    job = _Job(service, version_id, plan_of(service, loaded))
    programs = {each: stored.get(each) or job.begin(each) for each in counted}
    is_capped = job.go_on(programs, allowed)
    _LOOKS.clear()
    return {"capped": is_capped}


class _Job:
    def __init__(self, service: Service, version_id: int, plan: grading.Plan) -> None:
        self._service, self._version_id, self._plan = service, version_id, plan

    def begin(self, submission_id: int) -> Progress:
        with self._service.read() as session:
            submission = session.get_one(Submission, submission_id)
            assert submission.run is not None
            progress, files = Progress.at_start(submission.run.report), load_files(session, submission.files)
            is_current = submission.run.version_id == self._version_id
        if not is_current:  # what this version refuses is for a regrade to show
            asked = (id_ for id_ in progress.right if id_ in self._plan.problems)
            right = tuple(id_ for id_ in asked if is_right(self._plan, files, self._service.runner, [id_]))
            progress = Progress(right=right, open=right)
        self._store(submission_id, progress, [])
        return progress

    def go_on(self, programs: dict[int, Progress], allowed: float) -> bool:
        """Until all is done, or the time is used up. Returns whether it is. A found case is always tried on all."""
        while True:
            with self._service.read() as session:
                look = session.get_one(Look, self._version_id)
                found = [FoundCase.model_validate(each) for each in look.found]
                is_current = session.scalar(select(Assignment.id).filter_by(version_id=self._version_id))
                if not is_current or (submission_id := next_in_turn(programs, len(found))) is None:
                    return False
                if look.seconds >= allowed and programs[submission_id].tried == len(found):
                    return True
                files = load_files(session, session.get_one(Submission, submission_id).files)
            with self._charged():
                progress, new = _look(self._service, self._plan).step(files, programs[submission_id], found)
            programs[submission_id] = progress
            self._store(submission_id, progress, new)

    @contextmanager
    def _charged(self) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            spent = update(Look).filter_by(version_id=self._version_id)
            with self._service.write() as session:
                session.execute(spent.values(seconds=Look.seconds + (time.monotonic() - started)))

    def _store(self, submission_id: int, progress: Progress, new: list[FoundCase]) -> None:
        with self._service.write() as session:
            look = session.get_one(Look, self._version_id, with_for_update=True)
            if new:
                look.found = [*look.found, *({**each.model_dump(), "submission": submission_id} for each in new)]
            row = LookedAt(version_id=self._version_id, submission_id=submission_id, progress=progress.model_dump())
            session.merge(row)


@cached(_LOOKS, key=lambda service, plan: plan.key)
def _look(service: Service, plan: grading.Plan) -> SecondLook:
    return SecondLook(plan, service.runner)
