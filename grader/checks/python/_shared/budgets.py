"""The budget for one case, and how running out of it is reported.

Without an author's `budget`, a program may use the problem's share of the allowance. A program that stays in one run
of a loop is stopped sooner: the limit follows what it has needed on other cases, and what the solution needs here.
All amounts are work: steps, or as many as the CPU time stands for if that is more.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from grader.checks._allowance import too_slow
from grader.checks.python._shared.program import Program
from grader.engines.python import Budget, Call, Failure, Isolation, Measured
from grader.engines.python.budget import STEPS_PER_SECOND, cpu_seconds_of
from grader.engines.python.outcomes import OUT_OF_BUDGET

LOOP_WORK = (18_000_000, 5_000_000, 1_000_000, 500_000)
"""The minimum budget of one run of a loop, indexed by how often this submission was stopped in a loop."""
TIMES_COSTLIEST_CASE = 50
"""A loop may take this many times the costliest case that the program got right."""
TIMES_SOLUTION = 1000
WORK_PER_COUNT = 4
"""A loop may count up to a number in the case, at this much work a turn."""


def is_stopped(outcome: object) -> bool:
    """Whether a larger budget might have let the case finish."""
    return isinstance(outcome, Failure) and outcome.cause in OUT_OF_BUDGET


class Budgets:
    """Hands out one problem's budgets, and charges the work done to its share of the allowance."""

    def __init__(self, program: Program, call: Call, authors_steps: int | None) -> None:
        self._program, self._call, self._authors_steps = program, call, authors_steps
        self._share = program.allowance.share()
        self.costliest = 0
        """The work of the costliest case that the program got right."""

    @property
    def is_set_by_author(self) -> bool:
        return self._authors_steps is not None

    def left(self, is_needed: bool = True) -> int:
        """The work that is left for cases that are needed for a verdict, or for those that could be left out."""
        return int((self._share.left if is_needed else self._share.spare) * STEPS_PER_SECOND)

    def spend(self, result: Measured) -> None:
        self._share.spend(result.work / STEPS_PER_SECOND)

    def spend_all(self) -> None:
        self._share.spend(self._share.left)

    def small(self, work: int) -> Budget:
        """A budget for a first try. Running out of it is not a fault."""
        budget = Budget.of_work(work, self._loop_work(0))
        return replace(budget, steps=min(work, self._authors_steps or work))

    def full(self, solutions_work: int = 0, most: int | None = None, numbers: Iterable[int] = ()) -> Budget:
        """The budget whose exhaustion is a fault. `most` replaces what is left of the allowance."""
        if self._authors_steps is not None:
            return Budget.of_steps(self._authors_steps)
        work = max(1, self.left() if most is None else most)
        counting = [WORK_PER_COUNT * abs(number) for number in numbers]
        return Budget.of_work(work, max([self._loop_work(solutions_work), *(each for each in counting if each < work)]))

    def measure(
        self,
        cases: Sequence[object],
        budget: Budget,
        isolation: Isolation,
        answer: Callable[[tuple[Any, ...]], object] | None = None,
    ) -> list[Measured]:
        """Run a batch, which may end early. The caller charges the results with `spend`."""
        if not self.is_set_by_author:
            budget = replace(budget, batch_seconds=min(budget.batch_seconds, cpu_seconds_of(self.left())))
        return self._program.session.measure(self._call, cases, budget, isolation, answer)

    def final(self, outcome: Any, budget: Budget, solutions_work: int = 0) -> Any:
        """Classify an outcome under the full budget: running out without a loop becomes `slow`."""
        if not is_stopped(outcome) or self.is_set_by_author:
            return outcome
        if outcome.cause == "loop" and budget.loop_steps <= budget.steps:
            self._program.loops.stopped += 1
            return outcome
        return replace(self.too_slow(solutions_work), frames=outcome.frames[:1])

    def too_slow(self, solutions_work: int = 0) -> Failure:
        steps = int(self._share.seconds * STEPS_PER_SECOND)
        return Failure("slow", too_slow(steps, "steps, or the time of so many", solutions_work))

    def _loop_work(self, solutions_work: int) -> int:
        least = LOOP_WORK[min(self._program.loops.stopped, len(LOOP_WORK) - 1)]
        return max(least, TIMES_COSTLIEST_CASE * self.costliest, TIMES_SOLUTION * solutions_work)
