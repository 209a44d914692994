"""A clock that runs on steps, so that a program which gives up after a second fares the same on a busy machine."""

from __future__ import annotations

import sys
import time

from .program import FOLDER
from .seeding import SEEDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

EPOCH = 1_700_000_000
STEP_SECONDS = 1e-6
READINGS = {
    name + unit: getattr(time, name + unit)
    for name in ("time", "monotonic", "perf_counter", "process_time")
    for unit in ("", "_ns")
}


class Clock:
    """Only the program's own code reads it. A library's timeout has to pass while no step is taken."""

    def __init__(self, steps_taken: Callable[[], int]) -> None:
        self._steps_taken = steps_taken
        self.slept = 0.0
        time.sleep = self._sleep  # type: ignore[assignment]
        for name, real in READINGS.items():
            setattr(time, name, self._reading(real, name.endswith("_ns")))

    def _sleep(self, seconds: float, /) -> None:
        self.slept += float(seconds)

    def _reading(self, real: Callable[[], float], is_in_nanoseconds: bool) -> Callable[[], float]:
        def read() -> float:
            if not sys._getframe(1).f_code.co_filename.startswith(FOLDER):
                return real()
            # Cases begin at different moments, for programs that seed `random` with the time.
            now = EPOCH + self.slept + (SEEDER.number % 100_000 + self._steps_taken()) * STEP_SECONDS
            return int(now * 1e9) if is_in_nanoseconds else now

        return read
