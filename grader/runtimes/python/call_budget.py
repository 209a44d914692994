"""Stops a call that has spent its budget, by exiting: a bare `except:` would swallow an exception."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys
from itertools import chain, repeat
from time import process_time

from .clock import Clock
from .instrumentation import STEP
from .loop_signs import ENTER, LoopWatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .instrumentation import Source

    Budget = tuple[int, float, int, float]
    """Steps and CPU seconds for a call, and then for any one run of a loop in it."""

STUCK_IN_LIBRARY: int = _signal.SIGVTALRM
RECURSION = 4000
"""Deeper than Python's default, so that our own frames never tip a program over."""
MOST_PROMPTS = 1000
STEPS_BETWEEN_SAMPLES = 50_021
"""A prime, so that the stack is not always sampled in the same part of a loop."""
SECONDS_BETWEEN_SAMPLES = 0.05
PROOF_STEPS, PROOF_SECONDS = 500_000, 0.15
"""A loop with no way out runs this long, in case an exception ends it."""


class BudgetEnforcer:
    def __init__(self, sources: dict[str, Source], report: Callable[[str, bool], None]) -> None:
        """`report` gets the cause of a stop, and whether the program was stuck in one loop."""
        self._report = report
        self._watch = LoopWatcher(sources)
        self._after_stretch = iter(self._next_stretch, 0)
        sys.setrecursionlimit(RECURSION)
        self._budget: Budget = (0, 0, 0, 0)
        self._granted, self._left, self._began, self._prompts = 0, repeat(True, 0), 0.0, 0
        self._clock = Clock(self.steps_taken)
        builtins.input = self._input
        builtins.__dict__[ENTER] = self._watch.running.discard
        if "threading" in sys.modules:
            self._notice_deadlock(sys.modules["threading"])

    def start_timer(self) -> None:
        """Needed once in each process, since a fork inherits no timer."""
        _signal.signal(_signal.SIGPROF, self._on_timer)
        _signal.setitimer(_signal.ITIMER_PROF, SECONDS_BETWEEN_SAMPLES, SECONDS_BETWEEN_SAMPLES)

    def stop_timer(self) -> None:
        _signal.setitimer(_signal.ITIMER_PROF, 0)
        _signal.setitimer(_signal.ITIMER_VIRTUAL, 0)

    def allow(self, budget: Budget) -> None:
        self._began = process_time()
        self._budget, self._granted, self._prompts, self._clock.slept = budget, 0, 0, 0
        self._watch.running.clear()
        self._grant_stretch()
        self._arm_backstop()

    def steps_taken(self) -> int:
        return self._granted - self._left.__length_hint__()

    def seconds_taken(self) -> float:
        return process_time() - self._began

    def stop(self, cause: str) -> None:
        try:
            sys.setrecursionlimit(sys.getrecursionlimit() + 100)
            _signal.setitimer(_signal.ITIMER_PROF, 0)
            self._report(cause, self._watch.is_stuck(self.steps_taken(), self.seconds_taken()))
        finally:
            os._exit(0)

    def _grant_stretch(self) -> None:
        steps = self._budget[0]
        stretch = min(STEPS_BETWEEN_SAMPLES, steps // 8 + 1, steps - self._granted)
        self._left = repeat(True, stretch)
        self._granted += stretch
        builtins.__dict__[STEP] = chain(self._left, self._after_stretch).__next__

    def _next_stretch(self) -> bool:
        self._sample()
        if self._granted >= self._budget[0]:
            self.stop("steps")
        self._grant_stretch()
        return next(self._left)

    def _on_timer(self, number: int, frame: object) -> None:
        self._sample()
        if self.seconds_taken() > self._budget[1]:
            self.stop("cpu")

    def _sample(self) -> None:
        self._arm_backstop()
        _, _, loop_steps, loop_seconds = self._budget
        for loop, steps, seconds in self._watch.sample(self.steps_taken(), self.seconds_taken()):
            is_old = steps > PROOF_STEPS or seconds > PROOF_SECONDS
            if loop and is_old and not _has_other_threads() and loop.has_no_way_out():
                self.stop("no_way_out")
            if steps > loop_steps or seconds > loop_seconds:
                self.stop("loop")

    def _arm_backstop(self) -> None:
        # The signal has no handler, so it also ends a call of a library that never comes back to be looked at.
        _, seconds, _, loop_seconds = self._budget
        _signal.setitimer(_signal.ITIMER_VIRTUAL, min(seconds, loop_seconds) + 3 * SECONDS_BETWEEN_SAMPLES)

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


def _has_other_threads() -> bool:
    return len(sys._current_frames()) > 1
