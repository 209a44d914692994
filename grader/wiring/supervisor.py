"""Supervises child processes: restarts those that die or freeze, and ends them when the parent ends."""

import ctypes
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import structlog

from grader.sandbox.memory_file import memory_file

PR_SET_PDEATHSIG = 1
STEADY_AFTER = 5
LONGEST_PAUSE = 8
LONGEST_SILENCE = 40

log = structlog.get_logger()


def die_with(parent: int) -> None:
    """Have the kernel kill this process when its parent ends, however that ends."""
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


class Heartbeat:
    """A file without a name, which a child touches to show that it has not frozen."""

    def __init__(self) -> None:
        self._file = memory_file()
        self.descriptor = self._file.fileno()
        self.path = f"/proc/self/fd/{self.descriptor}"
        self.forget()

    def forget(self) -> None:
        """Expect nothing until the next beat, since a start can take long."""
        self._touched = os.fstat(self.descriptor).st_mtime_ns
        self._heard_at: float | None = None

    def silence(self, now: float) -> float:
        if (touched := os.fstat(self.descriptor).st_mtime_ns) != self._touched:
            self._touched, self._heard_at = touched, now
        return 0 if self._heard_at is None else now - self._heard_at


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] | None = None
    folder: Path | None = None
    descriptors: Sequence[int] = ()
    quiet: bool = False
    heartbeat: Heartbeat | None = None
    _process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _start_at: float = field(default=0, init=False)
    _pause: float = field(default=0, init=False)

    def keep_running(self) -> None:
        """Start it if it is not running, with exponential backoff if it keeps dying soon after its start."""
        now = time.monotonic()
        if self._process is not None and self.heartbeat and self.heartbeat.silence(now) > LONGEST_SILENCE:
            # It may hold SQLite's only write lock.
            log.error("killing a process that has frozen", process=self.name)
            self._process.kill()
            self.heartbeat.forget()
        if self._process is not None and self._process.poll() is not None:
            self._pause = 0 if now - self._start_at > STEADY_AFTER else min(2 * self._pause or 0.5, LONGEST_PAUSE)
            log.warning("restarting a process", process=self.name, status=self._process.returncode, after=self._pause)
            self._process, self._start_at = None, now + self._pause
        if self._process is None and now >= self._start_at:
            self._start_at = now
            if self.heartbeat:
                self.heartbeat.forget()
            self._process = subprocess.Popen(
                self.command,
                env=self.environment,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL if self.quiet else None,
                pass_fds=self.descriptors,
                # Ctrl-C then reaches only us, and we stop the children in order. And where Linux shares the CPU
                # out by session, the site gets as much as a sandbox does.
                start_new_session=True,
                preexec_fn=partial(die_with, os.getpid()),
            )


def stop(children: Sequence[Child], seconds: float) -> None:
    """Ask them all to end, and kill those that have not within `seconds`."""
    processes = [child._process for child in children if child._process is not None]
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + seconds
    for process in processes:
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
