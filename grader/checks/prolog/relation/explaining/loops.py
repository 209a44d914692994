"""A query that does not end: its failure slice, and the call that repeats."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from grader.checks._allowance import TOO_SLOW_HINT
from grader.checks.prolog.relation.explaining.context import Cause, FaultContext, Place, SourceGoal, Text, on_line
from grader.model.report import Exhibit

PAST_THE_END = "Once the input is used up, `read/1` gives `end_of_file` every time. What should stop your program?"


class Clause(BaseModel):
    place: Place
    head: Text
    goals: list[Text]
    stopped: bool
    grammar: bool

    def sliced(self) -> str:
        if self.grammar:
            goals = [*self.goals, "{false}"] if self.stopped else self.goals
            return f"{self.head} --> {', '.join(goals) or '[]'}."
        goals = [*self.goals, "false"] if self.stopped else self.goals
        return f"{self.head} :- {', '.join(goals)}." if goals else f"{self.head}."


class FailureSlice(BaseModel):
    clauses: Annotated[list[Clause], Field(max_length=30)]
    how: Literal["recurs", "generates", "stays"]
    culprits: Annotated[list[SourceGoal], Field(min_length=1)]
    calls: Annotated[list[Text], Field(max_length=12)]
    same: bool


def no_termination(context: FaultContext) -> Cause | None:
    outcome = context.result.outcome
    # A slice of a search that only passed the author's budget would keep running too, and seem to be a loop.
    has_sign = outcome.status in ("budget", "cpu") and any(outcome.details)
    if not has_sign and outcome.status not in ("stack", "memory"):
        return None
    if "doubles" in outcome.details:  # running it again step by step would take as long
        return Cause([], "A recursion makes something much larger on every call. What should stop it?")
    may_stream = context.keys.answers in ("some", "first") or context.result.case.infinite
    if may_stream and context.result.outcome.answers:
        wanted = len(context.result.outcome.answers) + 1
    else:
        wanted = 1 if may_stream else 0
    found = context.observe(f"grader_explain_loop:failure_slice({context.query},{wanted or 'all'})", FailureSlice)
    if not found:
        many = context.result.outcome.usage.answers > context.result.db_cases.most
        if many:
            return Cause([], "It gives far more answers than there are. Mend wrong and repeated ones first.")
        return Cause([], PAST_THE_END) if context.declaration.reads else None
    text = "\n".join(clause.sliced() for clause in found.clauses)
    exhibits = [
        Exhibit(title="This part alone keeps running (`false` cuts off the rest)", text=text, language="prolog")
    ]
    if found.how == "recurs" and len(found.calls) > 1:
        calls = "\n".join("  " * depth + call for depth, call in enumerate([*found.calls, "…"]))
        exhibits.append(Exhibit(title="Each of these calls makes the next", text=calls, language="prolog"))
    return Cause([culprit.place for culprit in found.culprits], _hint(context, found), exhibits)


def too_slow(context: FaultContext) -> Cause:
    return Cause([], TOO_SLOW_HINT)


def _hint(context: FaultContext, found: FailureSlice) -> str:
    culprit = found.culprits[0]
    goal = f"`{culprit.written}` {on_line(culprit.place)}"
    call = f", called as `{found.calls[0]}`," if found.calls else ""
    if found.how == "generates":
        return f"{goal}{call} keeps offering further answers, whatever comes after it. What could bound it beforehand?"
    if found.how == "stays":
        return f"{goal}{call} was still running when it was stopped. Do its arguments have the values that it needs?"
    if found.same:
        seen = f"{goal} comes round to the same call, `{found.calls[-1]}`, with nothing changed."
        return f"{seen} What should get smaller on the way, and does it have a value by then?"
    seen = f"{goal} calls itself deeper and deeper."
    if context.result.outcome.answers and not any("_" in call.rpartition(",")[0] for call in found.calls):
        return f"{seen} Its clause is also tried after an answer. What should stop it at the base case?"
    return f"{seen} Which argument should bring it nearer to the base case, and does it in this query?"
