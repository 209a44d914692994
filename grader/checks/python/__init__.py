"""Checks of Python programs, one module or package each, and the `LanguageSteps` that they share."""

from collections.abc import Sequence

from grader.checks._locating.faulty_program import Effort, FaultyProgram
from grader.checks.base import AnyProblem, Bench, ProblemPlan, Verdict
from grader.checks.python._shared.adapter import AdaptedBench, adapted_bench
from grader.checks.python._shared.adapter_faults import check_import, check_packages, check_solution
from grader.checks.python._shared.problem import PythonProblem
from grader.checks.python._shared.program import Program
from grader.checks.python._shared.typed_query import ask as ask
from grader.checks.python._shared.typed_query import query_of as query_of
from grader.model.report import Finding


def compile_problem(problem: AnyProblem, bench: Bench) -> ProblemPlan:
    bench = _bench_for(problem, bench)
    if isinstance(bench, AdaptedBench):
        check_import(problem, bench)
    plan: ProblemPlan = problem.compile(bench)
    if isinstance(bench, AdaptedBench):
        check_solution(problem, plan, bench)
    return plan


def grade_problem(problem: AnyProblem, plan: ProblemPlan, bench: Bench) -> Verdict:
    bench = _bench_for(problem, bench)
    if isinstance(bench, AdaptedBench):
        check_packages(bench)
    return problem.grade(plan, bench)


def load_program(bench: Bench) -> None:
    bench.tool(Program)


def faulty_program(
    problem: AnyProblem,
    plan: ProblemPlan,
    bench: Bench,
    findings: Sequence[Finding],
    right: Sequence[tuple[AnyProblem, ProblemPlan]],
    effort: Effort,
) -> FaultyProgram | None:
    from grader.checks.python._locating import faulty_python  # grading need not wait for this import

    def has_findings(watched: Bench) -> bool:
        return bool(grade_problem(problem, plan, watched).findings)

    return faulty_python(problem, bench, has_findings, findings, [other for other, _ in right], effort)


def _bench_for(problem: AnyProblem, bench: Bench) -> Bench:
    if isinstance(problem, PythonProblem) and problem.adapter:
        return adapted_bench(bench, problem.adapter)
    return bench
