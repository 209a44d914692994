"""A failing sequence as a query to paste, with what the program had stored."""

from collections.abc import Iterator, Sequence

from grader.checks.prolog._attempts import attempts, trouble
from grader.checks.prolog._sandboxes import Program
from grader.checks.prolog.sequence.plan import UNBOUND, Answer, Sheet
from grader.checks.prolog.sequence.running import Fault, Result, written
from grader.model.report import Exhibit, Finding

MOST_ANSWERS = 8
MOST_FACTS = 12


def finding(fault: Fault, sheet: Sheet, file: str, program: Program) -> Finding:
    *before, last = fault.script.steps
    call, result = sheet.calls[last.call], fault.results[-1]
    count = "one other call" if len(before) == 1 else f"{len(before)} other calls"
    subject = f"{f'After {count}' if before else 'As the first call'}, `{call.shown(last.arguments)}`"
    plain = trouble(result, subject, sheet.budget) or Finding(
        kind=fault.kind,
        message=f"{subject} {_behaviour(fault, asks_only=UNBOUND not in last.arguments)}.",
        actual=_transcript(result.answers),
    )
    return plain.model_copy(
        update={
            "query": ", ".join(_goals(fault, sheet)),
            "database": sheet.database,
            "expected": _transcript(fault.script.expected[-1]),
            "file": plain.file or file,
            "exhibits": tuple(_exhibits(fault, sheet, program)),
            "hint": plain.hint or _hint(fault, result),
        }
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


def _exhibits(fault: Fault, sheet: Sheet, program: Program) -> Iterator[Exhibit]:
    before = fault.script.steps[:-1]
    if not before:
        return
    goals = [sheet.calls[step.call].shown(step.arguments) for step in before]
    width = max(map(len, goals))
    lines = (
        f"{goal:<{width}}  % {_transcript(result.answers).replace(chr(10), ' ')}"
        for goal, result in zip(goals, fault.results, strict=False)
    )
    yield Exhibit(title="The calls before it, which all answered rightly", text="\n".join(lines), language="prolog")

    # Given facts that are dynamic would be listed too, and a hidden database has to stay hidden.
    if (sheet.database or "given/").startswith("given/"):
        goal = f"grader_steps:state_after({written(sheet.calls, before)},{sheet.budget})"
        said = attempts(program, goal, sheet.database, Result, sheet.budget, least=0)
        if facts := [f"{fact.shown[:200]}." for fact in said if fact.shown]:
            text = "\n".join(facts[:MOST_FACTS] + ["…"] * (len(facts) > MOST_FACTS))
            yield Exhibit(title="Your dynamic facts after those calls", text=text, language="prolog")


def _hint(fault: Fault, result: Result) -> str | None:
    if "is not defined" in (result.error or ""):
        return "Until its first clause is asserted, a predicate exists only if it is declared `dynamic`."
    if any(not earlier.answers for earlier in fault.results[:-1]):
        return "One of the earlier calls fails, as it should. Failing does not undo an `assert` or a `retract`."
    return None
