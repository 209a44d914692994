"""An efficiency problem's plan: the solution's answer and cost at each size."""

from typing import Literal

from grader.checks.base import ProblemPlan
from grader.checks.prolog._shared.declaration import Declaration
from grader.model.report import Value
from grader.model.wording import shortened

Measure = Literal["inferences", "stack"]
UNITS: dict[Measure, str] = {"inferences": "inferences", "stack": "bytes of stack"}


class Case(Value):
    size: int
    term: str
    shown: str
    judge: str | None
    """The author's `valid` goal, for the reference engine alone."""
    answer: str | None
    """None where the query fails."""
    expected: str
    costs: dict[Measure, int]
    budget: int


class DatabaseCases(Value):
    database: str | None
    subjects: tuple[Declaration, ...]
    cases: tuple[Case, ...]
    closeness: str | None = None
    """For the floats in the answers, if there are any."""


class EfficiencyPlan(ProblemPlan):
    per_database: tuple[DatabaseCases, ...]

    def outline(self) -> list[str]:
        return [
            f"size {case.size}: {shortened(case.shown, 70)}, "
            + ", ".join(f"{cost:,} {UNITS[measure]}" for measure, cost in case.costs.items())
            for case in self.per_database[0].cases
        ]
