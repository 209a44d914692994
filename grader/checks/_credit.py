"""Partial credit by the share of right cases, for both languages. docs/partial-credit.md gives the reasons.

A check says how the program and a few stubs did on each case. This module turns that into a credit, and into the line
of the report that explains it.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from grader.checks.base import Verdict
from grader.model.wording import listed

Credit = Literal["strict", "cases"]

MOST = 0.8
"""The most that a program with a fault earns by cases."""
HALF = 0.5
STUB = "It gives the answers of a stub, which earns nothing."


class CreditKey(BaseModel):
    credit: Credit = Field(
        default="strict",
        description="`cases`: a program with a fault earns up to 80%, by the share of cases that it gets right beyond "
        "a stub. See [partial credit](../partial-credit.md).",
    )

    def credit_rules(self, noun: str) -> list[str]:
        """`noun` is what the check calls its cases, in the plural."""
        if self.credit == "strict":
            return []
        return [
            f"A program with a fault earns up to {MOST:.0%} of the points, by the share of {noun} that it gets right "
            "beyond what a stub does, such as a constant answer."
        ]


class CaseScore(NamedTuple):
    score: float | None
    """0, a half or 1. None for a case that counts neither way, since a slow program was spared it."""
    stubs: frozenset[Hashable] = frozenset()
    """The stubs that are right on this case."""
    mode: Hashable = None
    """Each mode weighs the same."""
    is_untried: bool = False
    """It was not run to its end, and scores 0 for that."""


class Earned(NamedTuple):
    credit: float
    scoring: str
    """How the credit came about, as a line for the student."""


@dataclass(frozen=True)
class Tally:
    """How a program with a fault did on each basic case."""

    cases: Sequence[CaseScore]
    noun: str
    is_stub: bool = False
    """The program itself answers as a stub does."""
    shows_counts: bool = True
    """Not with hidden facts, which a program could spell out in the number of cases that it gets right."""
    faulty_modes: Collection[Hashable] = (None,)
    """Those with a fault, be it only on a further case."""

    def earned(self) -> Earned:
        if self.is_stub:
            return Earned(0, STUB)
        by_mode = defaultdict(list)
        for case in self._counted():
            by_mode[case.mode].append(case)
        if len(by_mode) <= 1:
            credit, reason = _earned(self._counted(), self.shows_counts)
            return Earned(credit, self._counts() + reason)
        # To be right in a mode in which a stub is always right tells no program from a stub.
        modes = [mode for mode, cases in by_mode.items() if mode in self.faulty_modes or not _suit_one_stub(cases)]
        credits = [self.credit_of(mode) for mode in sorted(modes or by_mode, key=str)]
        mean = round(fmean(credits), 2)
        shares = f"Measured from a stub, its modes earn {listed(f'{credit:.0%}' for credit in credits)}"
        if mean > MOST:
            return Earned(MOST, f"{self._counts()}. {shares}. With a fault it earns at most {MOST:.0%}.")
        return Earned(mean, f"{self._counts()}. {shares}, so it earns their mean, {mean:.0%}.")

    def credit_of(self, mode: Hashable) -> float:
        if self.is_stub:
            return 0
        if mode not in self.faulty_modes:
            return 1
        return _earned([case for case in self._counted() if case.mode == mode], self.shows_counts).credit

    def _counts(self) -> str:
        """`Right on 90 of 100 inputs`, with the cases that were half right or not tried."""
        if not self.shows_counts:
            return f"It is scored on all {self.noun}, also those on hidden facts"
        scores = [case.score or 0 for case in self._counted()]
        half = sum(0 < score < 1 for score in scores)
        untried = sum(case.is_untried for case in self.cases)
        words = f"Right on {scores.count(1):,}"
        if half:
            words += f" and half right on {half:,}"
        words += f" of {len(scores):,} {self.noun}"
        return f"{words} ({untried:,} could not be run to the end)" if untried else words

    def _counted(self) -> list[CaseScore]:
        return [case for case in self.cases if case.score is not None]


def scaled(verdict: Verdict, factor: float, reason: str) -> Verdict:
    """The verdict with a share of its credit. `reason` starts a sentence, such as "It is too slow"."""
    credit = round(verdict.credit * factor, 2)
    sum_ = f"{factor:.0%} of that, or {credit:.0%}" if verdict.scoring else f"{credit:.0%}"
    return replace(verdict, credit=credit, scoring=f"{verdict.scoring or ''} {reason}, so it earns {sum_}.".lstrip())


def _earned(cases: Sequence[CaseScore], shows_counts: bool) -> Earned:
    """For one mode with a fault. The words go on from the count of its right cases."""
    scores = [case.score or 0 for case in cases]
    if not any(scores):
        return Earned(0, ", so it earns nothing.")
    if min(scores) == 1:
        return Earned(MOST, f", but there is a fault on a further one, so it earns {MOST:.0%}.")
    share, stub_right = _gain(cases)
    gain = _whole_percent(share)
    credit = round(MOST * gain, 2)
    stub = f"; a stub is right on {stub_right:,}" if stub_right and shows_counts else ""
    if credit < HALF <= min(scores):
        return Earned(HALF, f". None is less than half right, so it earns {HALF:.0%}.")
    if not gain:
        return Earned(0, f"{stub}. That is no better than a stub, so it earns nothing.")
    # Where cases are few, one of them would otherwise cost most of the points.
    if credit < HALF and math.fsum(scores) >= len(scores) - 1:
        return Earned(HALF, f"{stub}. With one miss it earns {HALF:.0%}.")
    way = f"That is {gain:.0%} of the way from a stub to a faultless program"
    return Earned(credit, f"{stub}. {way}, so it earns {gain:.0%} × {MOST:.0%} = {credit:.0%}.")


class _Gain(NamedTuple):
    share: float
    stub_right: int
    """On how many cases the stub is right that the share is measured from."""


def _gain(cases: Sequence[CaseScore]) -> _Gain:
    """The mean of the gains with the half-right cases taken as wrong, and as right."""
    whole = _gain_over_stubs(cases, [case.score == 1 for case in cases])
    if all(case.score in (0, 1) for case in cases):
        return whole
    half = _gain_over_stubs(cases, [bool(case.score) for case in cases])
    return _Gain((whole.share + half.share) / 2, half.stub_right)


def _gain_over_stubs(cases: Sequence[CaseScore], are_right: Sequence[bool]) -> _Gain:
    """Where the program stands between the best stub (0) and no fault (1).

    The cases that a stub gets right together weigh no more than the others. So for a yes-or-no question, yes and no
    weigh alike, however rare one of them is.
    """
    gains = [_Gain(fmean(are_right), 0)]
    for stub in frozenset().union(*(case.stubs for case in cases)):
        easy = [is_right for case, is_right in zip(cases, are_right, strict=True) if stub in case.stubs]
        hard = [is_right for case, is_right in zip(cases, are_right, strict=True) if stub not in case.stubs]
        if hard:
            lost = min(1, len(easy) / len(hard)) * (1 - fmean(easy))
            gains.append(_Gain(max(0, fmean(hard) - lost), len(easy)))
    return min(gains, key=lambda gain: (round(gain.share, 9), -gain.stub_right))


def _whole_percent(share: float) -> float:
    return math.floor(100 * share + 1e-9) / 100


def _suit_one_stub(cases: Sequence[CaseScore]) -> bool:
    return bool(frozenset.intersection(*(case.stubs for case in cases)))
