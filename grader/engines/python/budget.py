"""The budget of a call, and its measured cost."""

import sys
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from grader.engines.python.probe import Trace

STEPS_PER_SECOND = 6_000_000
"""The fixed rate at which counted steps stand for time."""
CPU_SLACK = 1.5
"""CPU time is the backstop for work that takes no steps, inside a library. It may run this far ahead of the count."""
LEAST_CPU_SECONDS = 0.2


@dataclass(frozen=True)
class Budget:
    steps: int
    cpu_seconds: float
    loop_steps: int = sys.maxsize
    """For any one run of a loop that could be endless."""
    batch_seconds: float = 300
    """CPU time after which no further case of a batch is begun."""

    @classmethod
    def of_steps(cls, steps: int) -> Self:
        """An author's `budget`."""
        return cls(steps, min(1 + steps / 1_000_000, 20))

    @classmethod
    def of_work(cls, work: int, loop_work: int = sys.maxsize) -> Self:
        return cls(work, cpu_seconds_of(work), loop_work)

    def for_runtime(self) -> tuple[int, float, int, float]:
        return self.steps, self.cpu_seconds, self.loop_steps, min(self.cpu_seconds, cpu_seconds_of(self.loop_steps))


class Measured(NamedTuple):
    outcome: Any
    steps: int = 0
    cpu_seconds: float = 0
    """Both are 0 for a cheap case."""
    trace: Trace | None = None

    @property
    def work(self) -> int:
        """Its steps, or as many as its CPU time stands for if that is more."""
        return max(self.steps, int(self.cpu_seconds / CPU_SLACK * STEPS_PER_SECOND))


def cpu_seconds_of(work: int) -> float:
    return LEAST_CPU_SECONDS + work / STEPS_PER_SECOND * CPU_SLACK
