"""`check: manual`, for either language: a proof or a worksheet that staff mark on the site."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from grader.checks.base import Bench, Problem, ProblemPlan, Verdict
from grader.model.material import Material
from grader.model.report import Note


class Manual(Problem[ProblemPlan]):
    """Staff mark it by hand. A name in `submit` that ends in `.pdf`, `.png` or `.jpg` takes a PDF or a picture."""

    plan_type = ProblemPlan
    kinds = ()
    by_hand = True

    task: str = Field(min_length=1, description="What to hand in, in one line.")
    rubric: dict[str, Annotated[float, Field(gt=0)]] = Field(
        default={},
        description="What earns points, and how many. Students see it. `points` is its sum, and may be left out.",
    )

    @model_validator(mode="after")
    def _points_from_rubric(self) -> Self:
        total = round(math.fsum(self.rubric.values()), 9)
        if self.rubric and total != self.points:
            if "points" in self.model_fields_set:
                raise ValueError(
                    f"the rubric adds up to {total:g}, but `points` is {self.points:g}; leave `points` out"
                )
            object.__setattr__(self, "points", total)
        return self

    @property
    def criteria(self) -> dict[str, float]:
        return self.rubric or {"Points": self.points}

    def headline(self) -> str:
        return self.task

    def rules(self, material: Material) -> list[str]:
        return ["Staff mark this by hand.", *(f"{line}: up to {most:g}." for line, most in self.rubric.items())]

    def compile(self, bench: Bench) -> ProblemPlan:
        return ProblemPlan()

    def grade(self, plan: ProblemPlan, bench: Bench) -> Verdict:
        message = f"“{self.task}” is marked by hand, so the grader's score leaves it out."
        bench.notes.append(Note(kind="marked_by_hand", message=message))
        return Verdict(credit=1, cases=0)
