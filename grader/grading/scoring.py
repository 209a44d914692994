"""From one submission to its report."""

import math
from collections.abc import Collection, Iterable

from grader.checks.base import AnyProblem, Bench, Verdict
from grader.grading.plan import Plan
from grader.model.errors import GraderFault
from grader.model.files import Files
from grader.model.report import ProblemReport, Report
from grader.model.runner import Runner
from grader.spec.assignment import SCORE_DIGITS


def grade(plan: Plan, files: Files, runner: Runner, name: str, only: Collection[str] | None = None) -> Report:
    """Grade every problem, or `only` some. Raises `GraderFault`, and nothing for whatever the files do."""
    with Bench(plan.assignment.material, files, runner) as bench:
        verdicts = [
            (id_, problem, problem.grade(plan.problems[id_], bench))
            for id_, problem in plan.assignment.problems.items()
            if only is None or id_ in only
        ]
    problems = tuple(_scored(id_, problem, verdict) for id_, problem, verdict in verdicts if not problem.by_hand)
    return Report(
        submission=name,
        score=round(math.fsum(problem.score for problem in problems), SCORE_DIGITS),
        max_score=round(math.fsum(problem.max_score for problem in problems), SCORE_DIGITS),
        problems=problems,
        notes=tuple(dict.fromkeys(bench.notes)),
    )


def is_right(plan: Plan, files: Files, runner: Runner, order: Iterable[str]) -> bool:
    """Whether these problems all get full marks. Faster than `grade`, above all if a wrong one comes first."""
    with Bench(plan.assignment.material, files, runner, explain=False) as bench:
        return not any(plan.assignment.problems[id_].grade(plan.problems[id_], bench).findings for id_ in order)


def _scored(id_: str, problem: AnyProblem, verdict: Verdict) -> ProblemReport:
    if not 0 <= verdict.credit <= 1 or (verdict.credit == 1) == bool(verdict.findings):
        raise GraderFault(f"`{id_}` got {verdict.credit:g} of its points with {len(verdict.findings)} findings.")
    return ProblemReport(
        id=id_,
        score=round(problem.points * verdict.credit, SCORE_DIGITS) if verdict.findings else problem.points,
        max_score=problem.points,
        cases=verdict.cases,
        findings=verdict.findings,
        notes=verdict.notes,
        parts=verdict.parts,
        hidden=problem.hidden,
    )
