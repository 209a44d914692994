"""Runs a program on the drawn queries in a quick batch, and reruns the few that look wrong.

They are run only in the quick way and within an allowance, so a slow program gets fewer and loses nothing by it.
"""

from collections.abc import Sequence

from grader.checks.base import Bench
from grader.checks.prolog.relation.answer_comparison import Judge
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import Batch, Case
from grader.checks.prolog.relation.results import Progress
from grader.checks.prolog.relation.student_run import StudentRun
from grader.engines.prolog import Outcome
from grader.engines.prolog.outcomes import FIELD, SETTLED

MOST_SUSPECTS = 20
SLOWDOWNS = (1, 8, 64)
"""The quick budget is multiplied by each in turn, when a query passes it and turns out to be right."""
SLOW_ALLOWANCE = 50_000_000
"""The most that the budgets of a slower round add up to."""
MOST_ISOLATED = 50
"""For a program that needs a fork for each query."""


def screen(student_run: StudentRun, keys: Keys, bench: Bench, progress: Progress) -> None:
    """Adds to `progress` the faults in modes that have none so far."""
    db_cases = student_run.db_cases
    waiting = _without_fault(db_cases.drawn, progress)
    if student_run.isolated:
        _run_cases(student_run, waiting[: keys.cases or MOST_ISOLATED], progress)
        return
    for slowdown in SLOWDOWNS:
        if not waiting:
            return
        batch = db_cases.drawn_batch if len(waiting) == len(db_cases.drawn) else Batch.of(waiting)
        if slowdown > 1:
            budget = min(slowdown * batch.budget, *(case.budget for case in waiting))
            waiting = waiting[: keys.cases or max(1, SLOW_ALLOWANCE // budget)]
            batch = Batch.of(waiting)._replace(budget=budget)
        records = student_run.runner.quickly(batch, only_first=keys.answers == "first")
        if records == batch.expected:
            progress.cases += len(records)
            return
        finished = next((n for n, record in enumerate(records) if not _is_settled(record)), len(records))
        suspects = _suspects(Judge(keys, bench, db_cases), keys, waiting[:finished], records)
        progress.cases += finished - len(suspects)
        _run_cases(student_run, suspects, progress)
        _run_cases(student_run, _without_fault(waiting[finished : finished + 1], progress), progress)
        waiting = _without_fault(waiting[finished + 1 :], progress)


def _without_fault(cases: list[Case], progress: Progress) -> list[Case]:
    faulty = {result.case.query.mode for result in progress.results if result.judgement.faults}
    return [case for case in cases if case.query.mode not in faulty] if faulty else cases


def _is_settled(record: str) -> bool:
    return record.endswith(f"{FIELD}.end") or Outcome.parse(record).status in SETTLED


def _suspects(judge: Judge, keys: Keys, cases: Sequence[Case], records: Sequence[str]) -> list[Case]:
    """The smallest few of each mode whose records show a fault."""
    any_order = keys.answers != "ordered" and not keys.judges_output
    trials = [
        (case, Outcome.parse(record))
        for case, record in zip(cases, records, strict=False)
        if record != case.expected
        and not (any_order and sorted(record.split(FIELD)) == sorted(case.expected.split(FIELD)))
    ]
    by_mode: dict[str, list[Case]] = {}
    for (case, _), judgement in zip(trials, judge.judgements(trials), strict=True):
        if judgement.faults:
            by_mode.setdefault(case.query.mode, []).append(case)
    return [case for faulty in by_mode.values() for case in sorted(faulty)[:MOST_SUSPECTS]]


def _run_cases(student_run: StudentRun, cases: list[Case], progress: Progress) -> None:
    if cases:
        student_run.run_cases(cases, progress)
