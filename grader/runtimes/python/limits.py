"""Ends a worker that has spent its budget. It exits and never raises, since a bare `except:` would go on."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys
from itertools import chain, repeat

from .clock import Clock
from .source import STEP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

OUT_OF_CPU: int = _signal.SIGPROF
RECURSION = 4000
"""Deeper than Python's default, so that our own frames never tip a program over."""
MOST_PROMPTS = 1000


class Limits:
    def __init__(self, report: Callable[[str], None]) -> None:
        self._report = report
        self._spent = iter(lambda: self.stop("steps"), 0)
        sys.setrecursionlimit(RECURSION)
        self._steps, self._left, self._prompts = 0, repeat(True, 0), 0
        self._clock = Clock(lambda: self._steps - self._left.__length_hint__())
        builtins.input = self._input
        if "threading" in sys.modules:
            self._notice_deadlock(sys.modules["threading"])

    def allow_steps(self, steps: int) -> None:
        self._steps, self._left, self._prompts, self._clock.slept = steps, repeat(True, steps), 0, 0
        builtins.__dict__[STEP] = chain(self._left, self._spent).__next__

    def allow(self, steps: int, cpu_seconds: float) -> None:
        self.allow_steps(steps)
        # The signal has no handler, so it also ends a loop inside a library.
        _signal.setitimer(_signal.ITIMER_PROF, cpu_seconds)

    def stop(self, cause: str) -> None:
        try:
            sys.setrecursionlimit(sys.getrecursionlimit() + 100)
            self.allow(1000, 1)
            self._report(cause)
        finally:
            os._exit(0)

    def _input(self, prompt: object = "", /) -> str:
        """A loop that asks until it gets an answer would take long to spend its steps."""
        if line := sys.stdin.readline():  # the program has put in a stream of its own
            return line.removesuffix("\n")
        self._prompts += 1
        if self._prompts > MOST_PROMPTS:
            self.stop("asking")
        raise EOFError("EOF when reading a line")

    def _notice_deadlock(self, threading: Any) -> None:
        """`get()` on an empty `queue.Queue` waits for ever when there is no other thread."""
        wait = threading.Condition.wait

        def wait_unless_alone(condition: object, timeout: float | None = None) -> object:
            if timeout is None and threading.active_count() == 1:
                self.stop("blocked")
            return wait(condition, timeout)

        threading.Condition.wait = wait_unless_alone
