"""Pass marks from the binomial distribution, which a right program almost never misses by bad luck."""

import math

RISK = 1e-9
"""The most often that a right program may fail by bad luck."""


def fewest_successes(trials: int, rate: float, risk: float = RISK) -> int:
    """The largest k such that fewer than k successes in independent trials has a probability of at most `risk`."""
    if rate >= 1:
        return trials
    below = 0.0
    for successes in range(trials):
        below += probability(trials, successes, rate)
        if below > risk:
            return successes
    return trials


def probability(trials: int, successes: int, rate: float) -> float:
    """The probability of exactly this many successes."""
    failures = trials - successes
    ways = math.lgamma(trials + 1) - math.lgamma(successes + 1) - math.lgamma(failures + 1)
    return math.exp(ways + successes * math.log(rate) + failures * math.log1p(-rate))
