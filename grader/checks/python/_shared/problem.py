"""What the problems of every Python check have in common."""

import keyword
from typing import Annotated

from pydantic import AfterValidator, Field

from grader.checks._allowance import RULE
from grader.checks.base import PlanT, Problem

SHARED_KINDS = ("no_termination", "too_slow", "error", "not_defined")


def _a_name(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError(f"`{name}` is not a Python name. Write the name alone, without a module or brackets.")
    return name


def _a_target(target: str) -> str:
    if target.count(".") > 1 or not all(part.isidentifier() for part in target.split(".")):
        raise ValueError(f"`{target}` is not a Python name. Write `name` or `Class.method`, without brackets.")
    return ".".join(map(_a_name, target.split(".")))


Name = Annotated[str, AfterValidator(_a_name)]
Target = Annotated[str, AfterValidator(_a_target)]
"""The type of the key `function`: a name, or `Class.method`."""


class PythonProblem(Problem[PlanT]):
    budget: int | None = Field(
        default=None,
        ge=1000,
        le=10**9,
        description="The most steps for one call, if speed is to count. A step is one turn of a loop, or one call, in "
        "the program's own code. Without it, a slow program has the allowance of about 60 seconds.",
    )
    adapter: str | None = Field(
        default=None,
        description="A Python file of yours that runs beside the program, and turns the check's arguments into the "
        "handout's and the result back. `function` or `class` is looked up there. Findings show it to students.",
    )

    def ending_rule(self) -> str:
        manners = "raise no exception, and neither read input nor exit. What it prints is ignored."
        if self.adapter:
            manners += " Write your code as the handout says: the course's own code passes these values to and from it."
        if self.budget is None:
            return f"Each call must end, {manners} {RULE}"
        return f"Each call must end within {self.budget:,} steps (turns of loops and calls in your code), {manners}"
