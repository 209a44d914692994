"""Checks of Python programs, one module or package each, and the `LanguageSteps` that they share."""

from grader.checks.base import AnyProblem, Bench, ProblemPlan, Verdict
from grader.checks.python._shared.program import Program


def grade_problem(problem: AnyProblem, plan: ProblemPlan, bench: Bench) -> Verdict:
    return problem.grade(plan, bench)


def load_program(bench: Bench) -> None:
    bench.tool(Program)
