"""Queries and answers in the toplevel's notation, from runtimes/prolog/running/show.pl."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from grader.checks.prolog._shared.declaration import Declaration
from grader.checks.prolog._shared.messages import last_line
from grader.checks.prolog._shared.sessions import Reference
from grader.engines.prolog import Outcome, Session, atom, items, string
from grader.model.report import InputText, query_with_inputs

MOST_SHOWN = 6


class Argument(BaseModel):
    term: Any
    text: str


class Instance(BaseModel):
    """A query with values for its variables."""

    answer: str
    typed: bool
    """It has no variables, and each value is of its argument's type."""
    asked: str
    """The arguments as the runtime reads them, without the results that are never given."""
    goal: Any
    arguments: list[Argument]


class ShownQuery(BaseModel):
    query: str
    answers: list[str]
    instances: list[Instance]
    inputs: tuple[InputText, ...]

    @property
    def one_line(self) -> str:
        return query_with_inputs(self.query, self.inputs)


def show(
    reference: Reference,
    declaration: Declaration,
    database: str | None,
    arguments: str,
    answers: Sequence[str] = (),
    instances: Sequence[str] = (),
) -> ShownQuery:
    texts = f"{items(map(string, answers))},{items(map(string, instances))}"
    return ShownQuery(
        **next(reference.ask(f"grader_show:show({declaration.whole},{arguments},{texts})", database).dicts())
    )


def inputs_of(
    reference: Reference, declaration: Declaration, database: str | None, arguments: str
) -> tuple[InputText, ...] | None:
    """What the query is given to read, as a finding holds it."""
    return (declaration.reads and show(reference, declaration, database, arguments).inputs) or None


def query_text(session: Session, declaration: Declaration, database: str | None, arguments: str) -> str:
    """Either sandbox can write it, so a note on a right program need not start the reference engine."""
    goal = f"grader_show:show_queries({declaration.call},{items(map(atom, declaration.names))},[{arguments}])"
    reply = session.call(goal, database, fork=False, quotes="string")
    return str(next(reply.dicts(), {}).get("query", declaration.name))[:1000]


def places_to_show(outcome: Outcome, telling: int | None = None) -> list[int]:
    """The first few answers, and the one that matters."""
    count = len(outcome.answers)
    return sorted({*range(min(count, MOST_SHOWN)), *([telling] if telling is not None and telling < count else [])})


def transcript(outcome: Outcome, places: Sequence[int], texts: Sequence[str], *, only_first: bool = False) -> str:
    """The answers at `places`, whose `texts` these are, and how the query ended."""
    lines: list[str] = []
    for before, place, text in zip([-1, *places], places, texts, strict=False):
        if place > before + 1:
            lines.append("… ;")
        lines.append(f"{text} ;")
    left = max(outcome.usage.answers, len(outcome.answers)) - 1 - (places[-1] if places else -1)
    if outcome.status == "end" and left > 0:
        lines.append(f"… and {left:,} more")
    elif outcome.status == "end" or (only_first and lines):
        lines[-1:] = [lines[-1].removesuffix(" ;") + "."] if lines else ["false."]
    else:
        if left > 0 and outcome.status != "more":
            lines.append("… ;")
        error = f"ERROR: {''.join(outcome.details).replace('`', '')}"
        lines.append(error if outcome.status == "error" else last_line(outcome.status))
    return "\n".join(lines)
