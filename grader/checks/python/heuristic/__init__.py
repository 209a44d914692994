"""`check: heuristic`: an estimate, compared with the true distance of every state."""

from typing import Literal, Self

from pydantic import Field, model_validator

from grader.checks.base import Bench, Verdict
from grader.checks.python._shared.notation import number
from grader.checks.python._shared.problem import SHARED_KINDS, Target
from grader.checks.python._shared.program import Program
from grader.checks.python._spaces.estimate_examiner import EstimateExaminer
from grader.checks.python._spaces.estimate_trial import EstimateTrial
from grader.checks.python._spaces.plan import SpacePlan
from grader.checks.python._spaces.problem import MEAN, SpaceProblem, Strength, estimate_rules
from grader.engines.python import Call
from grader.model.material import Material


class Heuristic(SpaceProblem):
    """A function from a state to an estimate of its distance to a goal. Every state of every size is checked."""

    kinds = ("not_admissible", "not_consistent", "too_weak", "wrong_answer", *SHARED_KINDS)

    function: Target = Field(
        description="Its name in the submitted file, or `Class.method`. It gets a state and returns a number."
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

    def headline(self) -> str:
        return f"{self.function}(state)"

    def rules(self, material: Material) -> list[str]:
        rules = self.state_rules()
        rules.append(f"On {self.every_state()}, return a number that is at most the true distance to a goal.")
        rules += estimate_rules(self.require, self.strength)
        if self.tiers:
            rules.append(f"{MEAN} earns an equal share for reaching each of {', '.join(map(number, self.tiers))}.")
        return [*rules, self.ending_rule(), *self.credit_rules("states")]

    def grade(self, plan: SpacePlan, bench: Bench) -> Verdict:
        tiers = self.tiers or ((self.strength,) if self.strength else ())
        trial = EstimateTrial(plan, self.function, Call("plain", self.function), self.budget)
        examiner = EstimateExaminer(bench.tool(Program), trial, self.credit)
        return examiner.verdict(self.require == "consistent", tiers)


PROBLEM = Heuristic
