"""`check: monty_hall`: the grader hides the prize, and the program plays one role."""

from typing import Literal

from pydantic import Field, field_validator

from grader.checks.base import Bench, ProblemPlan, Verdict
from grader.checks.python._shared.notation import source
from grader.checks.python._shared.problem import SHARED_KINDS, PythonProblem, Target
from grader.checks.python._shared.program import Program
from grader.checks.python.monty_hall import host, player, simulation
from grader.checks.python.monty_hall.games import Doors
from grader.model.material import Material

ARGUMENTS = {"host": "prize, pick", "player": "pick, opened", "simulation": "new_game, games, switch"}


class MontyHall(PythonProblem[ProblemPlan]):
    """One role in the Monty Hall game. The games are dealt from outside the sandbox."""

    plan_type = ProblemPlan
    kinds = ("wrong_answer", "too_weak", *SHARED_KINDS)

    function: Target = Field(description="Its name in the submitted file, or `Class.method`.")
    role: Literal["host", "player", "simulation"] = Field(
        description="`host`: `f(prize, pick)` returns the door to open. `player`: `f(pick, opened)` returns the final "
        "door. `simulation`: `f(new_game, games, switch)` plays so many games and returns the share that it won."
    )
    doors: Doors = Field(default=(1, 2, 3), description="The three doors' numbers or names.")
    fair: bool = Field(default=False, description="A `host` who has two doors to choose from opens each as often.")

    @field_validator("doors")
    @classmethod
    def _differ(cls, doors: Doors) -> Doors:
        if len(set(doors)) < len(doors):
            raise ValueError("the three doors need different names.")
        return doors

    def headline(self) -> str:
        return f"{self.function}({ARGUMENTS[self.role]})"

    def rules(self, material: Material) -> list[str]:
        rules = {"host": host.rules(self.fair), "player": player.RULES, "simulation": simulation.RULES}[self.role]
        return [f"The doors are `{source(list(self.doors))}`.", *rules, self.ending_rule()]

    def compile(self, bench: Bench) -> ProblemPlan:
        return ProblemPlan()

    def grade(self, plan: ProblemPlan, bench: Bench) -> Verdict:
        program = bench.tool(Program)
        if self.role == "host":
            return host.examine(program, self.function, self.doors, self.budget, self.fair)
        role = player if self.role == "player" else simulation
        verdict: Verdict = role.examine(program, self.function, self.doors, self.budget)
        return verdict


PROBLEM = MontyHall
