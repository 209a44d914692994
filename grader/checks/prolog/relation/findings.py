"""Writes the finding for a failed query: message, expected and actual answers, and exhibits."""

import difflib
from collections.abc import Iterator

from grader.checks.prolog._shared.messages import stop_words
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.relation.answer_comparison import Witness, tidy
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.notation import Instance, places_to_show, show, transcript
from grader.checks.prolog.relation.results import CaseResult
from grader.engines.prolog import Outcome
from grader.model.report import Exhibit, Finding, Picture
from grader.model.wording import shortened

MOST_PRINTED_LINES = 40
WIDEST_PRINTED_LINE = 200
LONGEST_ANSWER = 121
"""In a message, with its ellipsis."""
FAULTS_OF_AN_ANSWER = ("wrong_answer", "missing_answer", "duplicate_answer", "wrong_order")


def finding(kind: str, result: CaseResult, keys: Keys, reference: Reference) -> tuple[Finding, Instance]:
    """Also returns the query with the values that are at fault, if the fault has any."""
    db_cases, actual, witness = result.db_cases, result.outcome, result.judgement.faults[kind]
    expected = Outcome.parse(result.case.expected)
    theirs = places_to_show(expected, witness.place if kind == "missing_answer" else None)
    own = places_to_show(actual, None if kind == "missing_answer" else witness.place)
    answers = [*(expected.answers[n] for n in theirs), *(actual.answers[n] for n in own)]
    shown = show(
        reference, db_cases.declaration, db_cases.database, result.case.query.arguments, answers, [witness.values]
    )
    [instance] = shown.instances

    only_first = keys.answers == "first"
    wanted = transcript(expected, theirs, shown.answers[: len(theirs)], only_first=only_first or bool(keys.valid))
    if expected.answers and keys.answers in ("some", "first") and wanted != "true.":
        wanted = f"for example\n{wanted}"
    got = transcript(actual, own, shown.answers[len(theirs) :], only_first=only_first)
    if kind == "wrong_output":
        wanted, got = (_printed(outcome) for outcome in (expected, actual))
        wanted = f"for example\n{wanted}" if keys.output_goal else wanted
    general = kind == "wrong_answer" and instance.answer != shown.answers[len(theirs) + own.index(witness.place)]
    message = _message(kind, result, witness, instance, general=general)
    if kind == "wrong_output" and keys.output_goal:
        message = "prints a text that does not meet the statement"
    made = Finding(
        kind=kind,
        message=f"`{db_cases.declaration.shown}` {message}.",
        query=shown.query,
        inputs=shown.inputs or None,
        expected=wanted,
        actual=got,
        exhibits=tuple(_exhibits(kind, result, keys, instance)),
    )
    return made, instance


def hidden_answer(kind: str, result: CaseResult, instance: Instance) -> str | None:
    """The answer at fault on a hidden database, if it is too small to carry more facts than a right answer does."""
    if kind not in FAULTS_OF_AN_ANSWER or not instance.typed or instance.answer == "true":
        return None
    cases = result.db_cases.cases
    right = (answer for case in cases for answer in Outcome.parse(case.expected).answers)
    longest = max(map(len, [*right, *(case.query.arguments for case in cases)]))
    return _short(instance.answer) if len(result.judgement.faults[kind].values) <= 2 * longest else None


def _message(kind: str, result: CaseResult, witness: Witness, instance: Instance, *, general: bool) -> str:
    outcome = result.outcome
    asks_only = instance.answer == "true" and "-" not in result.case.query.mode
    after = {0: "", 1: " after its first answer"}.get(len(outcome.answers), " after its answers")
    match kind:
        case "wrong_answer" if asks_only:
            return "succeeds on a query that should fail"
        case "wrong_answer" if witness.values == "odd":
            return "gives a wrong answer"
        case "wrong_answer" if outcome.answers[witness.place].endswith(",[],true)"):
            return "gives an answer whose constraints no values of the right types can meet"
        case "wrong_answer" if general:
            return f"gives an answer that is too general: it includes `{_short(instance.answer)}`, which is wrong"
        case "wrong_answer" if witness.place > 0:
            return f"gives a wrong answer on backtracking: `{_short(instance.answer)}`"
        case "wrong_answer":
            return f"gives a wrong answer: `{_short(instance.answer)}`"
        case "missing_answer" if not outcome.answers:
            return "fails on a query that should succeed" if asks_only else "fails on a query that has an answer"
        case "missing_answer":
            return f"misses an answer: `{_short(instance.answer)}`"
        case "duplicate_answer":
            return "succeeds too often" if asks_only else f"repeats an answer: `{_short(instance.answer)}`"
        case "wrong_order":
            return f"gives its answers in another order: `{_short(instance.answer)}` comes too early"
        case "wrong_output":
            return "prints something else"
        case "error" if outcome.status == "error":
            return f"raises an error{after}: {''.join(outcome.details)[:300]}"
        case _ if outcome.status == "budget" and outcome.usage.answers > len(outcome.answers):
            return f"keeps giving answers, and has not ended after {result.case.budget:,} inferences"
        case "too_slow":
            return stop_words(outcome.status, result.case.budget, solutions_work=result.case.used)
        case _:
            return stop_words(outcome.status, result.case.budget, after)


def _short(text: str) -> str:
    return shortened(text, LONGEST_ANSWER)


def _printed(outcome: Outcome) -> str:
    lines = tidy("".join(outcome.printed)).split("\n")
    shown = [line[:WIDEST_PRINTED_LINE] for line in lines[:MOST_PRINTED_LINES]]
    if len(lines) > len(shown):
        shown.append(f"… and {len(lines) - len(shown):,} more lines")
    return "\n".join(shown) or "(nothing)"


def _exhibits(kind: str, result: CaseResult, keys: Keys, instance: Instance) -> Iterator[Exhibit]:
    if kind == "wrong_output" and not keys.output_goal:
        texts = (Outcome.parse(result.case.expected), result.outcome)
        theirs, own = (tidy("".join(outcome.printed)).split("\n") for outcome in texts)
        number = next((n for n, pair in enumerate(zip(theirs, own, strict=False)) if pair[0] != pair[1]), None)
        if number is not None:
            before, after = ([text[number][:WIDEST_PRINTED_LINE] + "\n"] for text in (theirs, own))
            changes = "".join(difflib.ndiff(before, after))
            yield Exhibit(title=f"Line {number + 1} is the first that differs (- expected, + got)", text=changes)
    for name, shape in keys.draw.items():
        if name == "output":
            if kind == "wrong_output":
                data = {"query": instance.goal, "text": _printed(result.outcome)}
                yield Exhibit(title="What it printed", text=data["text"], picture=Picture(shape=shape, data=data))
            continue
        place = result.db_cases.declaration.names.index(name)
        argument, whose = instance.arguments[place], ""
        if result.case.query.mode[place] == "-":
            whose = " in an answer that is missing" if kind == "missing_answer" else " in your answer"
        if argument.term is not None:
            data = {"term": argument.term, "goal": instance.goal, "title": name}
            yield Exhibit(title=f"`{name}`{whose}", text=argument.text, picture=Picture(shape=shape, data=data))
