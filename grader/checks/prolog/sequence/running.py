"""A sequence run in one fork, and the first call at which it differs from the solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.checks.prolog._attempts import Said, attempts, nearly_same, trouble
from grader.checks.prolog.sequence.plan import Answer, Call, Script, Steps
from grader.engines.prolog import Session, items

Duplicates = Literal["allowed", "none", "as_solution"]


class Result(Said, frozen=True):
    answers: tuple[Answer, ...] = ()
    open: bool = False
    """It may have another answer."""


@dataclass(frozen=True)
class Fault:
    kind: str
    script: Script
    """It ends with the call that went wrong."""
    results: Sequence[Result]
    answer: Answer | None = None
    """The one that is wrong, missing or repeated."""


def written(calls: Sequence[Call], steps: Steps) -> str:
    return items(calls[step.call].term(step.arguments) for step in steps)


def request(calls: Sequence[Call], steps: Steps, budget: int, watch: str = "[]") -> str:
    return f"grader_steps:run_steps({written(calls, steps)},{budget},{watch})"


def run(
    session: Session, calls: Sequence[Call], steps: Steps, database: str | None, budget: int, watch: str = "[]"
) -> list[Result]:
    """A result for each step, or up to one that was stopped or raised an error."""
    goal = request(calls, steps, budget, watch)
    return attempts(session, goal, database, Result, budget, least=len(steps))[: len(steps)]


def first_fault(
    calls: Sequence[Call], script: Script, results: Sequence[Result], duplicates: Duplicates
) -> Fault | None:
    for count, (step, expected, result) in enumerate(zip(script.steps, script.expected, results, strict=False), 1):
        if difference := _difference(calls[step.call], expected, result, duplicates):
            so_far = Script(steps=script.steps[:count], expected=script.expected[:count])
            return Fault(difference[0], so_far, results[:count], difference[1])
    return None


def _difference(
    call: Call, expected: Sequence[Answer], result: Result, duplicates: Duplicates
) -> tuple[str, Answer | None] | None:
    if found := trouble(result, "", 0):
        return found.kind, None

    def occurrences(answer: Answer, among: Sequence[Answer]) -> int:
        if call.declaration.exact:
            return sum(answer.values == other.values for other in among)
        return sum(nearly_same(items(answer.values), items(other.values)) for other in among)

    for answer in result.answers:
        if not occurrences(answer, expected):
            return "wrong_answer", answer
    for answer in expected:
        if not occurrences(answer, result.answers):
            return "missing_answer", answer
    for answer in () if duplicates == "allowed" else expected:
        if occurrences(answer, result.answers) > (1 if duplicates == "none" else occurrences(answer, expected)):
            return "duplicate_answer", answer
    return None
