"""How many inferences a goal gets in the Prolog checks, and how many more a slow program is given.

A goal first runs on its case's budget. If it passes that, and the author set no `budget`, it is run again on more:
a little more if it shows a sign of a loop (runtimes/prolog/running/loop_signs.pl), and up to the allowance if it
does not.
"""

import math
import re
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from grader.checks._allowance import Allowance
from grader.checks.base import Bench

LEAST_BUDGET = 1_000_000
SLOWDOWN = 200
"""A case's budget is this many times the solution's inferences."""
AUTHORS_BUDGET = 50_000_000
"""What the solution may take for one goal."""

INFERENCES_PER_SECOND = 15_000_000
"""The fixed rate at which inferences are charged to the allowance."""
SLOWEST_INFERENCES_PER_SECOND = 500_000
"""CPU time up to this rate is explained by a run's inferences."""
SPARE_SECONDS = 2
BACKSTOP, SHORT_BACKSTOP = 0.25, 0.05
"""The CPU seconds, beyond what its budget and its inferences explain, for a run with a sign of a loop."""

STEP = 8
"""Each new run of a case gets this many times the budget of the last."""
SLOW_CASE = 100_000
"""A program that finished a case which cost this much is known to be slow."""
ENOUGH_CASES = 30
OWN_SLOWDOWN = 100
"""A sign of a loop is ignored below this many times the inferences of the program's costliest finished case."""
INFERENCES_PER_COUNT = 20
"""It is also ignored below this many times the largest number in the case, which the program may count up to."""
SIGN_INFERENCES = {"descends": 30_000_000, "doubles": 30_000_000}
WEAK_SIGN_INFERENCES = 240_000_000
"""It is ignored below these too, divided among up to `ENOUGH_CASES` cases, since few cases set no norm."""

_INTEGER = re.compile(r"(?<![\w.])\d{5,8}(?![\w.])")


def budget_for(inferences: int, authors_budget: int | None, least: int = LEAST_BUDGET) -> int:
    """The budget of a case on which the solution takes so many inferences."""
    return authors_budget or max(least, SLOWDOWN * inferences)


def cpu_seconds(budget: int, raised_to: int = 0) -> float:
    """The CPU time after which a run is stopped whatever it does."""
    return SPARE_SECONDS + budget / SLOWEST_INFERENCES_PER_SECOND + 2 * raised_to / INFERENCES_PER_SECOND


@dataclass(frozen=True)
class Overrun:
    """A run that was stopped at its budget of inferences, or of CPU time."""

    budget: int
    sign: str | None
    """The sign of a loop that the run showed, if any."""


class _LoopingProblems:
    """The problems of one submission in which a query was stopped for good."""

    def __init__(self, bench: Bench) -> None:
        self.problems: set[object] = set()

    def close(self) -> None:
        self.problems.clear()


