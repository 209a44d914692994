"""`check: csp`: forward checking, arc consistency and solving, on generated constraint problems."""

from typing import Literal, Self

from pydantic import Field, model_validator

from grader.checks._credit import CreditKey
from grader.checks.base import Bench, ProblemPlan, Verdict
from grader.checks.python._shared.csp_text import ARGUMENT
from grader.checks.python._shared.examiner import Examiner
from grader.checks.python._shared.further_cases import MOST_CASES, sizes_above_limits
from grader.checks.python._shared.problem import SHARED_KINDS, PythonProblem, Target
from grader.checks.python._shared.program import Program
from grader.checks.python.csp import efficiency, generation, large_problems
from grader.checks.python.csp.examples import Example
from grader.checks.python.csp.task import Case, Task
from grader.checks.python.csp.trial import PruningTrial, SolvingTrial
from grader.model.material import Material

WIPE_OUT = "Domains are compared as sets. After a wipe-out, return `None` or a result with an empty domain."
RESULTS = {
    "forward_check": [
        "Return all the domains: the variable's cut to the value, its neighbours' without the values that conflict "
        "with that, and the others as they were.",
        WIPE_OUT,
    ],
    "arc_consistency": ["Return the largest arc-consistent domains, as a dict.", WIPE_OUT],
    "solve": ["Return any solution as a dict from variables to values, or `None` if there is none."],
}


class CspPlan(ProblemPlan):
    cases: tuple[Case, ...]
    further: tuple[Case, ...]

    def case_count(self) -> int:
        return len(self.cases) + len(self.further)

    def outline(self) -> list[str]:
        sizes = [len(case.csp.domains) for case in self.cases]
        stuck = sum(case.expected is None for case in self.cases)
        return [f"{len(sizes)} problems of {min(sizes)} to {max(sizes)} variables; {stuck} end in `None`"]


class Csp(CreditKey, PythonProblem[CspPlan]):
    """A function on binary constraint problems: N-queens, maps, orderings and random tables."""

    plan_type = CspPlan
    kinds = ("wrong_answer", "missing_answer", "inefficient", *SHARED_KINDS)

    function: Target = Field(description="Its name in the submitted file, or `Class.method`.")
    task: Task = Field(
        description="`forward_check`: `f(csp, variable, value)` returns all domains, the variable's cut to the value "
        "and its neighbours' pruned. `arc_consistency`: `f(csp)` returns the largest arc-consistent domains. `solve`: "
        "`f(csp)` returns any solution as a dict, or `None`."
    )
    propagation: Literal["optional", "required"] = Field(
        default="optional",
        description="With `solve`, `required` adds problems whose constraints stay outside the sandbox, and limits "
        "the calls of `constraints`. Forward checking and arc consistency meet the limit in any order of variables "
        "and values; plain backtracking does not.",
    )
    cases: int = Field(default=0, ge=0, le=MOST_CASES, description="How many problems to draw beyond the basic ones.")
    examples: tuple[Example, ...] = Field(default=(), description="Constraint problems of your own.")

    @model_validator(mode="after")
    def _only_solvers_propagate(self) -> Self:
        if self.propagation == "required" and self.task != "solve":
            raise ValueError("`propagation: required` is for `task: solve`.")
        return self

    def headline(self) -> str:
        parameters = "csp, variable, value" if self.task == "forward_check" else "csp"
        return f"{self.function}({parameters})"

    def rules(self, material: Material) -> list[str]:
        rules = [*RESULTS[self.task]] if self.adapter else [ARGUMENT, *RESULTS[self.task]]
        if self.propagation == "required":
            rules.append(
                f"On some problems of {efficiency.VARIABLES} variables you may call `constraints` at most "
                f"{efficiency.MOST_CHECKS:,} times on neighbours, and {efficiency.MOST_QUESTIONS:,} times in all, "
                f"and may take {efficiency.MOST_STEPS:,} steps. "
                "Forward checking needs far fewer, in any order; plain backtracking needs far more."
            )
            rules += ["Calling it more often halves the score."] if self.credit == "cases" else []
        return [*rules, self.ending_rule(), *self.credit_rules("problems")]

    def compile(self, bench: Bench) -> CspPlan:
        cases = (*generation.cases(self.task), *(each.case(self.task) for each in self.examples))
        return CspPlan(cases=cases, further=generation.further_cases(self.task, self.cases, bench.seed))

    def grade(self, plan: CspPlan, bench: Bench) -> Verdict:
        program = bench.tool(Program)
        sizes = [large_problems.USUAL, *sizes_above_limits(program, large_problems.USUAL, large_problems.LARGEST)]
        further: list[Case | large_problems.LargeCase] = list(plan.further)
        further += (case for size in sizes for case in large_problems.large_cases(self.task, size))
        if self.task != "solve":
            pruning = PruningTrial(self.task, self.function, self.budget)
            return Examiner(program, pruning, self.credit).examine(plan.cases, further).verdict()
        trial = SolvingTrial(self.function, self.budget)
        verdict = Examiner(program, trial, self.credit).examine(plan.cases, further).verdict()
        if not verdict.credit or self.propagation == "optional":
            return verdict
        return efficiency.examine(program, trial, verdict, self.credit)


PROBLEM = Csp
