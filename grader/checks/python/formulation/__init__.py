"""`check: formulation`: a class that states a search problem, compared with the oracle's state space."""

from typing import Literal

from pydantic import Field

from grader.checks._credit import MOST
from grader.checks.base import Bench, Verdict
from grader.checks.python._own_states.grading import verdict_of
from grader.checks.python._own_states.plan import Contract
from grader.checks.python._shared.examiner import Examiner
from grader.checks.python._shared.problem import SHARED_KINDS, Name
from grader.checks.python._shared.program import Program
from grader.checks.python._spaces.estimate_examiner import EstimateExaminer
from grader.checks.python._spaces.plan import SpacePlan
from grader.checks.python._spaces.problem import SpaceProblem, Strength
from grader.checks.python.formulation.trial import GoalTrial, MethodEstimateTrial, MoveTrial, ProblemClass
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Part
from grader.model.wording import listed

H_RULE = "`h(node)` must return a number that is at most the true distance from `node.state` to a goal."


class Formulation(SpaceProblem):
    """A class with `actions`, `result`, `goal_test` and `h`. Its moves and goals must be the space's."""

    kinds = (
        *("wrong_answer", "missing_answer", "changed_argument", "not_admissible", "not_consistent", "too_weak"),
        *SHARED_KINDS,
    )

    class_: Name = Field(
        alias="class", description="Its name in the submitted file. With a `space`, it is made as `Class(initial)`."
    )
    states: Literal["tuples", "lists"] = Field(
        default="tuples", description="What the methods are given. With `lists`, `result` may return either."
    )
    require: Literal["admissible", "consistent", "nothing"] = Field(
        default="admissible",
        description="Of `h(node)`, as in `check: heuristic`. With `nothing` there need be no `h`. "
        "Under `interface: berkeley`, none is asked for.",
    )
    strength: Strength | None = Field(
        default=None, description="The least mean of h/h\\* over the non-goal states of each size."
    )

    def contract(self) -> Contract:
        return Contract(self.class_, self.interface, self.actions == "own", self.budget)

    def headline(self) -> str:
        return f"class {self.class_}"

    def rules(self, material: Material) -> list[str]:
        if self.space is None:
            return self._rules_of_own_states()
        rules = self.state_rules()
        if self.states == "lists":
            rules.append("Your methods get each state as a list, and must leave that list as it is.")
        rules += [
            f"The problem is made as `{self.class_}(initial)`, and asked about {self.every_state()}.",
            "`result(state, action)`, over all of `actions(state)`, must give exactly the states that are one move "
            "away. An action can be any value, and the order is free.",
            "`goal_test(state)` must be true of the goals, and of nothing else.",
        ]
        ending = [self.ending_rule(), *self.credit_rules("states")]
        if self.require == "nothing":
            return [*rules, "The moves and the goals each earn half of the points.", *ending]
        return [
            *rules,
            H_RULE,
            *self.estimate_rules(self.require, self.strength),
            "The moves, the goals and `h` each earn a third of the points, but `h` earns nothing alone.",
            *ending,
        ]

    def compile(self, bench: Bench) -> SpacePlan:
        plan = super().compile(bench)
        if self.space is None and self._has_h():
            for finding in verdict_of(bench.tool(Program), self._of_h(), plan.instances[:1], "strict").findings:
                remedy = "If the task has no `h`, set `require: nothing`."
                raise AuthorError(f"the solution is wrong: {finding.message} {remedy}", "class")
        return plan

    def grade(self, plan: SpacePlan, bench: Bench) -> Verdict:
        if self.space is None:
            return self._grade_own_states(plan, bench.tool(Program))
        program, problem_class = bench.tool(Program), ProblemClass(plan, self.class_, self.states == "lists")
        verdicts = {
            name: Examiner(program, trial(problem_class, self.budget), self.credit).examine(plan.cases).verdict()
            for name, trial in (("moves", MoveTrial), ("goals", GoalTrial))
        }
        if self.require != "nothing":
            verdicts["h"] = Verdict(0, 0)
            if verdicts["moves"].credit or verdicts["goals"].credit:  # or a class of stubs would earn with `h = 0`
                examiner = EstimateExaminer(program, MethodEstimateTrial(problem_class, self.budget), self.credit)
                verdicts["h"] = examiner.verdict(self.require == "consistent", [self.strength] if self.strength else [])
        return self._mean_of(verdicts)

    def _has_h(self) -> bool:
        return self.require != "nothing" and self.interface == "aima"

    def _of_h(self) -> Contract:
        is_consistent = self.require == "consistent"
        return self.contract()._replace(function=f"{self.class_}.h", parameters=("node",), is_consistent=is_consistent)

    def _rules_of_own_states(self) -> list[str]:
        rules = self.state_rules()
        rules += ["A state must be a goal exactly when the task is done."] if self.actions == "named" else []
        if self._has_h():
            rules += [H_RULE, *self.estimate_rules(self.require, self.strength)]
            rules.append("The problem and `h` each earn half of the points, but `h` earns nothing alone.")
        return [*rules, self.ending_rule(), *self.credit_rules("problems")]

    def _grade_own_states(self, plan: SpacePlan, program: Program) -> Verdict:
        """Moves and goals are one part here, since both rest on what a state remembers."""
        verdicts = {"problem": verdict_of(program, self.contract(), plan.instances, self.credit), "h": Verdict(0, 0)}
        if not self._has_h():
            return verdicts["problem"]
        if verdicts["problem"].credit:
            tiers = [self.strength] if self.strength else []
            verdicts["h"] = verdict_of(program, self._of_h(), plan.instances, self.credit, tiers)
        return self._mean_of(verdicts)

    def _mean_of(self, verdicts: dict[str, Verdict]) -> Verdict:
        findings = {finding.message: finding for verdict in verdicts.values() for finding in verdict.findings}
        credit, scoring = sum(verdict.credit for verdict in verdicts.values()) / len(verdicts), None
        if findings and credit and self.credit == "cases":
            credit = round(min(credit, MOST), 2)
            shares = listed(f"{name} {each.credit:.0%}" for name, each in verdicts.items())
            scoring = f"The mean of {shares}, and with a fault at most {MOST:.0%}: it earns {credit:.0%}."
        return Verdict(
            credit=credit,
            scoring=scoring,
            cases=sum(verdict.cases for verdict in verdicts.values()),
            findings=tuple(findings.values()),
            examples={kind: each for verdict in verdicts.values() for kind, each in verdict.examples.items()},
            notes=tuple(note for verdict in verdicts.values() for note in verdict.notes),
            parts=tuple(Part(name=name, credit=each.credit, cases=each.cases) for name, each in verdicts.items()),
        )


PROBLEM = Formulation
