"""What the search for a faulty line needs of a Python program."""

from collections.abc import Sequence

from grader.checks._locating.faulty_program import Effort
from grader.checks.base import AnyProblem, Bench
from grader.checks.python._locating.faulty_program import FaultyPython, Grade
from grader.checks.python._locating.statements import Statements
from grader.checks.python._shared.program import given_files
from grader.model.report import Finding

WITHOUT_A_LINE = ("too_weak", "too_slow")
"""These call for another idea, and not for a change to some line."""
OF_ESTIMATES, LIKELY = ("not_admissible", "not_consistent"), 0.8
"""Almost any edit that weakens an estimate makes it pass, so only the likely slips are tried there."""


def faulty_python(
    problem: AnyProblem,
    bench: Bench,
    grade: Grade,
    findings: Sequence[Finding],
    right: Sequence[AnyProblem],
    effort: Effort,
) -> FaultyPython | None:
    if findings[0].kind in WITHOUT_A_LINE:
        return None
    material, supplied = bench.material, given_files(bench.material)
    own = {path: data for path, data in bench.program.items() if path in material.submit or path not in supplied}
    cleared = {_function_of(other) for other in right} - {_function_of(problem)}
    statements = Statements(own, material.folder("starter"), _function_of(problem), cleared)
    least_likelihood = LIKELY if findings[0].kind in OF_ESTIMATES else 0
    return FaultyPython(bench, grade, statements, effort, least_likelihood) if statements.units else None


def _function_of(problem: AnyProblem) -> str:
    return getattr(problem, "function", None) or ""
