"""The one thread in which a worker does jobs, whether Celery's task or the sweeper asked for them."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

import structlog

from grader.wiring.working import GraderFault, Shift

log = structlog.get_logger("grader.worker")


class Desk:
    """Always the same thread, because a sandbox that is started ahead of need belongs to the one that started it."""

    def __init__(self, shift: Shift, stopping: Callable[[], bool], stop: Callable[[], None]) -> None:
        self._shift, self._stopping, self._stop = shift, stopping, stop
        self._thread = ThreadPoolExecutor(1, "desk")
        self._latest: Future[None] | None = None
        self.fault: GraderFault | None = None
        """Why this machine can no longer grade."""

    def work(self) -> Future[None]:
        """Do jobs until none is ready."""
        self._latest = self._thread.submit(self._work)
        return self._latest

    def work_if_idle(self) -> None:
        if self._latest is None or self._latest.done():
            with suppress(RuntimeError):  # it has just been closed
                self.work()

    def close(self) -> None:
        self._thread.shutdown()

    def _work(self) -> None:
        try:
            self._shift.work(self._stopping)
        except GraderFault as fault:
            self.fault = fault
            self._stop()
        except Exception:
            log.exception("the worker's loop crashed")
