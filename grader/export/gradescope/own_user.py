"""The weaker isolation for a container that forbids user namespaces. docs/platforms.md says what it promises.

The container is thrown away after one submission. The service and `grader check` never use this.
"""

import ctypes
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from grader.model.errors import GraderFault
from grader.model.runner import Job, Language
from grader.sandbox import Bubblewrap, seccomp
from grader.sandbox.bubblewrap import ENVIRONMENT
from grader.sandbox.limits import prlimit
from grader.sandbox.process import Sandbox, spawn

USERS = range(64000, 64900)
"""Debian hands these out only on request, so no account has them."""
PR_SET_CHILD_SUBREAPER = 36


class OwnUser:
    """A `Runner` that gives each job a user id of its own, so that the solution's is closed to the student's."""

    def __init__(self, interpreters: Bubblewrap) -> None:
        if os.geteuid() != 0:
            raise GraderFault("without user namespaces, only root can keep submitted code apart.")
        self._interpreters = interpreters

    def start(self, job: Job) -> Sandbox:
        sandbox = _AsUser(job, self._interpreters.interpreter(job.language), self._interpreters.packages)
        sandbox.await_ready()
        return sandbox

    def version(self, language: Language) -> str:
        return self._interpreters.version(language)


class _AsUser(Sandbox):
    def __init__(self, job: Job, interpreter: Path, packages: Sequence[Path]) -> None:
        user, self._home = _claim_user()
        runtime, work = self._home / "runtime", self._home / "work"
        for name, data in job.runtime.items():
            (runtime / name).parent.mkdir(parents=True, exist_ok=True)
            (runtime / name).write_bytes(data)
        work.mkdir()
        for path in (self._home, *self._home.rglob("*")):
            os.chown(path, 0, user)
            path.chmod(0o770 if path == work else 0o750)

        rules = seccomp.syscall_filter("setsid")  # its session is how we find all that it started
        prctl = ctypes.CDLL(None).prctl

        def confine() -> None:
            prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans stay where the watchdog counts them
            rules.load()

        *limits, end_of_limits = prlimit(job.limits)
        arguments = [argument.replace("/runtime", str(runtime)) for argument in job.arguments]
        outer = spawn(
            [*limits, f"--fsize={job.limits.disk}", end_of_limits, str(interpreter), *arguments],
            env=ENVIRONMENT | {"HOME": str(work), "TMPDIR": str(work), "PYTHONPATH": ":".join(map(str, packages))},
            cwd=work,
            user=user,
            group=user,
            extra_groups=[],
            umask=0o077,
            preexec_fn=confine,
        )
        super().__init__(outer, outer.pid, None, job.limits)

    def _end(self) -> None:
        while members := list(self._members()):
            for pid in members:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        shutil.rmtree(self._home, ignore_errors=True)

    def _members(self) -> Iterator[int]:
        for pid in psutil.pids():
            with suppress(ProcessLookupError, psutil.NoSuchProcess):
                if os.getsid(pid) == self._first and psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                    yield pid


def _claim_user() -> tuple[int, Path]:
    """A user id that no other sandbox has, and the folder whose existence says so."""
    for user in USERS:
        home = Path(tempfile.gettempdir(), f"steadfast-{user}")
        with suppress(FileExistsError):
            home.mkdir(mode=0o700)
            return user, home
    raise GraderFault("every user id for sandboxes is taken.")
