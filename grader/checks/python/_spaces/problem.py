"""The keys and the plan of a problem that is about every state of a space."""

from abc import abstractmethod
from contextlib import closing
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from grader.checks._credit import CreditKey
from grader.checks.base import Bench
from grader.checks.python._own_states.keys import OwnStateKeys
from grader.checks.python._own_states.plan import Contract
from grader.checks.python._shared.notation import number
from grader.checks.python._shared.problem import PythonProblem
from grader.checks.python._spaces import authored, built_in
from grader.checks.python._spaces.plan import Level, SpacePlan

Strength = Annotated[float, Field(ge=0, le=1)]


class SpaceProblem(OwnStateKeys, CreditKey, PythonProblem[SpacePlan]):
    plan_type = SpacePlan

    space: str | None = Field(
        default=None,
        description="`queens_column` (a move puts one queen elsewhere in its column), `queens_swap` (a move swaps two "
        "columns of a permutation), `eight_puzzle`, `maze`, or the path of a Python file in the assignment that "
        "defines `starts(size)`, `moves(state)` and `is_goal(state)`. Without it, the states are the student's own, "
        "and the solution's class gives the true space.",
    )
    sizes: tuple[int, ...] = Field(
        default=(),
        validate_default=True,
        description="Numbers of queens, sides of mazes, or arguments for `starts`. The 8-puzzle takes none.",
    )

    @field_validator("space")
    @classmethod
    def _is_known(cls, space: str | None) -> str | None:
        if space is not None and space not in built_in.STATES and not space.endswith(".py"):
            known = ", ".join(f"`{name}`" for name in built_in.STATES)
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
        if space and space in built_in.SIZES:
            built_in.check_sizes(space, sizes)
        return tuple(sorted(set(sizes)))

    @model_validator(mode="after")
    def _has_problems(self) -> Self:
        if not (self.space or self.examples or self.inputs):
            raise ValueError("it needs a `space`; or, for states of the student's own, `examples` or `inputs`.")
        return self

    @abstractmethod
    def contract(self) -> Contract:
        """How the student's own states are walked."""

    def compile(self, bench: Bench) -> SpacePlan:
        if self.space is None:
            instances, warnings = self.instances(bench, self.contract())
            return SpacePlan(instances=tuple(instances), warnings=tuple(warnings))
        if self.space in built_in.STATES:
            levels = [Level.of(size, built_in.space_of(self.space, size)) for size in self.sizes]
        else:
            with closing(authored.session(bench, self.space)) as session:
                levels = [authored.level(session, self.space, size) for size in self.sizes]
        return SpacePlan(space=self.space, levels=tuple(levels))

    def state_rules(self) -> list[str]:
        if self.space is None:
            return self.own_state_rules(self.contract().class_name)
        return [f"A state is {built_in.STATES[self.space]}."] if self.space in built_in.STATES else []

    def ending_rule(self) -> str:
        if self.space or self.budget is None:
            return super().ending_rule()
        return super().ending_rule().replace("must end within", "must on average end within")

    def mean_share(self) -> str:
        states = "the states of each size" if self.space else "the states"
        return f"The mean of estimate ÷ true distance, over {states} that are not goals,"

    def estimate_rules(self, require: str, strength: float | None) -> list[str]:
        rules = ["No move may lower the estimate by more than the move costs."] if require == "consistent" else []
        return rules + ([f"{self.mean_share()} must be at least {number(strength)}."] if strength else [])

    def every_state(self) -> str:
        if self.space is None:
            return "every state that can be reached"
        return "every state" + ("" if self.space == "eight_puzzle" else f" of size {', '.join(map(str, self.sizes))}")
