"""What the problems of every Python check have in common."""

import keyword
from typing import Annotated

from pydantic import AfterValidator, Field

from grader.checks.base import PlanT, Problem

SHARED_KINDS = ("no_termination", "error", "not_defined")


def _a_name(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError(f"`{name}` is not a Python name. Write the name alone, without a module or brackets.")
    return name


Name = Annotated[str, AfterValidator(_a_name)]


def budget_field(steps: int) -> int:
    return Field(
        default=steps,
        ge=1000,
        le=10**9,
        description="Steps for one call. A step is one turn of a loop, or one call, in the program's own code.",
    )


class PythonProblem(Problem[PlanT]):
    budget: int = budget_field(5_000_000)

    def ending_rule(self) -> str:
        return (
            f"Each call must end within {self.budget:,} steps (turns of loops and calls in your code), "
            "raise no exception, and neither read input nor exit. What it prints is ignored."
        )
