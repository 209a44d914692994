"""The last step of every Prolog check: whatever a program sent, its problem gets a verdict that can be stored."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from grader.checks.base import AnyProblem, Bench, ProblemPlan, Verdict
from grader.checks.prolog._shared.given_files import with_given_files
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog._shared.student_syntax import pasteable
from grader.engines.prolog import GoalFailed
from grader.model.report import Finding, Note

UNREADABLE = (
    GoalFailed,
    ArithmeticError,
    AttributeError,
    LookupError,
    RuntimeError,
    StopIteration,
    TypeError,
    ValueError,
)
"""What a reply can cause that the runtime would never have written, or a term too large for the reference engine."""

Placed = TypeVar("Placed", Finding, Note)

log = logging.getLogger(__name__)


def grade_problem(problem: AnyProblem, plan: ProblemPlan, bench: Bench) -> Verdict:
    try:
        verdict = problem.grade(plan, bench)
        if bench.explain:
            shown = (with_given_files(pasteable(finding, bench), bench.material) for finding in verdict.findings)
            verdict = replace(verdict, findings=tuple(shown))
    except UNREADABLE:
        if bench.program == bench.material.solution:
            raise
        log.info("A program's reply could not be read, so it is graded without explanations.", exc_info=True)
        verdict = _unexplained(problem, plan, bench)
    texts = bench.tool(Program).texts
    return replace(
        verdict,
        findings=tuple(_in_the_files(finding, texts, bench) for finding in verdict.findings),
        notes=tuple(_in_the_files(note, texts, bench) for note in verdict.notes),
    )


def _unexplained(problem: AnyProblem, plan: ProblemPlan, bench: Bench) -> Verdict:
    """Grade again in new sandboxes, without explanations: a failure in those must not cost a right program points."""
    with Bench(bench.material, bench.program, bench.runner, explain=False) as plain:
        try:
            verdict = problem.grade(plan, plain)
        except UNREADABLE:
            message = "Your program gives an answer that cannot be read, or changes the grader's own predicates."
            return Verdict(0, 0, (Finding(kind="error", message=message, file=bench.material.submit[0]),))
    # It stopped at the first fault, so its share says nothing of the other cases.
    return Verdict(0, verdict.cases, verdict.findings) if verdict.findings else verdict


def _in_the_files(remark: Placed, texts: Mapping[str, str], bench: Bench) -> Placed:
    """Drop a file or lines that the submission does not have."""
    if remark.file is None or remark.file not in texts:
        file = remark.file if remark.file in bench.material.submit else None
        return remark.model_copy(update={"file": file, "lines": ()})
    last = texts[remark.file].count("\n") + 1
    return remark.model_copy(update={"lines": tuple(line for line in remark.lines if 1 <= line <= last)})
