"""Explains a repeated or misplaced answer by the choice at which two proofs diverge."""

from typing import Literal

from pydantic import BaseModel

from grader.checks.prolog.relation.explaining.context import Cause, FaultContext, SourceGoal, Text, on_line
from grader.checks.prolog.relation.explaining.proofs import ProofNode, proof_exhibit
from grader.engines.prolog import Outcome, string


class Alternative(SourceGoal):
    by: Literal["clause", "branch", "answer"]
    text: Text


class Divergence(BaseModel):
    ways: tuple[Alternative, Alternative]
    trees: tuple[ProofNode, ProofNode]


def duplicate_answer(context: FaultContext) -> Cause | None:
    parting = _parting(context, "same", context.witness.place, context.witness.values)
    if not parting:
        return None
    first, second = parting.ways
    if first.by == "clause":
        hint = (
            f"The clause {on_line(first.place)} and the one {on_line(second.place)} both apply to `{second.text}`, and "
            "lead to the same answer. Can you make the two cases exclude each other?"
            if first.text == second.text
            else f"The clause {on_line(first.place)} proves `{first.text}`, the one {on_line(second.place)} proves "
            f"`{second.text}`, and both lead to the same answer. Should only one of them be used?"
        )
    elif first.by == "branch":
        hint = f"Both sides of `{first.written}` {on_line(first.place)} lead to it. Can they exclude each other?"
    else:
        ways = "twice over" if first.text == second.text else f"as `{first.text}` and as `{second.text}`"
        hint = (
            f"`{first.written}` {on_line(first.place)} succeeds {ways}, and each time leads to the same answer. "
            "How could one be enough?"
        )
    return _cause(parting, hint, ("The first proof", "The second proof"))


def wrong_order(context: FaultContext) -> Cause | None:
    given, early = context.result.outcome.answers, context.witness.place
    due = next(
        (answer for answer in Outcome.parse(context.result.case.expected).answers if answer not in given[:early]), ""
    )
    parting = _parting(context, early, given.index(due), "") if due in given else None
    if not parting:
        return None
    first, second = parting.ways
    if first.by == "clause":
        hint = f"The clause {on_line(first.place)} gives it, and is tried before the one {on_line(second.place)}."
    elif first.by == "branch":
        hint = f"It comes from the left side of `{first.written}` {on_line(first.place)}, which is tried first."
    else:
        hint = f"`{first.written}` {on_line(first.place)} gives `{first.text}` before `{second.text}`."
    return _cause(parting, hint, ("The answer that comes too early", "The answer that should come before it"))


def _parting(context: FaultContext, earlier: int | str, later: int, values: str) -> Divergence | None:
    return context.observe(
        f"grader_explain_answer:parting({context.query},{earlier},{later},{string(values)})", Divergence
    )


def _cause(parting: Divergence, hint: str, titles: tuple[str, str]) -> Cause:
    trees = [proof_exhibit(title, tree) for title, tree in zip(titles, parting.trees, strict=True)]
    return Cause([way.place for way in parting.ways], hint, trees)
