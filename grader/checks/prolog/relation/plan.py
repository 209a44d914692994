"""The queries of a relation, with the solution's answers."""

from typing import Literal, NamedTuple

from grader.checks.base import ProblemPlan
from grader.checks.prolog._declaration import Declaration
from grader.engines.prolog import Outcome
from grader.model.report import Value

LEAST_BUDGET = 1_000_000
SLOWDOWN = 200
FAILS = Outcome((), (), "end").record()
STREAM = 100
"""How many answers of an endless stream are looked at."""

Origin = Literal["small", "large", "partial", "written"]


class Query(NamedTuple):
    """Sorts smallest first."""

    nodes: int
    magnitude: int
    arguments: str
    mode: str
    """A `+` or a `-` for each argument."""
    origin: Origin


class Case(NamedTuple):
    query: Query
    expected: str
    """The solution's record. It ends with `more` if it has further answers."""
    used: int
    budget: int
    infinite: bool
    """The solution's answers stand for infinitely many tuples."""


class Sheet(Value):
    """What is asked against one database."""

    database: str | None
    declaration: Declaration
    cases: list[Case]
    most: int
    """More answers than the solution has on any query that ends."""
    needs_facts: bool
    """The solution's answers may depend on the database."""
    deterministic: tuple[str, ...] = ()
    """Queries on which the solution has one answer, and leaves no choice point."""

    @property
    def hidden(self) -> bool:
        return not (self.database or "given/").startswith("given/")


class Mode(Value):
    name: str
    cases: int
    example: str
    answers: str


class RelationPlan(ProblemPlan):
    sheets: list[Sheet]
    modes: dict[str, Mode]

    def outline(self) -> list[str]:
        return [
            f"{mode.name}: {mode.cases:,} {'query' if mode.cases == 1 else 'queries'}, such as `{mode.example}` → "
            f"{mode.answers}"
            for mode in self.modes.values()
        ]
