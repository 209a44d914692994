"""`check: heuristic`: an estimate, compared with the true distance of every state."""

from typing import Literal, Self

from pydantic import Field, model_validator

from grader.checks.base import Bench, Verdict
from grader.checks.python._own_states.grading import verdict_of
from grader.checks.python._own_states.plan import Contract
from grader.checks.python._shared.notation import number
from grader.checks.python._shared.problem import SHARED_KINDS, Name, Target
from grader.checks.python._shared.program import Program
from grader.checks.python._spaces.estimate_examiner import EstimateExaminer
from grader.checks.python._spaces.estimate_trial import EstimateTrial
from grader.checks.python._spaces.plan import SpacePlan
from grader.checks.python._spaces.problem import SpaceProblem, Strength
from grader.checks.python.heuristic.trial import ParametersTrial, is_told_goal
from grader.engines.python import Call
from grader.model.material import Material

MAZE = (
    "A state is a `(row, column)` cell, and so is the goal. A move goes one cell north, south, east or west, unless "
    "that is one of the walls, which are a frozenset of cells."
)
GOALS = "The goal is a state, or a list of states if there can be several."
PROBLEM_RULE = (
    "The problem has `goal`, `goal_test(state)`, which is also called `isGoalState`, a dict `heuristicInfo` for your "
    "own use and, in a maze, `walls`."
)


class Heuristic(SpaceProblem):
    """A function from a state to an estimate of its distance to a goal. Every state of every size is checked."""

    kinds = ("not_admissible", "not_consistent", "too_weak", "wrong_answer", "missing_answer", *SHARED_KINDS)

    function: Target = Field(
        description="Its name in the submitted file, or `Class.method`. It gets a state and returns a number."
    )
    parameters: tuple[Literal["state", "node", "problem", "goal"], ...] | None = Field(
        default=None,
        description="What it is called with, such as `[state, problem]`. By default the state. Without `space`: "
        "`[state, problem]` under `berkeley`, and `[node]` for a method of an `aima` class.",
    )
    class_: Name | None = Field(
        default=None, alias="class", description="Without `space`: the class of the problem whose states it gets."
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

    @model_validator(mode="after")
    def _tiers_rise(self) -> Self:
        if self.tiers and self.strength is not None:
            raise ValueError("use `strength` or `tiers`, not both.")
        if list(self.tiers) != sorted(set(self.tiers)):
            raise ValueError("`tiers` must rise, as in `[0.2, 0.4, 0.6]`.")
        return self

    @model_validator(mode="after")
    def _gets_states(self) -> Self:
        if self.parameters is not None and not {"state", "node"} & set(self.parameters):
            raise ValueError("`parameters` needs `state` or `node`.")
        if self.space is None and self.class_ is None:
            raise ValueError("without a `space`, it needs the `class` whose states the heuristic gets.")
        return self

    def contract(self) -> Contract:
        is_consistent = self.require == "consistent"
        walked = Contract(self.class_ or "", self.interface, self.actions == "own", self.budget)
        return walked._replace(function=self.function, parameters=self._parameters(), is_consistent=is_consistent)

    def headline(self) -> str:
        return f"{self.function}({', '.join(self._parameters())})"

    def rules(self, material: Material) -> list[str]:
        rules = self.state_rules()
        if self.space and is_told_goal(self._parameters()):
            rules = [MAZE] if self.space == "maze" else [*rules, GOALS]
            rules += [PROBLEM_RULE] if "problem" in self._parameters() else []
        rules.append(f"On {self.every_state()}, return a number that is at most the true distance to a goal.")
        rules += self.estimate_rules(self.require, self.strength)
        if self.tiers:
            tiers = ", ".join(map(number, self.tiers))
            rules.append(f"{self.mean_share()} earns an equal share for reaching each of {tiers}.")
        return [*rules, self.ending_rule(), *self.credit_rules("states" if self.space else "problems")]

    def grade(self, plan: SpacePlan, bench: Bench) -> Verdict:
        tiers = self.tiers or ((self.strength,) if self.strength else ())
        if self.space is None:
            return verdict_of(bench.tool(Program), self.contract(), plan.instances, self.credit, tiers)
        trial = EstimateTrial(plan, self.function, Call("plain", self.function), self.budget)
        if self._parameters() != ("state",):
            trial = ParametersTrial(plan, self.function, self._parameters(), self.budget)
        examiner = EstimateExaminer(bench.tool(Program), trial, self.credit)
        return examiner.verdict(self.require == "consistent", tiers)

    def _parameters(self) -> tuple[str, ...]:
        if self.parameters or self.space:
            return self.parameters or ("state",)
        if self.function.startswith(f"{self.class_}."):
            return ("node",) if self.interface == "aima" else ("state",)
        return ("state", "problem") if self.interface == "berkeley" else ("state",)


PROBLEM = Heuristic
