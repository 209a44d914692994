"""The speed table: each piece of work beside a baseline measured in the same run."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    seconds: float
    baseline: str
    baseline_seconds: float
    reach: float
    aim: float
    added: bool = False
    """Whether `reach` and `aim` are seconds on top of the baseline, rather than multiples of it."""
    unit: str | None = None
    """Of the two measurements, if they are not seconds."""

    @property
    def figure(self) -> float:
        return self.seconds - self.baseline_seconds if self.added else self.seconds / self.baseline_seconds

    def cells(self) -> list[str]:
        figures = [
            f"{each * 1000:+.0f} ms" if self.added else f"{each:.2f}×" for each in (self.figure, self.reach, self.aim)
        ]
        met = "aim" if self.figure <= self.aim else "reach" if self.figure <= self.reach else "neither"
        ours, theirs = (
            f"{each:.0f} {self.unit}" if self.unit else duration(each) for each in (self.seconds, self.baseline_seconds)
        )
        return [self.work, ours, self.baseline, theirs, *figures, met]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 10 else f"{seconds:.1f} s"


def show(rows: Iterable[Row]) -> None:
    """Print rows as Markdown, each as soon as it is measured."""
    print("| Work | Time | Baseline | Its time | Result | Reach | Aim | Meets |\n|---|--:|---|--:|--:|--:|--:|---|")
    for row in rows:
        print(f"| {' | '.join(row.cells())} |", flush=True)


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keep this process, and those that it starts meanwhile, to so many cores."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)
