"""What a language provides, so that the faulty line of its programs can be searched for."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from grader.model.edits import Edit

WALL_SECONDS = 30
"""The backstop for one problem: a program can sleep, and can forge what its sandbox counts."""
FREE_CPU_SECONDS, CPU_SLACK = 1, 2
"""CPU time beyond these seconds, and this many times the counted work, went into built-ins. It is charged too."""


class Unit(NamedTuple):
    """A piece of code that is ranked as one: a statement or a clause."""

    file: str
    first: int
    last: int

    @property
    def lines(self) -> range:
        return range(self.first, self.last + 1)


class CoveredCase(NamedTuple):
    """How the program as it was submitted does on one case, and the units that take part."""

    passed: bool
    units: frozenset[Unit]


class Candidate(NamedTuple):
    """One or two edits of a file, made on the text as it was submitted."""

    file: str
    edits: tuple[Edit, ...]


@dataclass
class Effort:
    """The work that one problem's search may do. Its seconds are counted work at a fixed rate, so that it repeats."""

    seconds: float
    _counted: float = 0
    _cpu_seconds: float = 0
    _began: float = field(default_factory=time.monotonic)

    @property
    def spent(self) -> float:
        return max(self._counted, (self._cpu_seconds - FREE_CPU_SECONDS) / CPU_SLACK)

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() - self._began > WALL_SECONDS

    @property
    def left(self) -> float:
        return 0 if self.is_overdue else max(0, self.seconds - self.spent)

    def spend(self, seconds: float) -> None:
        self._counted += seconds

    def add_cpu(self, seconds: float) -> None:
        self._cpu_seconds += seconds


class FaultyProgram(Protocol):
    """A wrong program on one problem. Every method charges its work to the `Effort` that it was made with.

    Nothing may come from a hidden database but the answer of `passes_plan`.
    """

    @property
    def units(self) -> Sequence[Unit]:
        """The student's code that may be blamed. Of two that coverage cannot tell apart, the earlier is likelier."""

    @property
    def cases(self) -> Sequence[CoveredCase]:
        """A few dozen, the simplest first. None fails if the fault shows only in the plan as a whole."""

    def suspects(self, marked: Sequence[Unit]) -> Sequence[Unit]:
        """Those worth showing beside the units that the finding has `marked`, the likeliest first."""

    def edits(self, unit: Unit) -> Iterable[Edit]:
        """Always the same ones, in the same order."""

    def mending(self, candidates: Sequence[Candidate], case: int) -> Iterable[Candidate]:
        """Those that pass this case, in their order. It may be lazy, and may stop once the effort is spent."""

    def passes(self, candidate: Candidate, cases: Sequence[int]) -> Sequence[bool]:
        """For each of these cases, whether the edited program gets it right on a small budget."""

    def passes_plan(self, candidate: Candidate) -> bool | None:
        """Whether the edited program gets full marks, or None if that costs too much to find out, or would mislead.

        A case that refutes it may be appended to `cases`, so that later candidates are screened on it. Only if that
        case failed before the edit too is the edit still taken for an improvement.
        """
