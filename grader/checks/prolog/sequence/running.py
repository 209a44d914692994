"""Runs a sequence in one fork, and finds the first call whose answers differ from the solution's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from grader.checks.base import Bench
from grader.checks.prolog._shared.goals import GoalRecord, run_goal, stop_or_error_finding
from grader.checks.prolog._shared.keys import Duplicates
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog._shared.student_syntax import spelt_as
from grader.checks.prolog.sequence.plan import Answer, Call, DatabaseCases, Script, Step, Steps
from grader.engines.prolog import Session, items, string


class StepRecord(GoalRecord, frozen=True):
    answers: tuple[Answer, ...] = ()
    open: bool = False
    """It may have another answer."""


@dataclass(frozen=True)
class Fault:
    kind: str
    script: Script
    """It ends with the call that went wrong."""
    results: Sequence[StepRecord]
    answer: Answer | None = None
    """The one that is wrong, missing or repeated."""


def written(calls: Sequence[Call], steps: Steps) -> str:
    return items(calls[step.call].term(step.arguments) for step in steps)


def request(calls: Sequence[Call], steps: Steps, budget: int, watch: str = "[]") -> str:
    return f"grader_steps:run_steps({written(calls, steps)},{budget},{watch})"


def run(
    session: Session, calls: Sequence[Call], steps: Steps, database: str | None, budget: int, watch: str = "[]"
) -> list[StepRecord]:
    """A result for each step, or up to one that was stopped or raised an error."""
    goal = request(calls, steps, budget, watch)
    return run_goal(session, goal, database, StepRecord, budget, least=len(steps))[: len(steps)]


def first_fault(
    db_cases: DatabaseCases, script: Script, results: Sequence[StepRecord], duplicates: Duplicates, bench: Bench
) -> Fault | None:
    for count, (step, expected, result) in enumerate(zip(script.steps, script.expected, results, strict=False), 1):
        if found := stop_or_error_finding(result, "", 0):
            difference: tuple[str, Answer | None] | None = (found.kind, None)
        elif _plainly_right(expected, result.answers, duplicates):
            difference = None
        else:
            actual = _respelt(expected, result.answers, db_cases.database, bench)
            difference = _difference(db_cases, step, expected, actual, duplicates, bench.tool(Reference))
        if difference:
            so_far = Script(steps=script.steps[:count], expected=script.expected[:count])
            return Fault(difference[0], so_far, results[:count], difference[1])
    return None


def _respelt(expected: Sequence[Answer], actual: Sequence[Answer], database: str | None, bench: Bench) -> list[Answer]:
    theirs = [value for answer in expected for value in answer.values]
    own = [value for answer in actual for value in answer.values]
    spelling = dict(zip(own, spelt_as(theirs, own, bench, database), strict=True))
    return [answer.model_copy(update={"values": tuple(spelling[v] for v in answer.values)}) for answer in actual]


def _plainly_right(expected: Sequence[Answer], actual: Sequence[Answer], duplicates: Duplicates) -> bool:
    """The same texts are the same answers, which spares most programs the reference engine."""
    theirs, own = (Counter(answer.values for answer in answers) for answers in (expected, actual))
    if duplicates == "allowed":
        return own.keys() == theirs.keys()
    return own.keys() == theirs.keys() and (own <= theirs if duplicates == "as_solution" else own.total() == len(own))


def _difference(
    db_cases: DatabaseCases,
    step: Step,
    expected: Sequence[Answer],
    actual: Sequence[Answer],
    duplicates: Duplicates,
    reference: Reference,
) -> tuple[str, Answer] | None:
    """As `relation` judges one query."""
    call = db_cases.calls[step.call]
    theirs, own = (items(string(items(answer.values)) for answer in answers) for answers in (expected, actual))
    trial = f"trial({items(call.written(step.arguments))},{theirs},false,{own},true)"
    goal = f"grader_judge:judge({call.declaration.whole},rules(all,{duplicates}),[{trial}])"
    [ruling] = reference.ask(goal, db_cases.database).dicts()
    for fault, answers in (("wrong", actual), ("missing", expected), ("duplicate", actual)):
        if ruling.get(fault):
            return f"{fault}_answer", answers[ruling[fault][0]]
    return None
