"""The queries of a relation, with the solution's answers."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, Self

from grader.checks.base import ProblemPlan
from grader.checks.prolog._shared.declaration import Declaration
from grader.engines.prolog import Outcome, Reply, items
from grader.model.material import is_hidden
from grader.model.report import Value
from grader.model.wording import counted

LEAST_QUICK_BUDGET = 4000
QUICK_SLOWDOWN = 10
FAILS = Outcome((), (), "end").record()
STREAM = 100
"""How many answers of an endless stream are looked at."""

Origin = Literal["small", "large", "drawn", "partial", "written"]


class Query(NamedTuple):
    """Sorts smallest first."""

    nodes: int
    magnitude: int
    arguments: str
    mode: str
    """A `+` or a `-` for each argument."""
    origin: Origin


def queries_in(reply: Reply, origins: dict[str, Origin]) -> Iterator[Query]:
    for arguments, mode, nodes, magnitude in reply.fields():
        yield Query(int(nodes), int(magnitude), arguments, mode, origins.get(arguments, "large"))


class Case(NamedTuple):
    query: Query
    expected: str
    """The solution's record. It ends with `more` if it has further answers."""
    used: int
    budget: int
    infinite: bool
    """The solution's answers stand for infinitely many tuples."""


class Batch(NamedTuple):
    """Cases as they are run at once, on a small budget."""

    queries: str
    expected: list[str]
    budget: int
    work: int
    """What the solution needs for all, in inferences and bytes."""

    @classmethod
    def of(cls, cases: Sequence[Case]) -> Self:
        small = max(LEAST_QUICK_BUDGET, QUICK_SLOWDOWN * max(case.used for case in cases))
        return cls(
            items(case.query.arguments for case in cases),
            [case.expected for case in cases],
            min(small, *(case.budget for case in cases)),
            sum(case.used + len(case.expected) for case in cases),
        )


class DatabaseCases(Value):
    """What is asked against one database."""

    database: str | None
    declaration: Declaration
    cases: list[Case]
    drawn: list[Case] = []  # noqa: RUF012 - pydantic copies it
    """Further cheap queries, for a program that `cases` find no fault in."""
    most: int
    """More answers than the solution has on any query that ends."""
    needs_facts: bool
    """The solution's answers may depend on the database."""
    watched: tuple[str, ...] = ()
    """A few cheap queries, for advice."""
    deterministic: tuple[str, ...] = ()
    """Queries on which the solution has one answer, and leaves no choice point."""
    closeness: str | None = None
    """How floats are compared, as the declaration was given it."""

    @cached_property
    def batch(self) -> Batch:
        return Batch.of(self.cases)

    @cached_property
    def drawn_batch(self) -> Batch:
        return Batch.of(self.drawn)

    @property
    def hidden(self) -> bool:
        return is_hidden(self.database)


class Mode(Value):
    name: str
    cases: int
    example: str
    answers: str


class RelationPlan(ProblemPlan):
    per_database: list[DatabaseCases]
    modes: dict[str, Mode]
    own_facts: tuple[str, ...] = ()
    """Those of the assignment's `own_facts` that the solution's predicate rests on."""
    solutions_facts: str | None = None
    """A file with the solution's own, which is the database if the problem has no other."""

    def case_count(self) -> int:
        return max(len(each.cases) + len(each.drawn) for each in self.per_database)

    def outline(self) -> list[str]:
        return [
            f"{mode.name}: {counted(mode.cases, 'query', 'queries')}, such as `{mode.example}` → {mode.answers}"
            for mode in self.modes.values()
        ]
