"""A missing answer: the cut or test that loses it, or the goal that fails."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, Field

from grader.checks.prolog.relation.explaining.context import (
    Cause,
    Claim,
    FaultContext,
    Place,
    SourceGoal,
    Text,
    Truth,
    on_line,
    unbound,
)
from grader.model.report import Exhibit

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
MOST_ATTEMPTS_SHOWN = 8


class EarlyTest(SourceGoal):
    names: Annotated[list[Text], Field(min_length=1, max_length=50)]


class Commit(SourceGoal):
    cut: bool
    gains: list[str]
    """The further answers that appear when this cut or condition is disabled."""


class ClauseAttempt(BaseModel):
    """What became of one clause: its head differs, a goal fails, or a cut keeps it from being tried."""

    clause: Place
    head: Text
    differing: list[Annotated[int, Field(ge=1, lt=1000)]] = []
    likeness: int = 0
    place: Place = None
    written: Text = ""
    passed: int = 0
    length: int = 0
    calls: list["Failure"] = []
    cut: Place = None


class Failure(BaseModel):
    """A call, as the program makes it, that does not give the answer that is wanted of it."""

    text: Text
    wanted: Text
    fails: bool = True
    """It has no other answer either."""
    claim: Claim = None
    attempts: list[ClauseAttempt] = []

    @property
    def outcome(self) -> str:
        return "fails" if self.fails else f"does not give `{self.wanted}`"

    def calls(self) -> Iterator["Failure"]:
        return (call for attempt in self.attempts for call in attempt.calls)

    def walk(self) -> Iterator["Failure"]:
        yield self
        for call in self.calls():
            yield from call.walk()


class LostAnswer(BaseModel):
    tests: list[EarlyTest]
    commits: list[Commit]
    failure: Failure | None
    general: Text | None


def missing_answer(context: FaultContext) -> Cause | None:
    # Results that are never given stay out of the student's sandbox here too.
    goal = f"grader_explain_failure:lost_answer({context.query},{context.instance.asked})"
    loss = context.observe(goal, LostAnswer)
    if not loss:
        return None
    return _early_test(loss) or _discarded(context, loss) or _unproved(context, loss)


def _early_test(loss: LostAnswer) -> Cause | None:
    for test in loss.tests:
        hint = (
            f"`{test.written}` {on_line(test.place)} fails because {unbound(test.names)}. With the answer given, it "
            "succeeds. Which goal supplies the value, and does it run first?"
        )
        return Cause([test.place], hint)
    return None


def _discarded(context: FaultContext, loss: LostAnswer) -> Cause | None:
    # The sandbox has matched all but the `--` arguments.
    unmatched = "out" in context.declaration.modes and context.declaration.exact and not context.keys.valid
    for commit in loss.commits:
        if unmatched and context.witness.values not in commit.gains:
            continue
        if commit.cut:
            hint = f"The cut {on_line(commit.place)} discards the way to this answer. What is it meant to rule out?"
        else:
            hint = (
                f"Once `{commit.written}` {on_line(commit.place)} has succeeded, Prolog tries no other way, and this "
                "answer lies on another. Is it reached before its variables have values?"
            )
        return Cause([commit.place], hint)
    return None


def _unproved(context: FaultContext, loss: LostAnswer) -> Cause | None:
    if not loss.failure or not loss.failure.attempts:
        return None
    truths = context.truths(failure.claim for failure in loss.failure.walk())
    culprit = loss.failure
    while deeper := next(_should_succeed(culprit, loss.failure.claim, truths), None):
        culprit = deeper
    places, hint = _nearest(culprit, truths)
    if culprit.claim != loss.failure.claim:
        hint = f"It needs `{culprit.wanted}`, which should succeed and does not. {hint}"
    shown = culprit.attempts[:MOST_ATTEMPTS_SHOWN]
    exhibits = [Exhibit(title=f"Why `{culprit.text}` {culprit.outcome}", text="\n".join(map(_attempt_line, shown)))]
    if loss.general and loss.general != loss.failure.text:
        exhibits.append(
            Exhibit(title="Even this more general query fails", text=f"?- {loss.general}.", language="prolog")
        )
    return Cause(places, hint, exhibits)


def _should_succeed(failure: Failure, root: Claim, truths: dict[Claim, Truth]) -> Iterator[Failure]:
    for call in failure.calls():
        truth = True if call.claim and call.claim == root else truths.get(call.claim, Truth()).truth
        if truth and call.attempts:
            yield call
        elif truth is None:
            yield from _should_succeed(call, root, truths)


def _nearest(failure: Failure, truths: dict[Claim, Truth]) -> tuple[list[Place], str]:
    """The clause that came closest, followed into helpers of which the solution knows nothing.

    Of the way there, only the last call is told.
    """
    caller = None
    while (furthest := _furthest(failure)) and _is_followed(furthest.calls[0], truths):
        caller, failure = furthest, furthest.calls[0]
    places, hint = _last_attempts(failure, furthest)
    if not caller:
        return places, hint
    return [*places, caller.place][:2], f"{_stuck(caller)} {hint.replace('It gets', 'That gets', 1)}"


def _is_followed(call: Failure, truths: dict[Claim, Truth]) -> bool:
    """Outside its problem's types, a declared predicate may be right to have no clause for a call."""
    if not call.claim:
        return bool(call.attempts)
    return truths.get(call.claim, Truth()).truth is None and _furthest(call) is not None


def _furthest(failure: Failure) -> ClauseAttempt | None:
    entered = [attempt for attempt in failure.attempts if attempt.calls]
    return max(reversed(entered), key=lambda attempt: (attempt.passed, -attempt.length), default=None)


def _stuck(attempt: ClauseAttempt) -> str:
    call = attempt.calls[0]
    shown = f", as `{call.text}`" if call.fails and call.text != attempt.written else ""
    return f"It gets furthest {on_line(attempt.place)}, where `{attempt.written}` {call.outcome}{shown}."


def _last_attempts(failure: Failure, furthest: ClauseAttempt | None) -> tuple[list[Place], str]:
    unmatched = [attempt for attempt in failure.attempts if attempt.differing]
    closest = max(unmatched, key=lambda attempt: (-len(attempt.differing), attempt.likeness), default=None)
    if not furthest:
        if not closest:
            return [attempt.clause for attempt in failure.attempts], f"No clause proves `{failure.wanted}`."
        return [closest.clause], (
            f"No clause has a head that matches `{failure.wanted}`. The nearest is `{closest.head}` "
            f"{on_line(closest.clause)}. Is a case missing, or does a head ask for too much?"
        )
    places, said = [furthest.place], _stuck(furthest)
    if closest and len(closest.differing) == 1 and (furthest.calls[0].claim or furthest.passed == 0):
        places.append(closest.clause)
        said += f" The head {on_line(closest.clause)} differs only in its {_ordinal(closest.differing[0])} argument."
    return places, f"{said} Which clause is meant to cover this case?"


def _attempt_line(attempt: ClauseAttempt) -> str:
    if attempt.calls:
        outcome = f"{attempt.calls[0].text} {attempt.calls[0].outcome.replace('`', '')}"
    elif attempt.differing:
        outcome = f"the {_ordinal(attempt.differing[0])} argument of {attempt.head} does not match"
    else:
        outcome = f"never tried, because of the cut {on_line(attempt.cut)}" if attempt.cut else "fails"
    return f"line {attempt.clause[1] if attempt.clause else '?'}: {outcome}"


def _ordinal(number: int) -> str:
    return ORDINALS[number - 1] if number <= len(ORDINALS) else f"no. {number}"
