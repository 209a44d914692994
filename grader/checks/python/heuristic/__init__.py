"""`check: heuristic`: an estimate, held against the true distance of every state."""

from contextlib import closing
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from grader.checks.base import Bench, Verdict
from grader.checks.python import _boards
from grader.checks.python._base import SHARED_KINDS, Name, PythonProblem, budget_field
from grader.checks.python._notation import number
from grader.checks.python._program import Program
from grader.checks.python.heuristic import authored
from grader.checks.python.heuristic.judging import Judge
from grader.checks.python.heuristic.plan import HeuristicPlan, Level
from grader.model.material import Material

Strength = Annotated[float, Field(ge=0, le=1)]


class Heuristic(PythonProblem[HeuristicPlan]):
    """A function from a state to an estimate of its distance to a goal. Every state of every size is checked."""

    plan_type = HeuristicPlan
    kinds = ("not_admissible", "not_consistent", "too_weak", "wrong_answer", *SHARED_KINDS)

    function: Name = Field(description="Its name in the submitted file. It gets a state and returns a number.")
    space: str = Field(
        description="`queens_column` (a move puts one queen elsewhere in its column), `queens_swap` (a move swaps two "
        "columns of a permutation), `eight_puzzle`, `maze`, or the path of a Python file in the assignment that "
        "defines `starts(size)`, `moves(state)` and `is_goal(state)`."
    )
    sizes: tuple[int, ...] = Field(
        default=(),
        validate_default=True,
        description="Numbers of queens, sides of mazes, or arguments for `starts`. The 8-puzzle takes none.",
    )
    require: Literal["admissible", "consistent"] = Field(
        default="admissible",
        description="`admissible`: never above the true distance. `consistent`: that, and no move lowers it by more "
        "than the move costs. Both have 1e-9 of slack.",
    )
    strength: Strength | None = Field(
        default=None, description="The least mean of h/h\\* over the non-goal states of each size."
    )
    tiers: tuple[Strength, ...] = Field(
        default=(), description="In place of `strength`: rising strengths, each worth an equal share of the points."
    )
    budget: int = budget_field(30_000_000)

    @field_validator("space")
    @classmethod
    def _is_known(cls, space: str) -> str:
        if space not in _boards.STATES and not space.endswith(".py"):
            known = ", ".join(f"`{name}`" for name in _boards.STATES)
            raise ValueError(f"there is no space `{space}`. Use {known}, or the path of a Python file.")
        return space

    @field_validator("sizes")
    @classmethod
    def _fit_the_space(cls, sizes: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        space = info.data.get("space")
        if space == "eight_puzzle":
            if set(sizes) - {3}:
                raise ValueError("the 8-puzzle has one size. Remove `sizes`.")
            return (3,)
        if space and not sizes:
            raise ValueError(f"`{space}` needs `sizes`, such as `[4, 5, 6]`.")
        if space in _boards.SIZES:
            _boards.check_sizes(space, sizes)
        return tuple(sorted(set(sizes)))

    @model_validator(mode="after")
    def _tiers_rise(self) -> Self:
        if self.tiers and self.strength is not None:
            raise ValueError("use `strength` or `tiers`, not both.")
        if list(self.tiers) != sorted(set(self.tiers)):
            raise ValueError("`tiers` must rise, as in `[0.2, 0.4, 0.6]`.")
        return self

    def headline(self) -> str:
        return f"{self.function}(state)"

    def rules(self, material: Material) -> list[str]:
        rules = [f"A state is {_boards.STATES[self.space]}."] if self.space in _boards.STATES else []
        sizes = "" if self.space == "eight_puzzle" else f" of size {', '.join(map(str, self.sizes))}"
        rules.append(f"On every state{sizes}, return a number that is at most the true distance to a goal.")
        if self.require == "consistent":
            rules.append("No move may lower the estimate by more than the move costs.")
        mean = "The mean of estimate ÷ true distance, over the states of each size that are not goals,"
        if self.strength:
            rules.append(f"{mean} must be at least {number(self.strength)}.")
        if self.tiers:
            rules.append(f"{mean} earns an equal share for reaching each of {', '.join(map(number, self.tiers))}.")
        return [*rules, self.ending_rule()]

    def compile(self, bench: Bench) -> HeuristicPlan:
        if self.space in _boards.STATES:
            levels = [Level.of(size, _boards.space_of(self.space, size)) for size in self.sizes]
        else:
            with closing(authored.session(bench, self.space)) as session:
                levels = [authored.level(session, self.space, size) for size in self.sizes]
        return HeuristicPlan(space=self.space, levels=tuple(levels))

    def grade(self, plan: HeuristicPlan, bench: Bench) -> Verdict:
        tiers = self.tiers or ((self.strength,) if self.strength else ())
        judge = Judge(bench.tool(Program), plan, self.function, self.budget)
        return judge.verdict(self.require == "consistent", tiers)


PROBLEM = Heuristic
