"""Checks of Prolog programs, one module or package each, and the `LanguageSteps` that they share."""

from grader.checks.base import AnyProblem, Bench, ProblemPlan
from grader.checks.prolog._shared.loading import load_program
from grader.checks.prolog._shared.typed_query import ask, query_of
from grader.checks.prolog._shared.verdicts import grade_problem

__all__ = ["ask", "compile_problem", "grade_problem", "load_program", "query_of"]


def compile_problem(problem: AnyProblem, bench: Bench) -> ProblemPlan:
    plan: ProblemPlan = problem.compile(bench)
    return plan
