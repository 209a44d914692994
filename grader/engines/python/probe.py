"""What the search for a faulty line adds to a batch of cases."""

from dataclasses import dataclass
from typing import NamedTuple


class Patch(NamedTuple):
    """`text` takes the place of the top-level statements on these lines, in one worker."""

    path: str
    first: int
    last: int
    text: str


@dataclass(frozen=True)
class Probe:
    """With one, every case reports its cost, which includes that of its import."""

    batch_steps: int
    """After so many, no further case is begun."""
    patch: Patch | None = None
    traced: tuple[str, ...] = ()
    """The files whose lines are traced."""

    def for_runtime(self) -> tuple[object, ...]:
        return self.batch_steps, self.patch and tuple(self.patch), self.traced


Jumps = frozenset[tuple[int, int, int]]
"""Each the index of a traced file, a line, and the next one in the same call. Line 0 is the caller."""


class Trace(NamedTuple):
    events: int
    """The lines that ran, with an estimate for those of libraries."""
    jumps: Jumps
    calls: tuple[Jumps, ...] = ()
    """Of a test that calls one function many times: its last calls, in their order."""
