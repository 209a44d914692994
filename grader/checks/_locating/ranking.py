"""Ranks a program's units by how often they run in failing and in passing cases."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from typing import TypeVar

Code = TypeVar("Code")


def ochiai(units: Sequence[Code], cases: Sequence[tuple[bool, Collection[Code]]]) -> dict[Code, float]:
    """Each unit's score from 0 to 1, the highest first. Equal ones keep their order.

    A case is whether it passed, and the units that ran.
    """
    failing = [run for passed, run in cases if not passed]
    in_failing = Counter(unit for run in failing for unit in run)
    in_all = Counter(unit for _, run in cases for unit in run)
    scores = {unit: in_failing[unit] and in_failing[unit] / math.sqrt(len(failing) * in_all[unit]) for unit in units}
    return dict(sorted(scores.items(), key=lambda item: -item[1]))
