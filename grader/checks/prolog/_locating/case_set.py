"""What a Prolog check provides, so that the faulty line of a program can be searched for."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, runtime_checkable

from grader.checks.base import Bench
from grader.engines.prolog import Reply

UNCOUNTED = 1000

Item = TypeVar("Item")


class PlannedCase(NamedTuple):
    used: int
    """The solution's inferences, or else `UNCOUNTED`."""
    budget: int
    group: Hashable = None
    """Cases of one group tend to loop together."""


class Run(NamedTuple):
    """A goal of the runtime, and the cases that it runs in one fork, in their order."""

    goal: str
    cases: Sequence[int]


class Result(NamedTuple):
    passed: bool
    inferences: int
    stopped: bool
    """It passed a limit, which ends its fork."""


class CaseSet(Protocol):
    """A problem's cases on one database that is not hidden. Each is known by its place in `cases`."""

    @property
    def database(self) -> str | None: ...

    @property
    def cases(self) -> Sequence[PlannedCase]:
        """The simplest first."""

    @property
    def seconds_per_case(self) -> float:
        """What a case costs apart from its inferences and its fork."""

    def runs(self, budgets: dict[int, int]) -> list[Run]:
        """For these cases, each with its budget."""

    def results(self, replies: Sequence[tuple[Run, Reply]]) -> list[list[Result]]:
        """For each reply, those of its first cases."""

    def covering(self, cases: Sequence[int], budget: int) -> str:
        """A goal that calls `covered/2` of runtimes/prolog/explaining/coverage.pl for each case."""


@runtime_checkable
class Searchable(Protocol):
    """A problem whose wrong programs can be searched."""

    def subjects(self, plan: Any) -> set[str]:
        """The indicators of the predicates that it asks for."""

    def case_set(self, plan: Any, bench: Bench, database: str | None) -> CaseSet | None:
        """On the database of a finding. None if the program cannot be run there."""


def spread(cases: Sequence[Item], most: int) -> list[Item]:
    """At most so many, evenly apart."""
    return [cases[number * len(cases) // most] for number in range(most)] if len(cases) > most else list(cases)
