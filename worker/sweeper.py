"""The thread that keeps a worker's lease alive and sweeps the queue. Every worker has one, so none is special."""

import os
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import structlog

from grader.wiring.worker import BEAT, GraderFault, WorkerLoop

from .job_threads import JobThreads

log = structlog.get_logger("grader.worker")


STORE_GRADES_EVERY = 30
"""Seconds."""


class Sweeper(Thread):
    def __init__(self, worker_loop: WorkerLoop, threads: JobThreads, heartbeat: Path | None) -> None:
        super().__init__(name="sweeper", daemon=True)
        self._worker_loop, self._threads, self._heartbeat = worker_loop, threads, heartbeat
        self._ended = Event()
        # Apart, because deriving a large class takes longer than a lease may wait.
        self._storing = Thread(target=self._store_grades, name="grades", daemon=True)

    def __enter__(self) -> None:
        self.start()
        self._storing.start()

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self.join()
        self._storing.join()

    def run(self) -> None:
        while not self._ended.is_set():
            if self._worker_loop.has_hung:
                log.error("a job has hung; ending this worker, so that its lease runs out")
                os._exit(1)
            try:
                self._worker_loop.beat()
                # No call comes for a job that is tried again, or while Redis is away.
                self._threads.work_if_idle()
            except GraderFault as error:
                log.warning("could not sweep", error=str(error))
            except Exception:
                log.exception("the sweep crashed")
            if self._heartbeat:
                with suppress(OSError):
                    self._heartbeat.touch()
            self._ended.wait(BEAT.total_seconds())

    def _store_grades(self) -> None:
        while not self._ended.is_set():
            try:
                self._worker_loop.store_grades(self._ended.is_set)
            except GraderFault as error:
                log.warning("could not store grades", error=str(error))
            except Exception:
                log.exception("storing grades crashed")
            self._ended.wait(STORE_GRADES_EVERY)
