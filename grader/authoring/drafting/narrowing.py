"""Narrows a drafted problem, with its author, until the solution answers every query."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from grader.authoring.drafting.draft import Ask, Question
from grader.checks.base import Bench
from grader.checks.prolog.relation import Relation
from grader.checks.prolog.relation.plan import RelationPlan
from grader.model.errors import AuthorError

LATER = "-"


def compiled(id_: str, keys: dict[str, Any], fallbacks: Sequence[str], bench: Bench, ask: Ask) -> RelationPlan | None:
    """Changes `keys` as the author says. Of the signatures in `fallbacks`, the first that works is suggested."""
    untried = iter(fallbacks)
    while True:
        try:
            return Relation(**keys).compile(bench)
        except AuthorError as error:
            message = str(error)
            if "precondition" not in message or "is not defined" in message or error.key != "signature":
                return None
        key, suggestion = "precondition", LATER
        if advised := re.search(r"`precondition: (.*)`", message):
            suggestion = _both(keys.get(key), advised[1])
        elif working := next((each for each in untried if _works(keys | {"signature": each}, bench)), None):
            key, suggestion = "signature", working
        answer = ask(Question(f"{message}\n{id_}: its {key} is (or `{LATER}`, to mend it later)", suggestion))
        if answer in (LATER, keys.get(key)):
            return None
        keys[key] = answer


def _works(keys: dict[str, Any], bench: Bench) -> bool:
    with suppress(AuthorError):
        Relation(**keys).compile(bench)
        return True
    return False


def _both(old: str | None, new: str) -> str:
    if not old or set(new.split(" ; ")) <= set(old.split(" ; ")):
        return new
    return ", ".join(f"({goal})" if ";" in goal else goal for goal in (old, new))
