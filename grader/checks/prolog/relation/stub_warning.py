"""Warns the author of a relation whose queries are so few or so alike that a stub nearly passes."""

from collections.abc import Sequence

from grader.checks._stubs import CONSTANT, FEW, UNCHANGED, most_alike, stub_warning
from grader.checks.prolog.relation.plan import FAILS, Case, DatabaseCases
from grader.engines.prolog import Outcome

SUCCEEDS = Outcome(("[]",), (), "end").record()
WIDER = "Widen the types, add `queries`, or give a type a `generator`."
NEAR = "Make the generator's values differ more, or ask their near misses too with `near`."


def weakness(per_database: Sequence[DatabaseCases]) -> str | None:
    cases = [case for db_cases in per_database for case in (*db_cases.cases, *db_cases.drawn)]
    if all(case.expected == FAILS for case in cases):
        return "The solution fails on every query. Do the types hold the values that it is about?"
    fewest_given = min(case.query.mode.count("+") for case in cases)
    if fewest_given:
        # The other modes only hand these queries' results back, with wrong ones beside them.
        general = [case for case in cases if case.query.mode.count("+") == fewest_given]
        if len(general) < len(cases) and any(len(Outcome.parse(case.expected).answers) > FEW for case in general[:FEW]):
            return None  # They are the real cases, as where the only `+` argument is a puzzle's size.
        cases = general
    elif len(cases) > FEW or not any("+" in case.query.mode for case in cases):
        return None  # One query asks for the whole relation, however small that is.
    answers = [_as_a_set(case.expected) for case in cases]
    right = {
        "always fails": answers.count(FAILS),
        "always succeeds": answers.count(SUCCEEDS),
        CONSTANT: most_alike(answers),
        UNCHANGED: sum(map(_hands_back_input, cases, answers)),
    }
    remedy = NEAR if per_database[0].declaration.generates else WIDER
    return stub_warning(right, len(cases), ("query", "queries"), remedy)


def _as_a_set(record: str) -> str:
    """Without repeated answers, and whether or not more were looked for."""
    outcome = Outcome.parse(record)
    return record if outcome.printed else Outcome(tuple(dict.fromkeys(outcome.answers)), (), "end").record()


def _hands_back_input(case: Case, record: str) -> bool:
    answers = Outcome.parse(record).answers
    if len(answers) != 1 or case.query.mode.count("-") != 1 or not answers[0].startswith("["):
        return False
    value, arguments = answers[0][1:-1], case.query.arguments[1:-1]
    return arguments in (f"{value},V0", f"V0,{value}") or arguments.endswith(f",{value},V0")
