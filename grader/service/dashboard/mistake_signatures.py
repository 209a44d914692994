"""Gives each problem of a run a signature, by which the dashboard groups equal mistakes."""

import hashlib
import json

from sqlalchemy import literal, select
from sqlalchemy.orm import Session

from grader.model.report import Finding, ProblemReport, Report, query_with_inputs
from grader.storage.database import insert
from grader.storage.tables.behaviours import Behaviour, RunBehaviour


def signature(problem: ProblemReport) -> str:
    """The same for two programs that fail the same parts, on the same smallest cases, in the same way.

    Lines, explanations and the wording of errors are left out: they depend on how a program is written.
    """
    faults = [(each.kind, _case(each), each.database, _observed(each)) for each in problem.findings]
    # One slip gives slightly different shares of right cases in different programs.
    credits = [(part.name, 0.5 if problem.scoring and 0 < part.credit < 1 else part.credit) for part in problem.parts]
    return hashlib.sha256(json.dumps([problem.id, faults, credits]).encode()).hexdigest()[:32]


def _case(finding: Finding) -> str:
    return "\n".join([finding.query or finding.message, *(each.text for each in finding.inputs or ())])


def _observed(finding: Finding) -> str | list[str] | None:
    """The order of answers tells only how a program's goals are ordered, unless it is itself the fault."""
    if finding.kind == "wrong_answer" and finding.actual:
        return sorted({answer.rstrip(" ;.") for answer in finding.actual.splitlines()})
    return finding.actual if finding.kind.startswith("wrong") else None


def record_behaviours(session: Session, assignment_id: int, run_id: int, report: Report) -> None:
    problems = {signature(problem): problem for problem in report.problems}
    # In one order, so that two workers cannot deadlock.
    rows = [{"assignment_id": assignment_id, "signature": key, **described(problems[key])} for key in sorted(problems)]
    session.connection().execute(insert(session, Behaviour).on_conflict_do_nothing(), rows)
    shown = select(literal(run_id), Behaviour.id).where(
        Behaviour.assignment_id == assignment_id, Behaviour.signature.in_(problems)
    )
    session.connection().execute(insert(session, RunBehaviour).from_select(["run_id", "behaviour_id"], shown))


def described(problem: ProblemReport) -> dict[str, object]:
    first = next(iter(problem.findings), None)
    return {
        "problem": problem.id,
        "kind": first and first.kind,
        "message": first and first.message,
        "query": first and first.query and query_with_inputs(first.query, first.inputs),
        "parts": {part.name: part.credit for part in problem.parts},
    }
