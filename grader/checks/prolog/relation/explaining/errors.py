"""An error: the goal that raises it, and the variable or name at fault."""

import difflib
from typing import Annotated

from pydantic import Field

from grader.checks.prolog._shared.not_defined import definitions
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog.relation.explaining.context import Cause, FaultContext, SourceGoal, Text, on_line, unbound
from grader.model.wording import counted


class RaisingGoal(SourceGoal):
    called: Text
    names: Annotated[list[Text], Field(max_length=50)]
    later: list[SourceGoal]
    unknown: tuple[Text, Annotated[int, Field(ge=0, lt=1000)]] | None
    grammar: bool


def error(context: FaultContext) -> Cause | None:
    raiser = context.observe(f"grader_explain_error:raising_goal({context.query})", RaisingGoal)
    if not raiser:
        return None
    goal = f"`{raiser.written}` {on_line(raiser.place)}"
    if context.result.outcome.status == "halt":
        hint = f"{goal} ends Prolog itself, so nobody sees the answer."
    elif raiser.unknown:
        hint = f"It is called by {goal}. {_near_miss(context, *raiser.unknown)}"
        if raiser.grammar:
            hint += " In a grammar rule, a token stands in `[ ]`, and an ordinary goal in `{ }`."
    elif raiser.names and raiser.later:
        later = raiser.later[0]
        hint = (
            f"When {goal} runs, {unbound(raiser.names)}. Goals run from left to right, and `{later.written}` comes "
            "only afterwards."
        )
    elif raiser.names:
        hint = f"When {goal} runs, {unbound(raiser.names)}. Which goal should supply one first?"
    else:
        hint = f"It is raised by {goal}" + (
            "." if raiser.called == raiser.written else f", called as `{raiser.called}`."
        )
    return Cause([raiser.place], hint)


def _near_miss(context: FaultContext, name: str, arity: int) -> str:
    defined = list(definitions(context.bench.tool(Program), context.result.db_cases.database))
    for other in (other for other in defined if other.name == name):
        return f"You define `{name}/{other.arity}`, and this call has {counted(arity, 'argument')}."
    for near in difflib.get_close_matches(name, [other.name for other in defined if other.arity == arity], 1, 0.7):
        return f"Did you mean `{near}`?"
    return "Check its spelling, and that its clauses are in the file and load without an error."
