"""A running sandbox, and the pipes that lead to it."""

import fcntl
import os
import select
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from grader.model.errors import GraderFault
from grader.model.runner import MEGABYTE, READY, Limits, Reason, Stopped, checkpoint
from grader.sandbox.watchdog import INTERVAL, Watchdog

CHUNK = 256 * 1024
KEPT_OF_ERRORS = 2000
START_CPU_SECONDS = 30


def spawn(command: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Start a command on three pipes, in a session of its own: Ctrl-C is for us to handle."""
    pipe = subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True, **options)


class Sandbox(ABC):
    """A `Process`, apart from how it is confined. Limits are checked while we wait for it, so it needs no thread."""

    def __init__(self, outer: "subprocess.Popen[bytes]", first: int, work: Path | None, limits: Limits) -> None:
        """`outer` came from `spawn`, and `first` is the runtime's own pid. `work` is its file system, if it has one."""
        self._outer = outer
        self._first = first
        assert self._outer.stdin and self._outer.stdout and self._outer.stderr
        self._pipes = (self._outer.stdin, self._outer.stdout, self._outer.stderr)
        self._input, self._output, self._errors = (pipe.fileno() for pipe in self._pipes)
        self._poll = select.poll()
        for pipe in (self._input, self._output, self._errors):
            os.set_blocking(pipe, False)
        for pipe in (self._output, self._errors):
            self._poll.register(pipe, select.POLLIN)
        with suppress(OSError):  # only faster, and refused once a user's pipes hold too much
            fcntl.fcntl(self._output, fcntl.F_SETPIPE_SZ, CHUNK)

        self._arrived = bytearray()
        self._complaints = b""
        self._stopped: Reason | None = None
        self._closed = False
        self._watchdog = Watchdog(first, limits)
        self._work = work
        self._inspected = time.monotonic()
        self._waited = 0.0
        self.allow(cpu_seconds=START_CPU_SECONDS, output=MEGABYTE)

    def await_ready(self) -> None:
        """Wait for the runtime's first line. Whatever goes wrong before it is our fault."""
        try:
            line = self.receive()
        except Stopped as stopped:
            raise GraderFault(f"a sandbox did not start ({stopped.reason}). {self._said()}") from None
        except BaseException:
            self.close()
            raise
        if line != READY:
            self.close()
            raise GraderFault(f"a sandbox began with {line[:200]!r}. {self._said()}")
        self._watchdog.work = self._work  # not sooner: while it starts, the path may lead to a folder of the host's
        # If the host runs out of memory, the kernel should pick a submission and not a worker or the database.
        with suppress(OSError):
            Path(f"/proc/{self._first}/oom_score_adj").write_text("1000")

    def is_alive(self) -> bool:
        return self._outer.poll() is None

    def allow(self, *, cpu_seconds: float, output: int) -> None:
        self._watchdog.allow(cpu_seconds)
        self._output_left = output

    def send(self, data: bytes) -> None:
        self._require_open()
        rest = memoryview(data)
        while rest:
            try:
                rest = rest[os.write(self._input, rest) :]
            except BlockingIOError:
                # It may be writing too, and read no more until we have.
                self._poll.register(self._input, select.POLLOUT)
                self._wait()
                self._poll.unregister(self._input)
            except BrokenPipeError:
                self._ended()

    def receive(self, until: bytes = b"\n") -> bytes:
        searched = 0
        while (end := self._arrived.find(until, searched)) < 0:
            self._require_open()
            searched = max(0, len(self._arrived) - len(until) + 1)
            self._wait()
        message = bytes(memoryview(self._arrived)[:end])
        del self._arrived[: end + len(until)]
        return message

    def unread(self) -> bytes:
        return bytes(self._arrived)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._end()
        self._outer.wait()
        self._read_errors()
        for pipe in self._pipes:
            pipe.close()

    @abstractmethod
    def _end(self) -> None:
        """Kill every process in it."""

    def _wait(self) -> None:
        """Read its output, waiting briefly at most, and check the limits when that is due."""
        try:
            checkpoint.get()()
        except BaseException:
            self.close()
            raise
        began = time.monotonic()
        events = self._poll.poll(INTERVAL * 1000)
        now = time.monotonic()
        self._waited += min(now - began, 2 * INTERVAL)  # any more, and it was we who were suspended
        for pipe, _ in events:
            if pipe == self._output:
                self._read_output()
            elif pipe == self._errors and not self._read_errors():
                self._poll.unregister(pipe)
        if now - self._inspected >= INTERVAL:
            heard = any(pipe != self._errors for pipe, _ in events)
            reason = self._watchdog.inspect(self._waited, heard=heard)
            self._inspected, self._waited = time.monotonic(), 0.0
            if reason:
                self._stop(reason)

    def _read_output(self) -> None:
        data = os.read(self._output, CHUNK)
        if not data:
            self._ended()
        self._arrived += data[: self._output_left]
        self._output_left -= len(data)
        if self._output_left < 0:
            self._stop("output")

    def _read_errors(self) -> bool:
        """Keep the start of its standard error. False once that has been closed."""
        try:
            data = os.read(self._errors, CHUNK)
        except BlockingIOError:
            return True
        self._complaints += data[: KEPT_OF_ERRORS - len(self._complaints)]
        return bool(data)

    def _require_open(self) -> None:
        if self._stopped:
            raise Stopped(self._stopped)
        if self._closed:
            raise GraderFault("a sandbox was used after its end.")

    def _stop(self, reason: Reason) -> NoReturn:
        self._stopped = reason
        self.close()
        raise Stopped(reason)

    def _ended(self) -> NoReturn:
        self.close()
        raise GraderFault(f"a sandbox ended by itself, with status {self._outer.returncode}. {self._said()}")

    def _said(self) -> str:
        return self._complaints.decode(errors="replace").strip()
