"""The Celery app and its Redis broker, through which the site wakes workers."""

import os
import shutil
from functools import cache, cached_property
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import structlog

from grader.model.errors import GraderFault
from grader.wiring.settings import Settings

if TYPE_CHECKING:
    from celery import Celery

TASK = "grader.work"
QUEUE = "grader"
SOCKET = "redis.sock"
MOST_CALLS = 16
"""A woken worker goes on until no job is left, and an idle one looks by itself every few seconds."""
PATIENCE = 0.25
"""Seconds that a web request waits for Redis."""
PAUSE_AFTER_FAILURE = 1.0

log = structlog.get_logger()


def redis_program() -> str:
    program = shutil.which("redis-server")
    if program is None:
        raise GraderFault("redis-server is missing. Run `sudo apt-get install redis-server`, or set GRADER_REDIS_URL.")
    return program


def broker_url(settings: Settings) -> str:
    url = settings.redis_url or f"redis+socket://{_short_name(settings.make_data_folder())}/{SOCKET}"
    if url.startswith("rediss:") and "ssl_cert_reqs=" not in url:
        # Celery would otherwise send the password to whoever answers.
        return _with_options(url, "ssl_cert_reqs=required")
    return url


def limiter_url(settings: Settings) -> str:
    """The same Redis, as the library that limits sign-ins spells it."""
    url = broker_url(settings).replace("redis+socket://", "redis+unix://", 1)
    return _with_options(url, f"socket_timeout={PATIENCE}&socket_connect_timeout={PATIENCE}")


def _with_options(url: str, options: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{options}"


@cache
def _short_name(folder: Path) -> str:
    """A socket's path may have only 107 bytes, so the folder is named by a descriptor that stays open."""
    return f"/proc/self/fd/{os.open(folder, os.O_PATH | os.O_DIRECTORY)}"


def celery_app(settings: Settings) -> "Celery":
    from celery import Celery

    app = Celery("grader", broker=broker_url(settings), set_as_current=False)
    app.conf.update(
        task_default_queue=QUEUE,
        task_ignore_result=True,
        # Together, these keep a busy worker from holding a call that an idle one could answer.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_redirect_stdouts=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_keepalive": True, "health_check_interval": 10},
    )
    return app


class RedisQueue:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._silent_until = 0.0

    @cached_property
    def _app(self) -> "Celery":
        app = celery_app(self._settings)
        app.conf.broker_transport_options = {
            "max_retries": 0,
            "socket_timeout": PATIENCE,
            "socket_connect_timeout": PATIENCE,
        }
        return app

    def wake(self, workers: int) -> None:
        if monotonic() < self._silent_until:
            return
        try:
            for _ in range(min(workers, MOST_CALLS)):
                self._app.send_task(TASK, retry=False)
        except Exception as error:
            self._silent_until = monotonic() + PAUSE_AFTER_FAILURE
            log.warning("could not wake a worker; the job waits in the database", error=str(error))

    def check(self) -> None:
        try:
            with self._app.connection_for_write() as connection:
                connection.ensure_connection(max_retries=0)
        except Exception as error:
            raise GraderFault(f"Redis does not answer: {error}") from error
