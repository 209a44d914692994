"""Partial credit by the share of right cases, for both languages. docs/partial-credit.md gives the reasons.

A check says how the program and a few stubs did on each case. This module turns that into a credit, and into the line
of the report that explains it.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from grader.checks.base import Verdict

Credit = Literal["strict", "cases"]

MOST = 0.8
"""The most that a program with a fault earns by cases."""
LEAST_FOR_ONE_MISS = 0.5
"""Where cases are few, one of them would otherwise cost most of the points."""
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

    def earned(self) -> Earned:
        if self.is_stub:
            return Earned(0, STUB)
        by_mode = defaultdict(list)
        for case in self._counted():
            by_mode[case.mode].append(case)
        # A mode in which one stub is always right tells no program from a stub.
        modes = [cases for cases in by_mode.values() if not _always_right(cases)] or list(by_mode.values())
        gains = [_gain(cases) for cases in modes]
        gain = _whole_percent(fmean([each.share for each in gains] or [0]))
        counts = self._counts()
        if self.shows_counts and len(by_mode) == 1 and gains[0].stub_right:
            counts += f"; a stub is right on {gains[0].stub_right:,}"
        if not gain:
            return Earned(0, f"{counts}. That is no better than a stub, so it earns nothing.")
        missed = math.fsum(1 - (case.score or 0) for case in self._counted())
        if not missed:
            return Earned(MOST, f"{counts}, but not on all further ones. With a fault it earns {MOST:.0%}.")
        credit = round(MOST * gain, 2)
        if missed <= 1 and credit < LEAST_FOR_ONE_MISS:
            return Earned(LEAST_FOR_ONE_MISS, f"{counts}. With one miss it earns {LEAST_FOR_ONE_MISS:.0%}.")
        mean = f", as a mean of {len(modes)} modes" if len(modes) > 1 else ""
        way = f"That is {gain:.0%} of the way from a stub to a faultless program{mean}"
        return Earned(credit, f"{counts}. {way}, so it earns {gain:.0%} × {MOST:.0%} = {credit:.0%}.")

    def share_of(self, mode: Hashable) -> float:
        """How far the program has come from a stub in a mode in which it has a fault."""
        cases = [case for case in self._counted() if case.mode == mode]
        return 0 if self.is_stub or not cases else min(_whole_percent(_gain(cases).share), 0.99)

    def _counts(self) -> str:
        """`Right on 90 of 100 inputs`, with the cases that were half right or not tried."""
        if not self.shows_counts:
            return f"The {self.noun} on hidden facts count too"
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


def _always_right(cases: Sequence[CaseScore]) -> bool:
    return bool(frozenset.intersection(*(case.stubs for case in cases)))
