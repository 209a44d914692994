"""The warning for a problem whose cases are so few or so alike that a stub nearly passes, in both languages."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable

from grader.model.wording import counted

FEW = 3
"""A stub must be wrong on this many cases, and on more where there are many: 5 of 100, 16 of 1,000."""

CONSTANT = "always gives the same answer"
UNCHANGED = "hands back its input"


def most_alike(answers: Iterable[Hashable]) -> int:
    """On how many cases the best constant answer is right."""
    return max(Counter(answers).values(), default=0)


def stub_warning(right: dict[str, int], total: int, nouns: tuple[str, str], remedy: str) -> str | None:
    """`right` maps what a stub does to how many cases it gets right. `nouns` name one case and several."""
    does = max(right, key=right.__getitem__)
    wrong = total - right[does]
    if wrong >= max(FEW, math.sqrt(total) / 2):
        return None
    if total <= FEW:
        return f"Only {counted(total, *nouns)} would be tried, so a stub can pass. {remedy}"
    share = f"{right[does]:,} of the" if wrong else "all"
    return f"A stub that {does} is right on {share} {counted(total, *nouns)}. {remedy}"
