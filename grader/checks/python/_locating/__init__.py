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
    return FaultyPython(bench, grade, statements, effort, findings[0]) if statements.units else None


def _function_of(problem: AnyProblem) -> str:
    return getattr(problem, "function", None) or ""
