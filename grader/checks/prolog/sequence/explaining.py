"""Builds the finding for a failing sequence: a query to paste, and the facts that each call changed."""

from collections.abc import Iterator, Sequence

from grader.checks.prolog._shared.goals import GoalRecord, run_goal, stop_or_error_finding, with_error_line
from grader.checks.prolog._shared.hidden_databases import withheld
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog.sequence.plan import UNBOUND, Answer, DatabaseCases
from grader.checks.prolog.sequence.running import Fault, request, written
from grader.model.material import is_hidden
from grader.model.report import Exhibit, Finding
from grader.model.wording import first_lines

MOST_ANSWERS = 8
MOST_FACTS = 12
UNDECLARED = "Until its first clause is asserted, a predicate exists only if it is declared `dynamic`."
NOT_UNDONE = (
    "A call fails, as it should, but only after this clause has changed what is stored. Failing undoes nothing."
)
CHANGED = "These clauses changed what is stored. After which call is that no longer what you meant it to be?"


class StateRecord(GoalRecord, frozen=True):
    """A change that a step made, or with `step` 0 a fact."""

    step: int = 0
    shown: str = ""


def finding(fault: Fault, db_cases: DatabaseCases, file: str, program: Program) -> Finding:
    *before, last = fault.script.steps
    call = db_cases.calls[last.call]
    if is_hidden(db_cases.database):
        # A missing answer is the solution's text; any other is the program's.
        answer = fault.answer.shown[:120] if fault.kind == "missing_answer" and fault.answer else None
        bare = Finding(kind=fault.kind, message="", query=", ".join(_goals(fault, db_cases)))
        return withheld(bare, db_cases.database, f"`{call.shown(last.arguments)}`", answer)
    whole = request(db_cases.calls, fault.script.steps, db_cases.budget)
    result = with_error_line(program, whole, db_cases.database, db_cases.budget, fault.results[-1], len(before))
    count = "one other call" if len(before) == 1 else f"{len(before)} other calls"
    when = f"After {count}" if before else "As the first call"
    subject = f"{when}, `{call.shown(last.arguments)}`"
    plain = stop_or_error_finding(result, subject, db_cases.budget) or Finding(
        kind=fault.kind,
        message=f"{subject} {_behaviour(fault, asks_only=UNBOUND not in last.arguments)}.",
        actual=_transcript(result.answers),
    )
    steps = fault.script.steps[:-1] if result.stopped else fault.script.steps
    goal = f"grader_steps:changes({written(db_cases.calls, steps)},{db_cases.budget})"
    stored = run_goal(program, goal, db_cases.database, StateRecord, db_cases.budget, least=0)
    changes = [change for change in stored if change.step and change.lines]
    return plain.model_copy(
        update={
            "query": ", ".join(_goals(fault, db_cases)),
            "database": db_cases.database,
            "expected": _transcript(fault.script.expected[-1]),
            "file": plain.file or file,
            "exhibits": (*_calls(fault, db_cases, changes), *_facts(fault, () if result.stopped else stored)),
        }
        | _cause(fault, changes)
    )


def _behaviour(fault: Fault, *, asks_only: bool) -> str:
    answer = fault.answer.shown[:120] if fault.answer else ""
    match fault.kind:
        case "wrong_answer":
            return "succeeds, but should fail" if asks_only else f"gives a wrong answer: `{answer}`"
        case "missing_answer":
            return f"misses an answer: `{answer}`" if fault.results[-1].answers else "fails, but should succeed"
        case _:
            return "succeeds too often" if asks_only else f"repeats an answer: `{answer}`"


def _goals(fault: Fault, db_cases: DatabaseCases) -> Iterator[str]:
    """Earlier calls are written so that the toplevel neither stops at them nor goes back into them."""
    for number, (step, result) in enumerate(zip(fault.script.steps, fault.results, strict=True), 1):
        call, is_last = db_cases.calls[step.call], number == len(fault.results)
        goal = call.shown(step.arguments, named=is_last)
        if call.is_question:
            yield goal if is_last else f"forall({goal}, true)"
        elif not is_last and not result.answers:
            yield f"\\+ {goal}"
        else:
            yield f"once({goal})" if result.open else goal


def _transcript(answers: Sequence[Answer]) -> str:
    shown = first_lines([answer.shown[:300] for answer in answers], MOST_ANSWERS)
    return " ;\n".join(shown or ["false"]) + "."


def _calls(fault: Fault, db_cases: DatabaseCases, changes: Sequence[StateRecord]) -> Iterator[Exhibit]:
    if len(fault.results) == 1 and not changes:
        return
    goals = [db_cases.calls[step.call].shown(step.arguments) for step in fault.script.steps]
    lines = []
    for number, (goal, result) in enumerate(zip(goals, fault.results, strict=True), 1):
        said = "the call that goes wrong" if number == len(goals) else _transcript(result.answers).replace("\n", " ")
        lines += [(goal, said), *((f"    {c.shown[:200]}", f"line {c.line}") for c in changes if c.step == number)]
    width = max(len(code) for code, _ in lines)
    text = "\n".join(f"{code:<{width}}  % {remark}" for code, remark in lines)
    yield Exhibit(title="The calls, and what each changed" if changes else "The calls", text=text, language="prolog")


def _facts(fault: Fault, stored: Sequence[StateRecord]) -> Iterator[Exhibit]:
    facts = [f"{fact.shown[:200]}." for fact in stored if fact.shown and not fact.step]
    if facts and len(fault.results) > 1:
        text = "\n".join(first_lines(facts, MOST_FACTS))
        yield Exhibit(title="Your dynamic facts before the last call", text=text, language="prolog")


def _cause(fault: Fault, changes: Sequence[StateRecord]) -> dict[str, object]:
    """The sequence was shrunk, so every call in it has a part in the fault."""
    last = fault.results[-1]
    if last.stopped or last.error:
        undeclared = "is not defined" in (last.error or "")
        return {"hint": UNDECLARED} if undeclared else {}
    failed = {number for number, result in enumerate(fault.results[:-1], 1) if not result.answers}
    in_vain = [change for change in changes if change.step in failed]
    if not (blamed := in_vain or changes):
        return {}
    lines = tuple(sorted({change.line for change in blamed if change.file == blamed[0].file}))
    return {"file": blamed[0].file, "lines": lines, "hint": NOT_UNDONE if in_vain else CHANGED}
