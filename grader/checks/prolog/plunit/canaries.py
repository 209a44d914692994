"""Tests that must fail, mixed in with the real ones: they pass only if the program has changed what runs them."""

import random
from collections.abc import Sequence

from grader.checks.prolog.plunit.plan import Case, Suite
from grader.checks.prolog.plunit.running import PlunitRecord
from grader.model.files import Files, digest
from grader.model.report import Finding

CANARY = ":canary"
"""A real name has its unit before the colon."""


def with_canaries(suite: Suite, program: Files) -> Suite:
    """The places differ from program to program, and each kind also comes after the last real test."""
    chance = random.Random(digest(program))
    cases = list(suite.cases)
    if not cases:
        return suite
    for body in _bodies(chance):
        place = chance.randrange(len(cases))
        cases.insert(place, _canary(cases[place], body, len(cases)))
    for body in _bodies(chance):
        cases.append(_canary(cases[-1], body, len(cases)))
    return suite.model_copy(update={"cases": tuple(cases)})


def tampering(suite: Suite, results: Sequence[PlunitRecord], file: str) -> Finding | None:
    for case, result in zip(suite.cases, results, strict=True):
        if case.name.startswith(f"{CANARY} ") and result.outcome in ("succeeds", "answers"):
            message = "A test that must fail passes with your program, which changes how tests are run."
            return Finding(kind="forbidden", message=message, file=file)
    return None


def _bodies(chance: random.Random) -> list[str]:
    one, other = chance.sample(range(100), 2)
    return [f"({one} == {other})", f"assertion({one} =:= {other})", f"({one} is {other} / 0)"]


def _canary(neighbour: Case, body: str, number: int) -> Case:
    """Each has a name of its own: cases of one name are given up together."""
    return neighbour.model_copy(update={"name": f"{CANARY} {number}", "run": f"case([],true,first({body},true),true)"})
