"""`examples`: constraint problems that an author writes out."""

import math

from pydantic import BaseModel, ConfigDict, Field

from grader.checks.python.csp.generation import MOST_ASSIGNMENTS
from grader.checks.python.csp.task import Case, Task, case_of
from grader.model.errors import AuthorError
from grader.oracles.csp import CSP, Conflict, Name


class Example(BaseModel):
    """One constraint problem."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    domains: tuple[tuple[Name, tuple[Name, ...]], ...] = Field(min_length=1, description="Each `[variable, values]`.")
    edges: tuple[tuple[Name, Name], ...] = Field(default=(), description="The pairs of neighbours.")
    forbidden: tuple[Conflict, ...] = Field(
        default=(), description="`[x, a, y, b]`: x = a and y = b do not go together, where `[x, y]` is an edge."
    )
    assign: tuple[Name, Name] | None = Field(default=None, description="For `forward_check`: a variable and its value.")

    def case(self, task: Task) -> Case:
        """Raises `AuthorError`."""
        csp, domains = CSP(self.domains, self.edges, self.forbidden), dict(self.domains)
        are_edges = {(x, y) for x, _, y, _ in self.forbidden} <= set(self.edges)
        if csp.within(domains) != csp or not are_edges or not all(domains.values()):
            raise AuthorError("each variable needs values, and each conflict an edge and known values.", "examples")
        variable, value = self.assign or (None, None)
        if (task == "forward_check") != (variable is not None and value in domains.get(variable, ())):
            raise AuthorError("`assign` is for `forward_check`, which needs a variable and a value.", "examples")
        if task == "solve" and math.prod(map(len, domains.values())) > MOST_ASSIGNMENTS:
            raise AuthorError(f"a problem may have {MOST_ASSIGNMENTS:,} assignments, for brute force.", "examples")
        return case_of(task, csp, self.assign or ())


def written(case: Case) -> dict[str, object]:
    return {key: value for key, value in {**case.csp._asdict(), "assign": case.arguments}.items() if value}
