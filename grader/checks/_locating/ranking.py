"""Ranks a program's units by how often they run in failing and in passing cases."""

import math
from collections import Counter
from collections.abc import Sequence

from grader.checks._locating.faulty_program import CoveredCase, Unit


def ochiai(units: Sequence[Unit], cases: Sequence[CoveredCase]) -> dict[Unit, float]:
    """Each unit's score from 0 to 1, the highest first. Equal ones keep their order."""
    failing = [case for case in cases if not case.passed]
    in_failing = Counter(unit for case in failing for unit in case.units)
    in_all = Counter(unit for case in cases for unit in case.units)
    scores = {unit: in_failing[unit] and in_failing[unit] / math.sqrt(len(failing) * in_all[unit]) for unit in units}
    return dict(sorted(scores.items(), key=lambda item: -item[1]))
