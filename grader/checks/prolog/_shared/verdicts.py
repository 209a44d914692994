"""The last step of every Prolog check: whatever a program sent, its problem gets a verdict that can be stored."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from grader.checks.base import AnyProblem, Bench, ProblemPlan, Verdict
from grader.checks.prolog._shared.given_files import with_given_files
from grader.checks.prolog._shared.lost_clauses import led_by_lost_clauses
from grader.checks.prolog._shared.outline import Outline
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
NOT_OF_ANSWERS = ("forbidden", "inefficient", "not_defined")
"""Findings of which a predicate's full marks in another problem say nothing."""

Placed = TypeVar("Placed", Finding, Note)

log = logging.getLogger(__name__)


def grade_problem(problem: AnyProblem, plan: ProblemPlan, bench: Bench) -> Verdict:
    program = bench.tool(Program)
    program.inspected.clear()
    try:
        verdict = problem.grade(plan, bench)
        verdict = replace(verdict, subjects=frozenset(program.inspected))
        if bench.explain and verdict.findings:
            shown = _shown(verdict.findings, verdict, bench)
            verdict = replace(verdict, findings=shown, findings_sparing=partial(_sparing, verdict, shown, bench))
    except UNREADABLE:
        if bench.program == bench.material.solution:
            raise
        log.info("A program's reply could not be read, so it is graded without explanations.", exc_info=True)
        verdict = _unexplained(problem, plan, bench)
    return replace(
        verdict,
        findings=tuple(_in_the_files(finding, bench) for finding in verdict.findings),
        notes=tuple(_in_the_files(note, bench) for note in verdict.notes),
    )


def _shown(findings: Sequence[Finding], verdict: Verdict, bench: Bench) -> tuple[Finding, ...]:
    led = led_by_lost_clauses(findings, verdict.subjects, bench)
    return tuple(with_given_files(pasteable(finding, bench), bench.material) for finding in led)


def _sparing(verdict: Verdict, shown: tuple[Finding, ...], bench: Bench, right: frozenset[str]) -> tuple[Finding, ...]:
    """A check that cannot explain its findings anew has the marks on those predicates taken out."""
    with suppress(*UNREADABLE):
        if verdict.findings_sparing:
            findings = verdict.findings_sparing(right)
        else:
            findings = tuple(_unmarked(finding, right, bench) for finding in verdict.findings)
        if findings != verdict.findings:
            shown = _shown(findings, verdict, bench)
    return tuple(_in_the_files(finding, bench) for finding in shown)


def _unmarked(finding: Finding, right: frozenset[str], bench: Bench) -> Finding:
    if not finding.lines or finding.kind in NOT_OF_ANSWERS:
        return finding
    spared = [clause for clause in bench.tool(Outline).clauses if clause.indicator in right]
    lines = tuple(line for line in finding.lines if not any(clause.has(finding.file, line) for clause in spared))
    return finding.model_copy(update={"lines": lines, "hint": finding.hint if lines else None})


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


def _in_the_files(remark: Placed, bench: Bench) -> Placed:
    """Drop a file or lines that the submission does not have."""
    texts = bench.tool(Program).texts
    if remark.file is None or remark.file not in texts:
        file = remark.file if remark.file in bench.material.submit else None
        return remark.model_copy(update={"file": file, "lines": ()})
    last = texts[remark.file].count("\n") + 1
    return remark.model_copy(update={"lines": tuple(line for line in remark.lines if 1 <= line <= last)})