class Budgeter:
    """Decides, for one problem, whether a case over its budget is retried, left out, too slow or a loop.

    `groups` counts the problem's cases by scoring group, such as a mode. Each must finish enough of its cases.
    A problem with one group calls it None.
    """

    def __init__(self, bench: Bench, groups: Mapping[Hashable, int], authors_budget: int | None) -> None:
        self._share = bench.tool(Allowance).share()
        self._groups = groups
        self._fixed = authors_budget is not None
        self._finished: Counter[Hashable] = Counter()
        self._highest_cost = 0
        self._last_needed = 0
        self._overran = False
        self._looping = bench.tool(_LoopingProblems).problems
        self._forfeited = 0.0

    @property
    def is_slow(self) -> bool:
        return self._highest_cost >= SLOW_CASE and not self._fixed

    @property
    def _looped(self) -> bool:
        """One loop elsewhere changes nothing here, but a submission full of loops has to be cheap."""
        return self in self._looping or len(self._looping) >= 2

    @property
    def is_full_of_loops(self) -> bool:
        """Whether two other problems of the submission have looped."""
        return len(self._looping - {self}) >= 2

    @property
    def is_spent(self) -> bool:
        return self._left() == 0

    @property
    def batch_size(self) -> int:
        """How many cases fit into one request's CPU time."""
        return 1 + 5 * LEAST_BUDGET // max(1, self._highest_cost)

    @property
    def backstop(self) -> float:
        return SHORT_BACKSTOP if self._looped else BACKSTOP

    def charge(self, inferences: int, seconds: float = 0) -> None:
        """Count a run, finished or not. Under an author's budget only the time that inferences do not explain."""
        self._share.spend(_uncounted(inferences, seconds))
        if not self._fixed:
            self._share.spend(inferences / INFERENCES_PER_SECOND)

    def finished(self, inferences: int, budget: int, group: Hashable = None, seconds: float = 0) -> None:
        """Note a case that ended. If it needed more than its own `budget`, the next ones start near its cost."""
        self._finished[group] += 1
        self._highest_cost = max(
            self._highest_cost, inferences + int(_uncounted(inferences, seconds) * INFERENCES_PER_SECOND)
        )
        if inferences > budget:
            self._last_needed = inferences

    def finished_cheaply(self, count: int, group: Hashable) -> None:
        self._finished[group] += count

    def overran(self) -> None:
        self._overran = True

    def first_budget(self, budget: int, group: Hashable = None) -> int:
        if self in self._looping and self.is_full_of_loops and not (self._fixed or self._finished.total()):
            return budget // STEP  # it has done nothing but loop; a run with no sign of a loop still gets more
        return max(budget, min(4 * self._last_needed, self._affordable(group)))

    def capped(self, wanted: int, budget: int) -> int:
        """As much of `wanted` as the allowance has room for, and never less of it than the case's `budget`."""
        return min(wanted, budget if self._fixed else max(budget, self._left()))

    def next_budget(self, overrun: Overrun, case: str, group: Hashable = None) -> int | None:
        """The budget for another run, if the case deserves one. `case` is its query and its expected answer."""
        if self._fixed:
            return None
        limit = self._affordable(group)
        if overrun.sign:
            # Such a case is never left out just to save time, since it may be a loop.
            limit = min(self._loop_threshold(overrun.sign, case), self._left())
        wanted = max(STEP * overrun.budget, 4 * self._last_needed)
        budget = limit if 4 * wanted > limit else wanted
        return budget if budget >= 2 * overrun.budget else None

    def is_loop(self, overrun: Overrun, case: str) -> bool:
        """Whether a case that gets no further run is `no_termination`. If not, it is only slow."""
        if self._fixed:
            return True
        if not overrun.sign:
            return False
        # A slow program may have used up the allowance before this case had a fair run.
        return not self.is_slow or 2 * overrun.budget > min(
            self._loop_threshold(overrun.sign, case), 10 * self._highest_cost
        )

    def may_leave_out(self, group: Hashable = None) -> bool:
        """Whether a case that is too costly to finish costs no points."""
        return self.is_slow and not self._missing(group, 1 / 2)

    def should_skip(self, group: Hashable = None) -> bool:
        """Whether a case that has not been run is better left out."""
        return self.may_leave_out(group) and (self.is_spent or (self._overran and not self._affordable(group)))

    def found_loop(self) -> None:
        """Record a loop, which lowers the threshold for the problem's other cases."""
        self._looping.add(self)

    def found_too_slow(self) -> None:
        """To later problems this counts as having used the whole share, which finishing would have done."""
        self._forfeited += self._share.left
        self._share.spend(self._share.left)

    def _left(self) -> int:
        return int(max(0, self._share.seconds - self._share.spent + self._forfeited) * INFERENCES_PER_SECOND)

    def _affordable(self, group: Hashable) -> int:
        if self.is_slow and not self._missing(group, 3 / 4):
            return int(self._share.spare * INFERENCES_PER_SECOND)
        each_case = self._left() // max(1, sum(self._missing(each, 1 / 2) for each in self._groups))
        hopeless = self._forfeited and not self.is_slow
        return min(each_case, STEP * LEAST_BUDGET) if hopeless else each_case

    def _missing(self, group: Hashable, part: float) -> int:
        """How many more of the group's cases must be finished: that part of them, or enough."""
        enough = max(5, math.ceil(ENOUGH_CASES / len(self._groups)))
        return max(0, min(enough, math.ceil(part * self._groups.get(group, 0))) - self._finished[group])

    def _loop_threshold(self, sign: str, case: str) -> int:
        cases = min(ENOUGH_CASES, sum(self._groups.values()))
        least = 0 if self._looped else SIGN_INFERENCES.get(sign, WEAK_SIGN_INFERENCES) // cases
        counting = INFERENCES_PER_COUNT * max(map(int, _INTEGER.findall(case)), default=0)
        return max(least, OWN_SLOWDOWN * self._highest_cost, counting if counting < WEAK_SIGN_INFERENCES else 0)


def _uncounted(inferences: int, seconds: float) -> float:
    # A few milliseconds are noise, and must not make the charges differ from run to run.
    return max(0, seconds - 0.02 - inferences / SLOWEST_INFERENCES_PER_SECOND)
