"""A plunit file, taken apart by runtimes/prolog/plunit/suite_read.pl."""

from grader.checks.base import ProblemPlan
from grader.checks.prolog._shared.declaration import Declaration
from grader.engines.prolog import Quotes
from grader.model.report import Value


class Case(Value):
    """A test, or one case of a test with `forall`."""

    name: str
    """`unit:test`."""
    line: int
    fixture: str
    run: str
    judge: str
    """What it expects, for the reference engine alone."""
    mode: str
    query: str
    expected: str
    needs: tuple[str, ...]
    budget: int
    seen: str | None = None
    """What the solution did. Doing the same needs no judge."""


class Suite(Value):
    database: str | None
    quotes: Quotes
    """What "text" means to the solution."""
    prelude: str
    cases: tuple[Case, ...]
    subjects: tuple[Declaration, ...]
    free: tuple[frozenset[str], ...] = ()
    """The tests that an always-failing stub passes, and those that an always-succeeding one does."""


class PlunitPlan(ProblemPlan):
    suites: tuple[Suite, ...]
    weights: dict[str, float]

    def outline(self) -> list[str]:
        total = sum(self.weights.values())
        return [f"{name}: {weight / total:.0%}" for name, weight in self.weights.items()]
