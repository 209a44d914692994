"""Starts sandboxes ahead of need."""

import os
import threading
from collections.abc import Hashable

from cachetools import LRUCache

from grader.model.runner import Job, Language
from grader.sandbox.bubblewrap import Bubblewrap
from grader.sandbox.process import Sandbox

JOBS_REMEMBERED = 6


class _Spares(LRUCache[Hashable, Sandbox | None]):
    """The jobs seen lately, each with its waiting sandbox if it has one."""

    def popitem(self) -> tuple[Hashable, Sandbox | None]:
        job, spare = super().popitem()
        if spare:
            spare.close()
        return job, spare


class Prestarted:
    """A `Runner` that, once a job has come twice, keeps a sandbox ready for its next time.

    A spare has seen no submission, is handed out once, and dies with the thread that started it.
    """

    def __init__(self, runner: Bubblewrap) -> None:
        self._runner = runner
        self._local = threading.local()

    def start(self, job: Job) -> Sandbox:
        spares = self._spares()
        key = (job.language, job.arguments, job.limits, frozenset(job.runtime.items()))
        seen = key in spares
        sandbox = spares.get(key)
        spares[key] = None
        if sandbox and not sandbox.is_alive():
            sandbox.close()
            sandbox = None
        sandbox = sandbox or self._runner.launch(job)
        sandbox.await_ready()
        try:
            spares[key] = self._runner.launch(job) if seen else None
        except BaseException:
            sandbox.close()
            raise
        return sandbox

    def version(self, language: Language) -> str:
        return self._runner.version(language)

    def close(self) -> None:
        """End this thread's spares now."""
        spares = self._spares()
        while spares:
            spares.popitem()

    def _spares(self) -> _Spares:
        # A forked process inherits its parent's, and must leave them to it.
        by_process: dict[int, _Spares] = vars(self._local).setdefault("by_process", {})
        return by_process.setdefault(os.getpid(), _Spares(JOBS_REMEMBERED))
