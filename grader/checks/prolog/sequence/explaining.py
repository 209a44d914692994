"""A failing sequence as a query to paste, with what the program had stored."""

from collections.abc import Iterator, Sequence

from grader.checks.prolog._shared.goals import Said, attempts, located, trouble
from grader.checks.prolog._shared.hidden_databases import withheld
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog.sequence.plan import UNBOUND, Answer, Sheet
from grader.checks.prolog.sequence.running import Fault, request, written
from grader.model.material import is_hidden
from grader.model.report import Exhibit, Finding

MOST_ANSWERS = 8
MOST_FACTS = 12
UNDECLARED = "Until its first clause is asserted, a predicate exists only if it is declared `dynamic`."
NOT_UNDONE = (
    "A call fails, as it should, but only after this clause has changed what is stored. Failing undoes nothing."
)
CHANGED = "These clauses changed what is stored. After which call is that no longer what you meant it to be?"


class Stored(Said, frozen=True):
    """A change that a step made, or with `step` 0 a fact."""

    step: int = 0
    shown: str = ""


def finding(fault: Fault, sheet: Sheet, file: str, program: Program) -> Finding:
    *before, last = fault.script.steps
    call = sheet.calls[last.call]
    if is_hidden(sheet.database):
        # A missing answer is the solution's text; any other is the program's.
        answer = fault.answer.shown[:120] if fault.kind == "missing_answer" and fault.answer else None
        bare = Finding(kind=fault.kind, message="", query=", ".join(_goals(fault, sheet)))
        return withheld(bare, sheet.database, f"`{call.shown(last.arguments)}`", answer)
    whole = request(sheet.calls, fault.script.steps, sheet.budget)
    result = located(program, whole, sheet.database, sheet.budget, fault.results[-1], len(before))
    count = "one other call" if len(before) == 1 else f"{len(before)} other calls"
    subject = f"{f'After {count}' if before else 'As the first call'}, `{call.shown(last.arguments)}`"
    plain = trouble(result, subject, sheet.budget) or Finding(
        kind=fault.kind,
        message=f"{subject} {_behaviour(fault, asks_only=UNBOUND not in last.arguments)}.",
        actual=_transcript(result.answers),
    )
    steps = fault.script.steps[:-1] if result.stopped else fault.script.steps
    goal = f"grader_steps:changes({written(sheet.calls, steps)},{sheet.budget})"
    stored = attempts(program, goal, sheet.database, Stored, sheet.budget, least=0)
    changes = [change for change in stored if change.step and change.lines]
    return plain.model_copy(
        update={
            "query": ", ".join(_goals(fault, sheet)),
            "database": sheet.database,
            "expected": _transcript(fault.script.expected[-1]),
            "file": plain.file or file,
            "exhibits": (*_calls(fault, sheet, changes), *_facts(fault, () if result.stopped else stored)),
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


def _goals(fault: Fault, sheet: Sheet) -> Iterator[str]:
    """Earlier calls are written so that the toplevel neither stops at them nor goes back into them."""
    for number, (step, result) in enumerate(zip(fault.script.steps, fault.results, strict=True), 1):
        call, is_last = sheet.calls[step.call], number == len(fault.results)
        goal = call.shown(step.arguments, named=is_last)
        if call.is_question:
            yield goal if is_last else f"forall({goal}, true)"
        elif not is_last and not result.answers:
            yield f"\\+ {goal}"
        else:
            yield f"once({goal})" if result.open else goal


def _transcript(answers: Sequence[Answer]) -> str:
    shown = [answer.shown[:300] for answer in answers[:MOST_ANSWERS]] + ["…"] * (len(answers) > MOST_ANSWERS)
    return " ;\n".join(shown or ["false"]) + "."


def _calls(fault: Fault, sheet: Sheet, changes: Sequence[Stored]) -> Iterator[Exhibit]:
    if len(fault.results) == 1 and not changes:
        return
    goals = [sheet.calls[step.call].shown(step.arguments) for step in fault.script.steps]
    lines = []
    for number, (goal, result) in enumerate(zip(goals, fault.results, strict=True), 1):
        said = "the call that goes wrong" if number == len(goals) else _transcript(result.answers).replace("\n", " ")
        lines += [(goal, said), *((f"    {c.shown[:200]}", f"line {c.line}") for c in changes if c.step == number)]
    width = max(len(code) for code, _ in lines)
    text = "\n".join(f"{code:<{width}}  % {remark}" for code, remark in lines)
    yield Exhibit(title="The calls, and what each changed" if changes else "The calls", text=text, language="prolog")


def _facts(fault: Fault, stored: Sequence[Stored]) -> Iterator[Exhibit]:
    facts = [f"{fact.shown[:200]}." for fact in stored if fact.shown and not fact.step]
    if facts and len(fault.results) > 1:
        text = "\n".join(facts[:MOST_FACTS] + ["…"] * (len(facts) > MOST_FACTS))
        yield Exhibit(title="Your dynamic facts before the last call", text=text, language="prolog")


def _cause(fault: Fault, changes: Sequence[Stored]) -> dict[str, object]:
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
