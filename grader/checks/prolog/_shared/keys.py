"""The keys that the Prolog checks share, and the rules that they set for students."""

from typing import Literal

from pydantic import BaseModel, Field

from grader.checks._allowance import RULE
from grader.model.material import Material
from grader.model.wording import as_code

Duplicates = Literal["allowed", "none", "as_solution"]
DUPLICATES = {
    "none": "must not give any answer twice",
    "as_solution": "must not give any answer more often than the instructor's solution does",
}


class PrologKeys(BaseModel):
    forbid: list[str] = Field(
        default=[],
        description="Library or built-in predicates, as `append/3`, that the student's code may not call or hand to "
        "another. A library's own use of them is fine, and so is a student's own predicate of that name.",
    )
    budget: int | None = Field(
        default=None,
        ge=1,
        le=10**10,
        description="Inferences for one query, call or test. Without it, a slow program has the submission's allowance "
        "of about 60 seconds.",
    )
    databases: list[str] | None = Field(
        default=None, description="This problem's own files of facts, in place of the assignment's."
    )

    def databases_in(self, material: Material) -> list[str | None]:
        return list(material.databases if self.databases is None else self.databases) or [None]

    def forbid_rule(self) -> str | None:
        return f"Your code may not use {', '.join(as_code(self.forbid))}." if self.forbid else None

    def budget_rule(self, each: str) -> str:
        """`each` is the sentence's subject, such as "Each test"."""
        return f"{each} may take up to {self.budget:,} inferences." if self.budget else RULE


def duplicates_rule(subject: str, duplicates: str) -> str | None:
    return f"{subject} {DUPLICATES[duplicates]}." if duplicates in DUPLICATES else None


def compare_rule(name: str, way: str) -> str:
    return {
        "set": f"In `{name}`, order and repeats do not matter.",
        "bag": f"In `{name}`, order does not matter.",
    }.get(way, f"`{name}` may take any form that the statement counts as the same.")
