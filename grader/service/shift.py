"""One worker's life: taking jobs, keeping their leases, and sweeping up after other workers."""

import time
from collections.abc import Callable
from datetime import timedelta

import structlog
from sqlalchemy import delete

from grader.model.errors import GraderFault
from grader.service import leases, work
from grader.service.base import Service
from grader.service.errands import Later
from grader.service.runs import GRADER_VERSION
from grader.storage.database import Unavailable, insert
from grader.storage.tables.jobs import Job, Worker

BEAT = timedelta(seconds=3)
LONGEST_JOB = timedelta(minutes=15)
"""Sandboxes have their own limits, so a job that takes longer has hung in our code."""
FORGOTTEN_AFTER = timedelta(hours=1)

log = structlog.get_logger()


class Shift:
    """`work` runs in the worker's main thread, and `beat` in another. `prove` raises unless the sandbox holds."""

    def __init__(self, service: Service, name: str, prove: Callable[[], None]) -> None:
        prove()
        self._service, self._name, self._prove = service, name, prove
        self._engines = "; ".join((service.runner.version("prolog"), service.runner.version("python")))
        self._started_at = service.now()
        self._job: Job | None = None

    def work(self, stopping: Callable[[], bool]) -> None:
        """Do jobs until none is ready. Raises `GraderFault` if this machine can no longer grade."""
        try:
            while not stopping() and (job := work.next_job(self._service, self._name)):
                self._job = job
                with structlog.contextvars.bound_contextvars(job=job.id, submission=job.submission_id):
                    self._do(job, stopping)
        except Unavailable as error:
            log.warning("waiting for the database", error=str(error))
        finally:
            self._job = None

    def beat(self) -> None:
        """Renew our lease, and take back overdue ones."""
        service, job, now = self._service, self._job, self._service.now()
        with service.write() as session:
            if job is not None:
                leases.renew(session, now, job)
            row = {"engines": self._engines, "grader_version": GRADER_VERSION, "started_at": self._started_at}
            statement = insert(session, Worker).values(name=self._name, seen_at=now, **row)
            session.execute(statement.on_conflict_do_update(index_elements=[Worker.name], set_={"seen_at": now}))
            session.execute(delete(Worker).where(Worker.seen_at < now - FORGOTTEN_AFTER))
        for taken in leases.reclaim(service):
            log.warning("lease ran out", job=taken.id, submission=taken.submission_id, state=taken.state)

    @property
    def has_hung(self) -> bool:
        job = self._job
        return job is not None and job.started_at is not None and self._service.now() - job.started_at > LONGEST_JOB

    def end(self) -> None:
        with self._service.write() as session:
            session.execute(delete(Worker).filter_by(name=self._name))

    def _do(self, job: Job, stopping: Callable[[], bool]) -> None:
        started = time.monotonic()
        outcome = work.carry_out(self._service, job)
        if isinstance(outcome, GraderFault):
            self._leave_if_broken(job)
        while True:
            try:
                state = work.settle(self._service, job, outcome)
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
        if isinstance(outcome, Later):
            log.debug("job put off", reason=str(outcome), **facts)
        elif isinstance(outcome, Exception):
            log.warning("job did not finish", error=str(outcome), **facts)
        else:
            log.info("job finished", **facts)

    def _leave_if_broken(self, job: Job) -> None:
        """A machine whose sandbox has broken must not use up the attempts of the whole queue."""
        try:
            self._prove()
        except GraderFault as error:
            work.settle(self._service, job, Later(timedelta(), str(error)))
            raise
