"""Runs goals through runtimes/prolog/running/attempt.pl, retries slow ones, and reports stops and errors."""

import math
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from grader.checks._allowance import TOO_SLOW_HINT
from grader.checks.prolog._shared.budgets import BACKSTOP, Budgeter, Overrun, cpu_seconds
from grader.checks.prolog._shared.messages import SLOW_STATUS, forbidden, stop_kind, stop_words
from grader.checks.prolog._shared.sessions import ForbiddenCall, Program
from grader.engines.prolog import Reply, Session
from grader.model.report import Finding

COMMON_KINDS = ("no_termination", "too_slow", "error", "not_defined", "forbidden")
MOST_SLOW_INFERENCES = 25_000_000
"""A request's CPU limit allows for this many inferences at the slowest rate."""


class GoalRecord(BaseModel, frozen=True):
    """The runtime's report on one goal. From a student's sandbox it may hold anything, so every field has a default."""

    stopped: str | None = None
    sign: str | None = None
    """The sign of a loop, if the goal was stopped with one."""
    error: str | None = None
    inferences: int = 0
    predicate: str = ""
    file: str = ""
    line: int = 0

    @property
    def lines(self) -> tuple[int, ...]:
        return (self.line,) if self.file and self.line > 0 else ()


RecordT = TypeVar("RecordT", bound=GoalRecord)


def run_goal(
    session: Session, goal: str, database: str | None, shape: type[RecordT], inferences: int, least: int = 1
) -> list[RecordT]:
    """Run a goal that may take `inferences`. It gives `least` records or more, or its last one says why not."""
    if isinstance(session, Program):
        goal = f"grader_loop_signs:start_backstop({BACKSTOP}),{goal}"
    records = records_in(session.call(goal, database, cpu_seconds=_seconds(inferences)), shape, least)
    return [each if each.file in ("", *session.texts) else each.model_copy(update={"file": ""}) for each in records]


def records_in(reply: Reply, shape: type[RecordT], least: int) -> list[RecordT]:
    """`least` records or more, or else the last says why not."""
    records: list[RecordT] = []
    for raw in reply.dicts():
        try:
            records.append(shape.model_validate(raw))
        except ValidationError:
            return [*records, shape(stopped="crash")]
        if records[-1].stopped:
            return records
    if reply.stopped or (len(records) < least and not (records and records[-1].error)):
        records.append(shape(stopped=reply.stopped or "crash"))
    return records


def charge_run(budgeter: Budgeter, record: GoalRecord, budget: int) -> Overrun | None:
    """Charge one goal's run to the allowance, and say if it passed its budget."""
    if record.stopped not in ("budget", "cpu"):
        budgeter.charge(min(max(0, record.inferences), budget))
        return None
    budgeter.overran()
    killed = record.stopped == "cpu" and not record.sign
    budgeter.charge(0 if killed else budget, _seconds(budget) if killed else 0)
    return Overrun(budget, record.sign)


def as_loop_or_slow(budgeter: Budgeter, record: RecordT, overrun: Overrun, case: str) -> RecordT:
    """The record of a goal that gets no further run: a loop's as it is, and any other marked as slow."""
    if budgeter.is_loop(overrun, case):
        budgeter.found_loop()
        return record
    return record.model_copy(update={"stopped": SLOW_STATUS[record.stopped or "budget"]})


def run_with_retries(
    budgeter: Budgeter, run: Callable[[int], list[RecordT]], budget: int, case: str, most: float = math.inf
) -> tuple[list[RecordT], int]:
    """Run one case on rising budgets, up to `most`, as the budgeter allows. Also returns the last budget."""
    given = budgeter.first_budget(budget)
    while True:
        *earlier, last = run(given)
        for record in earlier:
            charge_run(budgeter, record, given)
        if not (overrun := charge_run(budgeter, last, given)):
            highest = min(given, max(record.inferences for record in (*earlier, last)))
            budgeter.finished(highest, budget)
            return [*earlier, last], given
        raised = budgeter.next_budget(overrun, case)
        if not raised or given >= most:
            return [*earlier, as_loop_or_slow(budgeter, last, overrun, case)], given
        given = int(min(raised, most))


def with_error_line(
    session: Session, goal: str, database: str | None, inferences: int, record: RecordT, place: int = 0
) -> RecordT:
    """`record`, the goal's record at `place`, with the line of its error. A last call drops its clause's frame, so that
    takes a second run that keeps them all."""
    if not record.error or record.lines:
        return record
    again = run_goal(session, f"grader_attempt:keep_frames,{goal}", database, GoalRecord, inferences)
    found = [other for other in again[place : place + 1] if other.error == record.error]
    return record.model_copy(update={"file": found[0].file, "line": found[0].line}) if found else record


def stop_or_error_finding(record: GoalRecord, subject: str, budget: int) -> Finding | None:
    """The finding for a goal that was stopped or raised an error. `subject` starts its sentence."""
    if record.stopped == "forbidden":
        return forbidden(subject, ForbiddenCall(predicate=record.predicate[:80], file=record.file, line=record.line))
    if record.stopped:
        kind, words = stop_kind(record.stopped), stop_words(record.stopped, budget)
    elif record.error is not None:
        kind, words = "error", f"raises an error: {record.error[:300]}"
    else:
        return None
    hint = TOO_SLOW_HINT if kind == "too_slow" else None
    if kind == "no_termination" and record.lines:
        hint = "This clause was running when it was stopped."
    return Finding(kind=kind, message=f"{subject} {words}.", file=record.file or None, lines=record.lines, hint=hint)


def _seconds(inferences: int) -> float:
    return 2 + cpu_seconds(min(inferences, MOST_SLOW_INFERENCES), inferences)
