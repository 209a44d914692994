"""Goals run through runtimes/prolog/attempt.pl, and the ways in which any of them can go wrong."""

import math
import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from grader.checks.prolog._sandboxes import Use
from grader.checks.prolog.relation import findings
from grader.engines.prolog import Session
from grader.model.report import Finding

TROUBLES = ("no_termination", "error", "not_defined", "forbidden")
SLOWEST_RATE = 200_000
"""Inferences a second that the backstop of CPU time still allows for."""

_NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)")


class Said(BaseModel, frozen=True):
    """One record. From a student's sandbox it may hold anything, so every field has a default."""

    stopped: str | None = None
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
    reply = session.call(goal, database, cpu_seconds=10 + min(inferences / SLOWEST_RATE, 50))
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
    match said.stopped:
        case None if said.error is None:
            return None
        case None:
            kind, words = "error", f"raises an error: {(said.error or '')[:300]}"
        case "forbidden":
            return forbidden(subject, Use(predicate=said.predicate[:80], file=said.file, line=said.line))
        case "halt":
            kind, words = "error", "halts Prolog"
        case "budget":
            kind, words = "no_termination", f"does not end within {budget:,} inferences"
        case limit:
            kind, words = "no_termination", findings.LIMITS.get(limit, findings.LIMITS["crash"])
    hint = "This clause was running when it was stopped." if said.lines and kind == "no_termination" else None
    return Finding(kind=kind, message=f"{subject} {words}.", file=said.file or None, lines=said.lines, hint=hint)


def forbidden(subject: str, use: Use) -> Finding:
    message = f"{subject} uses `{use.predicate}`, which this problem does not allow."
    return findings.forbidden(subject, use).model_copy(update={"message": message})


def nearly_same(one: str, other: str) -> bool:
    """Whether two written terms are equal but for the rounding of floats."""
    ones, others = _NUMBER.split(one), _NUMBER.split(other)
    return ones[::2] == others[::2] and all(map(_close, ones[1::2], others[1::2]))


def _close(one: str, other: str) -> bool:
    if "." in one or "." in other:
        return math.isclose(float(one), float(other), rel_tol=1e-9, abs_tol=1e-12)
    return one == other
