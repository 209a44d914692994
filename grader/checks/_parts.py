"""`parts`: named conditions that share out a problem's points.

A program with a fault is graded once more for each part, as if that were a problem of its own with fewer cases.
"""

import math
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from grader.checks._credit import MOST, STUB, Credit, CreditKey
from grader.checks.base import AnyProblem, Bench, PlanT, ProblemPlan, Verdict
from grader.model.errors import AuthorError
from grader.model.report import Part, query_with_inputs
from grader.model.wording import counted, listed

MOST_PARTS = 12


class PartKeys(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    weight: float = Field(default=1, gt=0, le=10**6, description="Its share of the points, relative to the others'.")
    when: str | None = Field(
        default=None,
        min_length=1,
        description="Which cases belong to it, written like `precondition`. By default all.",
    )
    valid: str | None = Field(
        default=None,
        min_length=1,
        description="What a result must meet to earn it, written like `valid`. By default the result must be right.",
    )


class PartsKey(CreditKey):
    parts: dict[Annotated[str, Field(min_length=1, max_length=100)], PartKeys] = Field(
        default={},
        max_length=MOST_PARTS,
        description="Name → a condition that earns a share of the points. Students see both.",
    )

    @property
    def measured_by(self) -> Credit:
        """With parts the cases are always scored, since a stub earns none of them."""
        return "cases" if self.parts else self.credit

    def parts_rules(self, points: float, noun: str) -> list[str]:
        """The rules of `parts` and of `credit`. `noun` is what the check calls its cases, in the plural."""
        if not self.parts:
            return self.credit_rules(noun)
        rules = []
        for name, part in self.parts.items():
            result = f"results of which `{self.shown_condition(part.valid)}`" if part.valid else "right results"
            cases = f"the {noun} where `{self.shown_condition(part.when)}`" if part.when else f"all {noun}"
            rules.append(
                f"“{name}” earns {counted(round(points * self.share_of(name), 2), 'point')}: {result} on {cases}."
            )
        if self.credit == "cases":
            rules.append(f"A part with a fault earns up to {MOST:.0%} of that, by its share of right {noun}.")
        return [*rules, f"A stub earns no part. A fault that costs no part leaves {MOST:.0%} of the points."]

    def share_of(self, name: str) -> float:
        return self.parts[name].weight / math.fsum(part.weight for part in self.parts.values())

    def shown_condition(self, text: str) -> str:
        return text

    def is_halved(self, verdict: Verdict) -> bool:
        """Whether the program breaks a rule that no case shows, and that halves the score."""
        return False


class HasParts(PartsKey):
    """A problem that takes `parts`."""

    @abstractmethod
    def part(self, name: str, plan: Any, bench: Bench) -> tuple[Self, ProblemPlan]:
        """The problem and the plan that ask for this part alone."""

    def with_part_cases(self, plan: PlanT, total: int, members: Callable[[PartKeys], Sequence[int]]) -> PlanT:
        """The plan with the indexes of each part's cases, out of `total`. Raises `AuthorError`."""
        found = {}
        for name, part in self.parts.items():
            try:
                found[name] = tuple(members(part))
            except AuthorError as error:
                raise AuthorError(f"in the part “{name}”: {error}", "parts") from None
            if not found[name]:
                raise AuthorError(f"no case belongs to the part “{name}”. Widen `when`, or add such a case.", "parts")
        covered = {index for name, part in self.parts.items() if not part.valid for index in found[name]}
        warnings = list(plan.warnings)
        if outside := total - len(covered):
            warnings.append(
                f"no part asks for the right result on {counted(outside, 'case')}, so a program that is wrong on all "
                f"of them can earn {MOST:.0%}. Add a part that has only a `weight`."
            )
        return plan.model_copy(update={"part_cases": found, "warnings": tuple(warnings)})


def graded_by_parts(
    problem: AnyProblem,
    plan: ProblemPlan,
    verdict: Verdict,
    bench: Bench,
    grade: Callable[[AnyProblem, ProblemPlan, Bench], Verdict],
) -> Verdict:
    """The verdict with the credit that the problem's parts earn. Its findings stay."""
    if not isinstance(problem, HasParts) or not problem.parts:
        return verdict
    if verdict.scoring in (None, STUB):  # right on every case, or a program whose cases say nothing
        whole = {
            name: Part(name=name, credit=bool(verdict.credit), cases=len(plan.part_cases[name]))
            for name in problem.parts
        }
        return replace(verdict, parts=tuple(whole.values()))
    parts = {name: _part(problem, name, grade(*problem.part(name, plan, bench), bench)) for name in problem.parts}
    credit, scoring = _total(problem, problem.points, parts)
    if problem.is_halved(verdict):
        credit, scoring = credit / 2, f"{scoring} A broken rule halves that."
    return replace(verdict, credit=credit, parts=tuple(parts.values()), scoring=scoring)


def _part(problem: HasParts, name: str, verdict: Verdict) -> Part:
    if not verdict.findings:
        return Part(name=name, credit=1, cases=verdict.cases)
    credit = verdict.credit if problem.credit == "cases" else 0
    first = verdict.findings[0]
    fails_on = first.query and query_with_inputs(first.query, first.inputs)
    return Part(name=name, credit=credit, cases=verdict.cases, fails_on=fails_on)


def _total(problem: HasParts, points: float, parts: Mapping[str, Part]) -> tuple[float, str]:
    if all(part.credit == 1 for part in parts.values()):
        return MOST, f"It meets every part, but has a fault outside them, so it earns {MOST:.0%}."
    earned = {name: part.credit * problem.share_of(name) for name, part in parts.items()}
    shares = listed(
        f"{round(points * earned[name], 2):g} of {round(points * problem.share_of(name), 2):g} for “{name}”"
        for name in parts
    )
    return math.fsum(earned.values()), f"It earns {shares}."
