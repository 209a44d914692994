"""Compares a prediction with the real answers. A finding says where it is wrong, but never gives the answer."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from grader.checks.prolog.prediction.plan import Ending, Query, Values
from grader.model.report import Finding

TRACE = "Follow Prolog's search: goals from left to right, and clauses from top to bottom."
UNIFY = "Write both sides as trees, and match them part by part. Unification does no arithmetic."
ENDINGS = {
    "end": "that Prolog then has no more answers",
    "more": "that more answers follow",
    "loops": "that Prolog then searches without end",
    "error": "that Prolog then raises an error",
}


class Prediction(BaseModel, frozen=True):
    """One fact, as runtimes/prolog/prediction/predictions.pl reads it. An answer that contradicts itself is None."""

    file: str
    line: int
    trouble: Literal["unknown", "rule", "brackets", "notation"] | None = None
    part: str = ""
    answers: tuple[Values | None, ...] = ()
    ending: Ending = "end"


def unanswered(queries: Sequence[Query], left: Sequence[Prediction], file: str) -> Finding:
    """One finding for all of `queries`. `left` are their facts that still say `unknown`."""
    hint = "Each needs a fact `prediction(Query, Answers)` with the query as it was set. A fact with a syntax error is "
    hint += "skipped."
    file = left[0].file if left else file
    others = {1: "", 2: ", or for one other query"}.get(len(queries), f", or for {len(queries) - 1} other queries")
    return Finding(
        kind="not_defined",
        message=f"There is no prediction for `{queries[0].text}`{others}.",
        file=file,
        lines=tuple(sorted({fact.line for fact in left if fact.file == file})),
        hint="Replace `unknown` with what Prolog will answer." if len(left) >= len(queries) else hint,
    )


def judge(query: Query, predictions: Sequence[Prediction], listed: int) -> Finding | None:
    """Where there are several facts for a query, all must be right."""
    for prediction in predictions:
        if fault := _unreadable(prediction) or _difference(query, prediction, listed):
            kind, words, hint = fault
            return Finding(
                kind=kind,
                message=f"Your prediction for `{query.text}` {words}.",
                query=None if prediction.trouble else query.text,
                file=prediction.file,
                lines=(prediction.line,),
                hint=hint,
            )
    return None


def _unreadable(prediction: Prediction) -> tuple[str, str, str | None] | None:
    match prediction.trouble:
        case "rule":
            return "error", "is a rule, and has to be a fact", None
        case "brackets":
            hint = (
                "A comma separates arguments. Put brackets round a query or an answer that has one: `(X = a, Y = b)`."
            )
            return "error", "does not have two arguments", hint
        case "notation":
            hint = (
                "An answer is `true`, or bindings such as `X = a`. After the last may come `false`, `loops`, `error` "
            )
            hint += "or `more`."
            return "error", f"cannot be read: `{prediction.part[:120]}` does not bind a variable", hint
    return None


def _difference(query: Query, prediction: Prediction, listed: int) -> tuple[str, str, str | None] | None:
    said, real = prediction.answers, query.answers
    if query.ending == "more":
        said = said[: len(real)]
    if prediction.ending == "more" or query.ending == "more":
        real = real[: len(said)]
    hint = UNIFY if query.functor == "=" else TRACE

    for place, answer in enumerate(said):
        if answer not in query.answers:
            return "wrong_answer", _wrong(query, answer, place, len(said)), hint
    surplus = Counter(said) - Counter(query.answers)
    if surplus:
        return "duplicate_answer", "has an answer more often than Prolog gives it", hint
    if len(said) < len(real):
        words = "leaves out an answer" if said else "has no answer, but the query has one"
        return "missing_answer", words, hint
    if said != real:
        place = next(place for place, answer in enumerate(said) if answer != real[place])
        return "wrong_order", f"has answers of the query, but Prolog finds another as number {place + 1}", hint

    if prediction.ending == "more" and (len(said) < len(query.answers) or query.ending == "more"):
        if len(said) < listed:
            return "missing_answer", f"must list at least {listed} answers before `more`", None
    elif prediction.ending != query.ending:
        if query.ending == "more":
            return "missing_answer", "leaves out answers", f"List the first {listed}, and then write `more`."
        words = (
            ENDINGS[prediction.ending]
            if said
            else ENDINGS[prediction.ending].replace(" then", "").replace("no more answers", "no answer")
        )
        return "wrong_answer", f"{'has the right answers, but ' if said else ''}is wrong to say {words}", hint
    return None


def _wrong(query: Query, answer: Values | None, place: int, count: int) -> str:
    which = "an answer" if count == 1 else f"an answer, number {place + 1},"
    if answer is None:
        return f"has {which} that gives one variable two values"
    if count == len(query.answers) == 1:
        for name, said, real in zip(query.names, answer, query.answers[0], strict=False):
            if said != real:
                return f"is wrong about `{name}`"
    return f"has {which} that Prolog does not give"
