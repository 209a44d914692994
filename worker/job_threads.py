"""The threads in which a worker does jobs, whether Celery's task or the sweeper asked for them."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event, Thread

import structlog

from grader.wiring.worker import POLL_INTERVAL, GraderFault, WorkerLoop

SECONDS_BETWEEN_CLEANUPS = 3600

log = structlog.get_logger("grader.worker")


class JobThreads:
    """Each lane has one fixed thread, because a prestarted sandbox belongs to the thread that started it."""

    def __init__(self, worker_loop: WorkerLoop, stopping: Callable[[], bool], stop: Callable[[], None]) -> None:
        self._worker_loop, self._stopping, self._stop = worker_loop, stopping, stop
        self._thread = ThreadPoolExecutor(1, "main-lane")
        self._latest: Future[None] | None = None
        self._closed = Event()
        self.fault: GraderFault | None = None
        """Why this machine can no longer grade."""
        self._quick_lane = self.repeat(lambda: worker_loop.work_quick_lane(stopping), POLL_INTERVAL.total_seconds())
        self.repeat(worker_loop.delete_unused_plans, SECONDS_BETWEEN_CLEANUPS)

    def work(self) -> Future[None]:
        """Do jobs until none is ready."""
        self._latest = self._thread.submit(self._guarded, lambda: self._worker_loop.work(self._stopping))
        return self._latest

    def work_if_idle(self) -> None:
        if self._latest is None or self._latest.done():
            with suppress(RuntimeError):  # it has just been closed
                self.work()

    def close(self) -> None:
        """Returns once both lanes have finished their jobs."""
        self._closed.set()
        self._thread.shutdown()
        self._quick_lane.join()

    def repeat(self, step: Callable[[], None], pause: float) -> Thread:
        """Do this now and after each pause, in a thread of its own."""

        def loop() -> None:
            self._guarded(step)
            while not self._closed.wait(pause):
                self._guarded(step)

        thread = Thread(target=loop, daemon=True)
        thread.start()
        return thread

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except GraderFault as fault:
            self.fault = fault
            self._stop()
        except Exception:
            log.exception("the worker's loop crashed")
