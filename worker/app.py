"""The Celery worker: one process, which grades one job at a time, and a second while the first is slow."""

import gc
import signal
from contextlib import suppress
from pathlib import Path

from celery.worker import state

from grader.wiring.worker import TASK, GraderFault, celery_app, read_settings, start_worker_loop

from .job_threads import JobThreads
from .sweeper import Sweeper

SECONDS_BETWEEN_LOOKS = 30


def run(heartbeat: Path | None = None) -> None:
    """Work until SIGTERM or SIGINT, which let the present jobs finish."""
    settings = read_settings()
    worker_loop = start_worker_loop(settings)
    threads = JobThreads(worker_loop, stopping=lambda: state.should_stop is not None, stop=_stop)
    if cap := settings.second_look_seconds:
        threads.repeat(lambda: worker_loop.queue_second_looks(cap), SECONDS_BETWEEN_LOOKS)
    app = celery_app(settings)

    def work() -> None:
        # Until this returns, Celery takes no further call, and so leaves it to an idle worker.
        threads.work().result()

    app.task(work, name=TASK)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    worker = app.WorkController(pool_cls="solo", concurrency=1, without_heartbeat=True)
    gc.freeze()
    with Sweeper(worker_loop, threads, heartbeat):
        try:
            worker.start()
        finally:
            _stop()
            threads.close()
    with suppress(GraderFault):
        worker_loop.end()
    if threads.fault:
        raise threads.fault
    if worker.exitcode:
        raise GraderFault("Celery stopped; the log above has the cause.")


def _stop(*_: object) -> None:
    """Celery looks at this between tasks, and while it waits for Redis."""
    state.should_stop = 0
