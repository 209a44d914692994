"""The only module of the grader that `worker/` imports."""

import os
import secrets
import socket
from dataclasses import replace

from grader.model.errors import GraderFault
from grader.sandbox import Bubblewrap, Prestarted, prove
from grader.service.queue.worker_loop import BEAT, POLL_INTERVAL, WorkerLoop
from grader.wiring.assembly import open_service
from grader.wiring.queue import TASK, celery_app
from grader.wiring.settings import Settings, read_settings

__all__ = [
    "BEAT",
    "POLL_INTERVAL",
    "TASK",
    "GraderFault",
    "WorkerLoop",
    "celery_app",
    "read_settings",
    "start_worker_loop",
]


def start_worker_loop(settings: Settings) -> WorkerLoop:
    """Raises `GraderFault`, before it touches the queue, if the sandbox does not hold."""
    sandbox = Bubblewrap.from_environment(private=[settings.data])
    service = replace(open_service(settings), sandbox=Prestarted(sandbox))
    # A restarted container has the same host name and process id as before.
    name = f"{socket.gethostname()}:{os.getpid()}:{secrets.token_hex(2)}"
    return WorkerLoop(service, name, lambda: prove(sandbox))
