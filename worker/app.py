"""The Celery worker: one process, which grades one job at a time."""

import gc
import warnings
from contextlib import suppress

from celery import signals
from celery.exceptions import SecurityWarning
from celery.worker import state

from grader.wiring.working import TASK, GraderFault, celery_app, read_settings, start_shift

from .sweeper import Sweeper


def run() -> None:
    """Work until SIGTERM or SIGINT, which let the present job finish."""
    settings = read_settings()
    shift = start_shift(settings)
    app = celery_app(settings)
    faults: list[GraderFault] = []

    def work() -> None:
        try:
            shift.work(stopping=lambda: state.should_stop is not None)
        except GraderFault as fault:
            faults.append(fault)
            state.should_stop = 0

    app.task(work, name=TASK)
    # With a receiver here, Celery leaves logging as we set it up.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    # Its warning against root is about tasks that carry code. Ours carry nothing, and sandboxes never run as root.
    warnings.simplefilter("ignore", SecurityWarning)
    worker = app.Worker(pool="solo", concurrency=1, quiet=True, without_heartbeat=True)
    gc.freeze()
    with Sweeper(shift):
        worker.start()
    with suppress(GraderFault):
        shift.end()
    if faults:
        raise faults[0]
