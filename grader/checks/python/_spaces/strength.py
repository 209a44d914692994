"""What a heuristic earns by its strength: the mean of estimate ÷ true distance."""

import math
from collections.abc import Sequence
from dataclasses import replace

from grader.checks._credit import scaled
from grader.checks.base import Verdict
from grader.checks.python._shared.notation import number
from grader.checks.python._shared.program import Fault
from grader.checks.python._spaces.estimate_trial import SLACK
from grader.model.report import Part
from grader.model.wording import counted


def reached_tiers(strength: float, tiers: Sequence[float]) -> list[bool]:
    return [strength >= tier - SLACK for tier in tiers]


def with_tiers(soundness: Verdict, tiers: Sequence[float], reached: Sequence[bool]) -> Verdict:
    """Each tier that is reached earns an equal share of what the estimates earn for being sound."""
    parts = [
        Part(name=f"strength {number(tier)}", credit=soundness.credit if met else 0)
        for tier, met in zip(tiers, reached, strict=True)
    ]
    share = sum(reached) / len(tiers) if tiers else 1
    verdict = replace(soundness, credit=soundness.credit * share)
    if soundness.scoring and soundness.credit and share < 1:
        verdict = scaled(soundness, share, f"It reaches {sum(reached)} of {counted(len(tiers), 'strength')}")
    return replace(verdict, parts=tuple(parts) if len(tiers) > 1 else ())


def too_weak(name: str, where: str, strength: float, wanted: float, is_tiered: bool) -> Fault:
    mean = math.floor(strength * 1000) / 1000 if math.isfinite(strength) else strength
    weak = "too weak for the next tier" if is_tiered else "too weak"
    message = (
        f"`{name}` is {weak}: {where} it is on average {number(mean)} of the true distance, and {number(wanted)} "
        "is needed."
    )
    return Fault("too_weak", message, "What else has to be done in every solution from this state?")
