"""Checks of Prolog programs, one module or package each, and the `LanguageSteps` that they share."""

from collections.abc import Sequence

from grader.checks._locating.faulty_program import Effort, FaultyProgram
from grader.checks.base import AnyProblem, Bench, ProblemPlan
from grader.checks.prolog._shared.loading import load_program
from grader.checks.prolog._shared.typed_query import ask, query_of
from grader.checks.prolog._shared.verdicts import grade_problem
from grader.model.report import Finding

__all__ = ["ask", "compile_problem", "faulty_program", "grade_problem", "load_program", "query_of"]


def compile_problem(problem: AnyProblem, bench: Bench) -> ProblemPlan:
    plan: ProblemPlan = problem.compile(bench)
    return plan


def faulty_program(
    problem: AnyProblem,
    plan: ProblemPlan,
    bench: Bench,
    findings: Sequence[Finding],
    right: Sequence[tuple[AnyProblem, ProblemPlan]],
    effort: Effort,
) -> FaultyProgram | None:
    from grader.checks.prolog._locating.preparing import faulty_clauses  # grading need not wait for this import

    return faulty_clauses(problem, plan, bench, findings, right, effort)
