"""A worker's loops: claim jobs, renew their leases and store results.

A worker has two lanes. The main lane takes jobs in the queue's order, and finishes each, so no job starves. While
its job is slow, the quick lane takes the jobs that people wait for. One that proves slow there too is set aside as
soon as a quicker one waits. Verdicts rest on counted work and CPU time, so sharing a core changes none.
A typed query runs in the main lane only, and is set aside as soon as an upload waits.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

import structlog

from grader.model.errors import GraderFault
from grader.model.runner import with_checkpoint
from grader.service.assignments import plan_cache
from grader.service.context import Service
from grader.service.gradebook.grade_cache import store_grades
from grader.service.queue import execute, leases, retries, workers
from grader.service.queue.execute import Outcome
from grader.service.queue.handlers import RetryLater
from grader.service.queue.job_kinds import JOB_KINDS
from grader.service.second_look.scheduling import queue_second_looks
from grader.storage.database import Unavailable
from grader.storage.tables.jobs import Job

BEAT = timedelta(seconds=3)
POLL_INTERVAL = timedelta(seconds=0.25)
"""How often the quick lane looks at the queue."""
SHORTEST_SLICE, LONGEST_SLICE = 2.0, 10.0
"""Bounds on the time slice: the seconds after which a job counts as slow."""
LONGEST_SILENCE = timedelta(minutes=15)
"""Sandboxes have their own limits, so a job that goes longer without waiting for one has hung in our code."""

log = structlog.get_logger()


@dataclass
class Attempt:
    job: Job
    started_at: datetime
    seen_at: datetime
    """When it last passed a checkpoint."""
    in_sandbox_since: datetime | None = None


class WorkerLoop:
    """`work`, `work_quick_lane` and `beat` each run in their own thread. `prove` raises if the sandbox leaks."""

    def __init__(self, service: Service, name: str, prove: Callable[[], None]) -> None:
        prove()
        self._service, self._name, self._prove = service, name, prove
        self._engines = "; ".join((service.runner.version("prolog"), service.runner.version("python")))
        self._started_at = service.now()
        self._main: Attempt | None = None
        self._quick: Attempt | None = None
        self._recent_seconds = deque([0.0] * 20, maxlen=20)
        self._time_slice = SHORTEST_SLICE

    def work(self, stopping: Callable[[], bool]) -> None:
        """The main lane: do jobs until none is ready. Raises `GraderFault` if this machine can no longer grade."""
        try:
            while not stopping() and (job := execute.next_job(self._service, self._name)):
                self._main = attempt = self._attempt(job)
                self._do(attempt, stopping, may_set_aside=False)
                if not _yields(job):
                    self._adapt_time_slice((self._service.now() - attempt.started_at).total_seconds())
        except Unavailable as error:
            log.warning("waiting for the database", error=str(error))
        finally:
            self._main = None

    def work_quick_lane(self, stopping: Callable[[], bool]) -> None:
        """The quick lane: do jobs for as long as the main lane's is slow. Raises as `work` does."""
        try:
            while (
                not stopping() and self._main_is_slow() and (job := execute.next_quick_job(self._service, self._name))
            ):
                self._quick = self._attempt(job)
                self._do(self._quick, stopping, may_set_aside=True)
        except Unavailable as error:
            log.warning("waiting for the database", error=str(error))
        finally:
            self._quick = None

    def delete_unused_plans(self) -> None:
        try:
            plan_cache.delete_unused(self._service)
        except Unavailable as error:
            log.warning("waiting for the database", error=str(error))

    def queue_second_looks(self, cap: float) -> None:
        try:
            queue_second_looks(self._service, cap)
        except Unavailable as error:
            log.warning("waiting for the database", error=str(error))

    def store_grades(self, stopping: Callable[[], bool]) -> None:
        """Bring the stored grade cache up to date."""
        store_grades(self._service, stopping)

    def beat(self) -> None:
        """Renew our leases, and take back overdue ones."""
        service, now = self._service, self._service.now()
        with service.write() as session:
            for attempt in self._attempts():
                leases.renew(session, now, attempt.job)
            workers.record_heartbeat(session, now, self._name, self._engines, self._started_at)
        for taken in retries.reclaim(service):
            log.warning("lease ran out", job=taken.id, submission=taken.submission_id, state=taken.state)

    @property
    def has_hung(self) -> bool:
        return any(self._service.now() - each.seen_at > LONGEST_SILENCE for each in self._attempts())

    def end(self) -> None:
        with self._service.write() as session:
            workers.remove(session, self._name)

    def _attempt(self, job: Job) -> Attempt:
        now = self._service.now()
        return Attempt(job, started_at=now, seen_at=now)

    def _attempts(self) -> list[Attempt]:
        return [each for each in (self._main, self._quick) if each is not None]

    def _adapt_time_slice(self, seconds: float) -> None:
        """Lengthen the slice where most jobs take seconds: setting each aside once would waste the machine."""
        self._recent_seconds.append(seconds)
        lower_quartile = sorted(self._recent_seconds)[len(self._recent_seconds) // 4]
        self._time_slice = min(max(3 * lower_quartile, SHORTEST_SLICE), LONGEST_SLICE)

    def _main_is_slow(self) -> bool:
        if (main := self._main) is None:
            return False
        return main.job.lost_seconds + (self._service.now() - main.started_at).total_seconds() >= self._time_slice

    def _should_yield(self, seconds: float) -> bool:
        """Whether to set a job aside. Its slice grows each time, so two slow jobs do not keep swapping."""
        if seconds < self._time_slice or not self._main_is_slow():
            return False
        try:
            with self._service.read() as session:
                return leases.quick_job_waits(session, self._service.now(), int((seconds - self._time_slice) / 4))
        except Unavailable:
            return False

    def _is_in_the_way(self, job: Job, stopping: Callable[[], bool]) -> bool:
        if not _yields(job):
            return False
        if stopping():
            return True
        try:
            with self._service.read() as session:
                return leases.more_urgent_waits(session, self._service.now(), self._name, job.priority)
        except Unavailable:
            return False

    def _do(self, attempt: Attempt, stopping: Callable[[], bool], *, may_set_aside: bool) -> None:
        def checkpoint() -> None:
            now = self._service.now()
            attempt.in_sandbox_since = attempt.in_sandbox_since or now
            if now - attempt.seen_at < POLL_INTERVAL:
                return
            attempt.seen_at = now
            seconds = (now - attempt.in_sandbox_since).total_seconds()
            if self._is_in_the_way(attempt.job, stopping) or (may_set_aside and self._should_yield(seconds)):
                raise execute.SetAside(seconds)

        job = attempt.job
        with structlog.contextvars.bound_contextvars(job=job.id, submission=job.submission_id):
            started = time.monotonic()
            with with_checkpoint(checkpoint):
                outcome = execute.run_job(self._service, job)
            self._store(job, outcome, started, stopping)

    def _store(self, job: Job, outcome: Outcome, started: float, stopping: Callable[[], bool]) -> None:
        if isinstance(outcome, GraderFault):
            self._stop_if_sandbox_broken(job)
        while True:
            try:
                state = execute.store_outcome(self._service, job, outcome)
                break
            except Unavailable as error:
                if stopping():
                    raise
                log.warning("holding a result until the database is back", error=str(error))
                time.sleep(1)
            except Exception as error:
                if isinstance(outcome, Exception):
                    raise
                log.exception("a result could not be stored")
                outcome = error
        facts = {
            "kind": job.kind,
            "attempt": job.attempt,
            "state": state,
            "seconds": round(time.monotonic() - started, 3),
        }
        if isinstance(outcome, RetryLater):
            log.debug("job put off", reason=str(outcome), **facts)
        elif isinstance(outcome, execute.SetAside):
            log.info("job set aside for a quicker one", **facts)
        elif isinstance(outcome, Exception):
            log.warning("job did not finish", error=str(outcome), **facts)
        else:
            log.info("job finished", **facts)

    def _stop_if_sandbox_broken(self, job: Job) -> None:
        """A machine whose sandbox has broken must not use up the attempts of the whole queue."""
        try:
            self._prove()
        except GraderFault as error:
            execute.store_outcome(self._service, job, RetryLater(timedelta(), str(error)))
            raise


def _yields(job: Job) -> bool:
    return job.kind in JOB_KINDS and JOB_KINDS[job.kind].yields
