"""Finds some cases that a program fails and some that it passes, on small budgets."""

import random
from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from grader.checks.prolog._locating.case_set import PlannedCase, spread
from grader.checks.prolog._locating.trials import UNCHANGED, Trials

LEAST_BUDGET = 4000
"""It is small since an edit can make a term grow, and then time grows with the square of the inferences."""
SLOWDOWN = 20
"""A case's first budget is this many times the solution's inferences."""
RAISE = 8
OWN_SLOWDOWN = 4
"""An edited program may take this many times the inferences of the submitted one."""

SIMPLEST = 32
"""So many cases are run first, and the others in a random order, so many at a time or more."""
MOST_FAILING, MOST_PASSING = 24, 96
MOST_STOPPED = 6
"""For each group of cases."""
SECONDS, MOST_SECONDS = 0.3, 1.2
"""Of counted work: once a case has failed, and while none has."""


class SampledCase(NamedTuple):
    place: int
    passed: bool
    inferences: int
    stopped: bool
    budget: int
    """For an edited program."""


def small_budget(case: PlannedCase, slowdown: float = 1) -> int:
    return min(case.budget, int(slowdown * max(LEAST_BUDGET, SLOWDOWN * case.used)))


def sample_of(trials: Trials, *, loops: bool) -> list[SampledCase]:
    """The simplest first. A case that passes its budget fails if the program `loops`, and else gets a larger one."""
    planned, began = trials.cases.cases, trials.effort.spent
    later = list(range(SIMPLEST, len(planned)))
    random.Random(0).shuffle(later)
    waiting = [*range(min(SIMPLEST, len(planned))), *later]
    failing: list[SampledCase] = []
    passing: list[SampledCase] = []
    stopped: Counter[Hashable] = Counter()
    slowdown, size = 1, 4
    while waiting and (len(failing) < MOST_FAILING or len(passing) < MOST_PASSING):
        if trials.effort.spent - began > (SECONDS if failing else MOST_SECONDS):
            break
        budgets = {place: small_budget(planned[place], slowdown) for place in waiting[:size]}
        before = trials.effort.spent
        [results] = trials.run([UNCHANGED], budgets)
        size *= 2 if trials.effort.spent - before < SECONDS / 8 else 1
        for place, result in list(results.items()):
            is_cut_short = result.stopped and budgets[place] < planned[place].budget
            if is_cut_short and not loops:
                slowdown *= RAISE
                del results[place]
                continue
            stopped[planned[place].group] += result.stopped
            own = 0 if result.stopped else OWN_SLOWDOWN * result.inferences
            budget = min(planned[place].budget, max(small_budget(planned[place]), own))
            (passing if result.passed else failing).append(SampledCase(place, *result, budget))
        waiting = [each for each in waiting if each not in results and stopped[planned[each].group] < MOST_STOPPED]
    return sorted([*spread(sorted(failing), MOST_FAILING), *spread(sorted(passing), MOST_PASSING)])
