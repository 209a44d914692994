"""Goals run through runtimes/prolog/running/attempt.pl, and the ways in which any of them can go wrong."""

import math
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from grader.checks._allowance import TOO_SLOW_HINT
from grader.checks.prolog._shared.budgets import BACKSTOP, Overrun, Patience, cpu_seconds
from grader.checks.prolog._shared.messages import SLOW_STATUS, forbidden, stop_kind, stop_words
from grader.checks.prolog._shared.sessions import Program, Use
from grader.engines.prolog import Session
from grader.model.report import Finding

TROUBLES = ("no_termination", "too_slow", "error", "not_defined", "forbidden")
MOST_SLOW_INFERENCES = 25_000_000
"""So many of a request's inferences may come at the slowest rate."""


class Said(BaseModel, frozen=True):
    """One record. From a student's sandbox it may hold anything, so every field has a default."""

    stopped: str | None = None
    sign: str | None = None
    """Of a loop, if it was stopped."""
    error: str | None = None
    inferences: int = 0
    predicate: str = ""
    file: str = ""
    line: int = 0

    @property
    def lines(self) -> tuple[int, ...]:
        return (self.line,) if self.file and self.line > 0 else ()


SaidT = TypeVar("SaidT", bound=Said)


def attempts(
    session: Session, goal: str, database: str | None, shape: type[SaidT], inferences: int, least: int = 1
) -> list[SaidT]:
    """Run a goal that may take `inferences`. It gives `least` records or more, or its last one says why not."""
    if isinstance(session, Program):
        goal = f"grader_loop_signs:start_backstop({BACKSTOP}),{goal}"
    reply = session.call(goal, database, cpu_seconds=_seconds(inferences))
    said: list[SaidT] = []
    for record in reply.dicts():
        try:
            said.append(shape.model_validate(record))
        except ValidationError:
            return [*said, shape(stopped="crash")]
        if said[-1].file not in ("", *session.texts):
            said[-1] = said[-1].model_copy(update={"file": ""})
        if said[-1].stopped:
            return said
    if reply.stopped or (len(said) < least and not (said and said[-1].error)):
        said.append(shape(stopped=reply.stopped or "crash"))
    return said


def overrun_of(patience: Patience, said: Said, budget: int) -> Overrun | None:
    """Charge one goal's run to the allowance, and say if it passed its budget."""
    if said.stopped not in ("budget", "cpu"):
        patience.charge(min(max(0, said.inferences), budget))
        return None
    patience.overran()
    killed = said.stopped == "cpu" and not said.sign
    patience.charge(0 if killed else budget, _seconds(budget) if killed else 0)
    return Overrun(budget, said.sign)


def given_up(patience: Patience, said: SaidT, overrun: Overrun, case: str) -> SaidT:
    """The record of a goal that gets no further run: a loop's as it is, and any other marked as slow."""
    if patience.is_loop(overrun, case):
        patience.found_loop()
        return said
    return said.model_copy(update={"stopped": SLOW_STATUS[said.stopped or "budget"]})


def patiently(
    patience: Patience, run: Callable[[int], list[SaidT]], budget: int, case: str, most: float = math.inf
) -> tuple[list[SaidT], int]:
    """Run one case on ever larger budgets, up to `most`, while it deserves them. Also returns the last budget."""
    given = patience.first_budget(budget)
    while True:
        *earlier, last = run(given)
        for said in earlier:
            overrun_of(patience, said, given)
        if not (overrun := overrun_of(patience, last, given)):
            dearest = min(given, max(said.inferences for said in (*earlier, last)))
            patience.finished(dearest, budget)
            return [*earlier, last], given
        raised = patience.next_budget(overrun, case)
        if not raised or given >= most:
            return [*earlier, given_up(patience, last, overrun, case)], given
        given = int(min(raised, most))


def located(session: Session, goal: str, database: str | None, inferences: int, said: SaidT, place: int = 0) -> SaidT:
    """`said`, the goal's record at `place`, with the line of its error. A last call drops its clause's frame, so that
    takes a second run that keeps them all."""
    if not said.error or said.lines:
        return said
    again = attempts(session, f"grader_attempt:keep_frames,{goal}", database, Said, inferences)
    found = [other for other in again[place : place + 1] if other.error == said.error]
    return said.model_copy(update={"file": found[0].file, "line": found[0].line}) if found else said


def trouble(said: Said, subject: str, budget: int) -> Finding | None:
    """The finding for a goal that was stopped or raised an error. `subject` starts its sentence."""
    if said.stopped == "forbidden":
        return forbidden(subject, Use(predicate=said.predicate[:80], file=said.file, line=said.line))
    if said.stopped:
        kind, words = stop_kind(said.stopped), stop_words(said.stopped, budget)
    elif said.error is not None:
        kind, words = "error", f"raises an error: {said.error[:300]}"
    else:
        return None
    hint = TOO_SLOW_HINT if kind == "too_slow" else None
    if kind == "no_termination" and said.lines:
        hint = "This clause was running when it was stopped."
    return Finding(kind=kind, message=f"{subject} {words}.", file=said.file or None, lines=said.lines, hint=hint)


def _seconds(inferences: int) -> float:
    return 2 + cpu_seconds(min(inferences, MOST_SLOW_INFERENCES), inferences)
