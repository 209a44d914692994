"""`check: local_search`: every result must be legal, and enough of them must be solutions."""

import random
from dataclasses import replace
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from grader.checks._credit import MOST, CreditKey, scaled
from grader.checks.base import Bench, ProblemPlan, Verdict
from grader.checks.python._shared import csp_text
from grader.checks.python._shared.examiner import Examiner, build_finding
from grader.checks.python._shared.further_cases import FurtherCases
from grader.checks.python._shared.problem import SHARED_KINDS, PythonProblem, Target
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python._spaces import built_in
from grader.checks.python.local_search.examples import Example
from grader.checks.python.local_search.further_runs import draw_further_runs
from grader.checks.python.local_search.trial import HillClimbingTrial, LocalTrial, MinConflictsTrial, Run
from grader.model.material import Material
from grader.oracles.binomial import fewest_successes

ONLY_TO_BE_LEGAL = (Run(2, 2), Run(3, 3), *(Run(size, seed, False) for size in (3, 5) for seed in range(8)))


class LocalSearchPlan(ProblemPlan):
    runs: tuple[Run, ...]
    further: tuple[Run, ...]
    solved: int
    """By the solution."""

    def case_count(self) -> int:
        return len(self.runs) + len(self.further)

    def outline(self) -> list[str]:
        return [
            f"{sum(run.is_counted for run in self.runs)} seeded runs, of which the solution solves {self.solved}",
            f"{len(self.further):,} further runs, which only have to be legal",
        ]


class LocalSearch(CreditKey, PythonProblem[LocalSearchPlan]):
    """Hill climbing or min-conflicts on N-queens, from seeded starts."""

    plan_type = LocalSearchPlan
    kinds = ("wrong_answer", "too_weak", *SHARED_KINDS)

    function: Target = Field(description="Its name in the submitted file, or `Class.method`.")
    algorithm: Literal["hill_climbing", "min_conflicts"] = Field(
        description="`hill_climbing`: `f(board)` returns a board that is no worse, and that no move improves. "
        "`min_conflicts`: `f(csp, max_steps)` returns a solution as a dict, or `None`."
    )
    space: built_in.QueensSpace = Field(default="queens_column", description="The moves of `hill_climbing`.")
    sizes: tuple[Annotated[int, Field(ge=4, le=16)], ...] = Field(
        default=(8,), min_length=1, description="Numbers of queens. Each run draws one."
    )
    success: float = Field(
        gt=0,
        le=1,
        description="The share of runs that a right program solves. One that does fails by bad luck with a "
        "probability under 1e-9. Take the rate of the weakest variant that you accept.",
    )
    runs: int = Field(default=200, ge=20, le=5000, description="More runs bring the pass mark closer to `success`.")
    max_steps: int = Field(default=200, ge=1, le=100_000, description="The second argument of `min_conflicts`.")
    cases: FurtherCases = None
    examples: tuple[Example, ...] = Field(default=(), description="Further runs of your own.")

    @property
    def pass_mark(self) -> int:
        return fewest_successes(self.runs, self.success)

    @model_validator(mode="after")
    def _luck_is_ruled_out(self) -> Self:
        if not fewest_successes(self.runs, self.success):
            raise ValueError(f"in {self.runs} runs a right program might solve none. Raise `runs` or `success`.")
        return self

    def headline(self) -> str:
        return f"{self.function}({'board' if self.algorithm == 'hill_climbing' else 'csp, max_steps'})"

    def rules(self, material: Material) -> list[str]:
        if self.algorithm == "hill_climbing":
            rules = [
                f"A board is {built_in.STATES[self.space]}.",
                "Return a board, as a tuple or a list, that has no more attacking pairs than the one you were given, "
                "and on which no move lowers their number.",
            ]
        else:
            rules = [
                *([] if self.adapter else [csp_text.ARGUMENT]),
                f"Return a solution as a dict, or `None` if {self.max_steps:,} steps find none. There may be none.",
                "A few problems are not about queens. On those, too, any dict that you return must be a solution.",
            ]
        return [
            *rules,
            f"Solve at least {self.pass_mark} of {self.runs} runs with {' or '.join(map(str, self.sizes))} queens. A "
            f"program that solves {self.success * 100:g}% misses that by bad luck less than once in a billion. Use "
            "the `random` module: it is seeded for you, so your result is the same each time.",
            self.ending_rule(),
            *self.credit_rules("runs"),
        ]

    def compile(self, bench: Bench) -> LocalSearchPlan:
        rng = random.Random(4)
        runs = sorted(Run(rng.choice(self.sizes), seed) for seed in range(self.runs))
        if self.algorithm == "min_conflicts":
            runs[:0] = ONLY_TO_BE_LEGAL
        trial = self._trial()
        outcomes = Examiner(bench.tool(Program), trial).examine(runs).outcomes
        results = zip(runs, outcomes, strict=False)
        solved = sum(run.is_counted and trial.is_solution(run, outcome) for run, outcome in results)
        doubt = (
            f"the solution solves {solved} of {self.runs} runs, which is less than `success`. Right programs may fail."
        )
        warnings = (doubt,) if solved < self.success * self.runs else ()
        further = [each.run(self.space == "queens_swap") for each in self.examples]
        further += draw_further_runs(bench.tool(Program), trial, self.sizes, self.runs, self.cases, bench.seed)
        return LocalSearchPlan(runs=tuple(runs), further=tuple(further), solved=solved, warnings=warnings)

    def grade(self, plan: LocalSearchPlan, bench: Bench) -> Verdict:
        program, trial = bench.tool(Program), self._trial()
        examination = Examiner(program, trial, self.credit).examine(plan.runs, plan.further)
        verdict = examination.verdict()
        if not verdict.credit:
            return verdict
        results = list(zip(plan.runs, examination.outcomes, strict=False))
        missed = [(run, outcome) for run, outcome in results if run.is_counted and not trial.is_solution(run, outcome)]
        if (solved := sum(run.is_counted for run, _ in results) - len(missed)) >= self.pass_mark:
            return verdict
        shortfall = f"It solves {solved} runs where {self.pass_mark} are needed"
        if verdict.findings:
            return scaled(verdict, solved / self.pass_mark, shortfall)
        message = f"`{self.function}` solves {solved} of {self.runs} runs, and at least {self.pass_mark} are needed."
        evidence = replace(trial.evidence(*missed[0]), expected="a solution, more often")
        finding = build_finding(program, self.function, Fault("too_weak", message, trial.weakness_hint), evidence)
        verdict = replace(verdict, findings=(finding,))
        if self.credit == "strict":
            return replace(verdict, credit=0)
        return scaled(verdict, MOST * solved / self.pass_mark, shortfall)

    def _trial(self) -> LocalTrial:
        if self.algorithm == "hill_climbing":
            return HillClimbingTrial(self.function, self.space, self.budget)
        return MinConflictsTrial(self.function, self.max_steps, self.budget)


PROBLEM = LocalSearch
