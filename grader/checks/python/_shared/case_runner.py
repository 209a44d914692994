"""Runs a problem's cases under growing budgets, so that loops are found cheaply and slow programs finish.

Every case first gets a small budget. One that runs out of it in a loop gets the full budget at once, since it may end
the examination. One that runs out elsewhere is put off, and tried again with more when the others are done.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from grader.checks._shrinking import shrink
from grader.checks.python._shared.budgets import Budgets, is_stopped
from grader.checks.python._shared.program import Program
from grader.engines.python import Budget, Failure, Isolation, Measured
from grader.engines.python.budget import cpu_seconds_of

if TYPE_CHECKING:
    from grader.checks.python._shared.examiner import Trial

Case = TypeVar("Case")

MOST_INTERRUPTIONS = 3
"""How often the run resumes after a failure has cut a batch short."""
MOST_TRIES = 10_000
WORK_TO_SHRINK = 12_000_000
WORK_TO_SHRINK_A_LOOP = 3_000_000
FURTHER_WORK, FURTHER_WORK_A_CASE = 6_000_000, 2000
SLOW_WORK = 6_000_000
"""A program is known to be slow once the cases that it finished have taken this much."""
HEADROOM = 4
"""A slow program's budget for a case: this factor times an even share, or times a case that it finished."""
WORK_ON_FAILURES, WORK_A_RESTART = 6_000_000, 20_000
"""What loops and exceptions may take while a faulty program's other cases are run for partial credit."""
LEAST_WORK_TO_SCORE, CASES_FOR_A_NORM = 10_000, 20
"""Once so many of those have finished, the next ones get only a few times what the costliest took."""
BATCH_TO_SCORE = 500
LOOPS_IN_A_ROW = 8
"""After so many cases that do not end, with none between them that does, the rest are not worth running."""
COSTLY_CAUSES = frozenset({"cpu", "loop", "slow", "no_way_out", "memory", "asleep", "disk", "output", "undefined"})
"""Failures that are slow to reproduce, or the same on every case. They are not shrunk."""


@dataclass
class Results(Generic[Case]):
    outcomes: dict[int, Any] = field(default_factory=dict)
    """By case index."""
    runaway: tuple[int, Case, Failure] | None = None
    """A case that exhausted the full budget: its index, its shrunk form and the failure."""
    left_out: int = 0
    costs: list[tuple[int, int]] = field(default_factory=list)
    """The work and the index of each case whose cost was reported."""
    work: int = 0
    """The total work of the cases that have an outcome."""


class CaseRunner(Generic[Case]):
    def __init__(self, program: Program, trial: Trial[Case]) -> None:
        self._program, self._trial = program, trial
        self._budgets = Budgets(program, trial.call, trial.budget)
        self._budget = self._budgets.small(trial.quick_steps)
        """The budget of each case in a batch. It grows once the program has proved slow."""
        self._is_slow = False
        self.isolation: Isolation = trial.isolation

    def run(self, cases: Sequence[Case]) -> Results[Case]:
        """Run the basic cases. Stops early on a fault that is costly to reproduce, or when the allowance is spent."""
        results: Results[Case] = Results()
        pending = list(range(len(cases)))
        while pending := self._run_round(cases, pending, results):
            if self._has_fault(cases, results):
                break
            if (left := self._left(cases, results)) < self._trial.quick_steps:
                self._give_up(cases, pending, results)
                break
            self._grow(max(HEADROOM * left // len(pending), HEADROOM * self._budget.steps))
        return results

    def run_further(self, cases: Sequence[Case]) -> Results[Case]:
        """The outcomes of the cases that fit into a small total. Only a proved loop counts as not ending."""
        left = FURTHER_WORK + FURTHER_WORK_A_CASE * len(cases)
        outcomes: dict[int, Any] = {}
        start = interruptions = 0
        while start < len(cases) and left > 0 and interruptions <= MOST_INTERRUPTIONS:
            budget = replace(self._budgets.small(FURTHER_WORK // 3), batch_seconds=cpu_seconds_of(left))
            batch = cases[start : start + self._trial.largest_batch]
            results = self._measure(batch, budget)
            interruptions += len(results) < len(batch)
            for number, result in enumerate(results, start):
                if left > 0 and (not _is_endless(result.outcome) or result.outcome.cause == "no_way_out"):
                    outcomes[number] = result.outcome
                left -= result.work
            start += len(results)
        return Results(outcomes)

    def completed(self, cases: Sequence[Case], results: Results[Case]) -> dict[int, Any]:
        """The outcomes by case index, with those that a fault cut off as far as they are cheap to get.

        These run in a shuffled order, so that those which are reached are of every size.
        """
        outcomes = dict(results.outcomes)
        if results.runaway:
            outcomes[results.runaway[0]] = results.runaway[2]
        pending = [number for number in range(len(cases)) if number not in outcomes]
        random.Random(0).shuffle(pending)
        for_failures = WORK_ON_FAILURES >> self._program.loops.stopped
        needed, finished = HEADROOM * max(results.costs, default=(0, 0))[0], 0
        in_a_row = 0
        while pending and for_failures > 0 and in_a_row < LOOPS_IN_A_ROW:
            if not (left := self._budgets.left(is_needed=False)):
                break
            work = max(needed, LEAST_WORK_TO_SCORE if finished >= CASES_FOR_A_NORM else self._trial.quick_steps)
            batch, pending = pending[:BATCH_TO_SCORE], pending[BATCH_TO_SCORE:]
            budget = replace(self._budgets.small(min(work, left)), batch_seconds=cpu_seconds_of(left))
            measured = self._measure([cases[number] for number in batch], budget)
            pending[:0] = batch[len(measured) :]
            for_failures -= WORK_A_RESTART if len(measured) < len(batch) else 0
            for number, result in zip(batch, measured, strict=False):
                if not isinstance(result.outcome, Failure):
                    self._budgets.spend(result)
                    needed, finished = max(needed, HEADROOM * result.work), finished + 1
                elif is_stopped(result.outcome) and self._deserves_more(result.outcome, budget, results):
                    self._budgets.spend(result._replace(steps=budget.steps))
                    needed = HEADROOM * work
                    pending.append(number)
                    continue
                else:
                    for_failures -= self._cost_of_failure(result, budget)
                in_a_row = in_a_row + 1 if _is_endless(result.outcome) else 0
                outcomes[number] = result.outcome
        return outcomes

    def _deserves_more(self, stop: Failure, budget: Budget, results: Results[Case]) -> bool:
        """Whether a case that ran out of a small budget may be only slow."""
        if self._budgets.is_set_by_author and budget.steps >= self._budgets.full().steps:
            return False
        return stop.cause != "loop" and not (stop.is_stuck and results.runaway)

    def _cost_of_failure(self, result: Measured, budget: Budget) -> int:
        """Its work, or an estimate where the worker ended before it could report any."""
        if result.outcome.cause == "loop" and not result.work:  # killed inside a library, with its time used up
            return result._replace(cpu_seconds=budget.cpu_seconds).work
        if is_stopped(result.outcome) or result.outcome.cause == "no_way_out":
            return max(result.work, budget.steps)
        return result.work if self._is_cheap(result.outcome) else max(result.work, SLOW_WORK)

    def alone(self, case: Case) -> Any:
        """The outcome in a fresh process. It is not counted against the allowance, since the case has been."""
        most = max(self._budgets.left(), HEADROOM * self._budget.steps)
        budget = self._budgets.full(most=most, numbers=self._trial.numbers(case))
        return self._measure([case], budget, "shared")[0].outcome

    def shrunk(self, case: Case, outcome: Any, kind: str) -> tuple[Case, Any]:
        """The simplest case found to show this kind of fault, within a bounded effort."""
        if not self._program.explain or not self._is_cheap(outcome):
            return case, outcome
        is_loop = kind == "no_termination"
        left = WORK_TO_SHRINK_A_LOOP >> self._program.loops.stopped if is_loop else WORK_TO_SHRINK
        budget = self._budgets.small(self._trial.quick_steps if is_loop else min(self._budget.steps, left))

        def run(batch: Sequence[Case]) -> list[Any]:
            nonlocal left
            results = self._measure(batch, replace(budget, batch_seconds=cpu_seconds_of(left)))
            left -= sum(result.work for result in results)
            return [result.outcome for result in results]

        def shows_fault(candidate: Case, result: Any) -> bool:
            if isinstance(result, Failure):
                return self._program.fault_in_case(self._trial.name, result).kind == kind
            fault = self._trial.fault(candidate, result)
            return fault is not None and fault.kind == kind

        def is_cheap(result: Any) -> bool:
            return left > 0 and self._is_cheap(result)

        simpler = self._trial.simpler
        return shrink(
            case, outcome, simpler=simpler, run=run, shows_fault=shows_fault, is_cheap=is_cheap, tries=MOST_TRIES
        )

    def _run_round(self, cases: Sequence[Case], pending: list[int], results: Results[Case]) -> list[int]:
        """Try each pending case once, and return those without an outcome; none if a fault ends the run."""
        put_off: list[int] = []
        interruptions = 0
        while pending and self._left(cases, results) > 0:
            batch = pending[: self._trial.largest_batch]
            taken, last = self._run_batch(cases, batch, results)
            number, pending = batch[taken - 1], pending[taken:]
            if not is_stopped(last):
                interruptions += taken < len(batch) and isinstance(last, Failure)
                if interruptions > MOST_INTERRUPTIONS or not self._is_cheap(last):
                    return []
            elif last.is_stuck or self._budgets.is_set_by_author:
                if not self._run_in_full(cases, number, last, results):
                    put_off.append(number)
                elif results.runaway or not self._is_cheap(results.outcomes[number]):
                    return []
            elif not put_off and self._has_fault(cases, results):
                return []
            elif self.isolation == "shared":
                # The call may be filling a table for all the others, and each stop loses it.
                self._grow(HEADROOM * self._budget.steps)
                pending.insert(0, number)
            else:
                put_off.append(number)
                if not self._is_slow:
                    self._grow(HEADROOM * self._budgets.left(is_needed=False) // (len(pending) + 1))
        return put_off + pending

    def _run_batch(self, cases: Sequence[Case], batch: list[int], results: Results[Case]) -> tuple[int, Any]:
        """How many of the batch were run, and the last one's outcome."""
        budget = self._budget
        if not self._budgets.is_set_by_author:
            left = self._left(cases, results)
            budget = replace(self._budgets.small(min(budget.steps, left)), batch_seconds=cpu_seconds_of(left))
        measured = self._measure([cases[number] for number in batch], budget)
        for taken, (number, result) in enumerate(zip(batch, measured, strict=False), start=1):
            self._record(number, result, results)
            if result.steps and self._left(cases, results) <= 0:  # here, and not where the worker's clock stopped it
                return taken, result.outcome
        return len(measured), measured[-1].outcome

    def _run_in_full(self, cases: Sequence[Case], number: int, stop: Failure, results: Results[Case]) -> bool:
        """Rerun a stopped case with the full budget. False if the allowance ran out before it had an outcome."""
        case = cases[number]
        self._note_costliest(cases, results)
        if not self._is_slow and self._program.explain and self._is_cheap(stop):
            # If it is only slow, shrinking would end on a case that it gets through, so try a little longer first.
            [result] = self._measure([case], self._budgets.small(10 * self._trial.quick_steps), "shared")
            if not is_stopped(result.outcome):
                return self._record_slow(number, result, results)
            simplest, its_stop = self.shrunk(case, stop, "no_termination")
            if simplest is not case:
                result = self._measure_in_full(simplest)
                if self._record_runaway(number, simplest, its_stop, result.outcome, results):
                    return True
                self._budgets.spend(result)
                self._budgets.costliest = max(self._budgets.costliest, result.work)
        result = self._measure_in_full(case)
        if self._record_runaway(number, case, stop, result.outcome, results):
            return True
        if _is_endless(result.outcome):
            self._budgets.spend_all()
            return False
        return self._record_slow(number, result, results)

    def _measure_in_full(self, case: Case) -> Measured:
        solutions = 0 if self._budgets.is_set_by_author else self._solutions_work(case)
        budget = self._budgets.full(solutions, numbers=self._trial.numbers(case))
        [result] = self._measure([case], budget, "shared")
        return result._replace(outcome=self._budgets.final(result.outcome, budget, solutions))

    def _record_runaway(self, number: int, case: Case, first: Failure, outcome: Any, results: Results[Case]) -> bool:
        if not _is_endless(outcome) or outcome.cause == "slow":
            return False
        # Which limit a loop meets in the end depends on the machine. Where the first try was stopped does not.
        is_limit = is_stopped(outcome) or outcome.cause == "memory"
        results.runaway = number, case, first if is_limit and first.is_stuck else outcome
        return True

    def _record_slow(self, number: int, result: Measured, results: Results[Case]) -> bool:
        self._record(number, result, results)
        if HEADROOM * result.work > self._budget.steps:  # or it ran out only through what earlier cases left behind
            self._grow(HEADROOM * result.work)
        return number in results.outcomes

    def _record(self, number: int, result: Measured, results: Results[Case]) -> None:
        if is_stopped(result.outcome):
            self._budgets.spend(result if result.work else result._replace(steps=self._budget.steps))
            return
        results.outcomes[number] = result.outcome
        if result.work:
            self._budgets.spend(result)
            results.work += result.work
            results.costs.append((result.work, number))

    def _grow(self, work: int) -> None:
        self._is_slow = True
        self._budget = self._budgets.small(max(work, self._budget.steps))

    def _left(self, cases: Sequence[Case], results: Results[Case]) -> int:
        if self._budgets.is_set_by_author:
            return self._budgets.full().steps
        return self._budgets.left(is_needed=not self._may_leave_out(cases, results))

    def _may_leave_out(self, cases: Sequence[Case], results: Results[Case]) -> bool:
        return self._trial.may_leave_out and results.work >= SLOW_WORK and 2 * len(results.outcomes) > len(cases)

    def _give_up(self, cases: Sequence[Case], pending: list[int], results: Results[Case]) -> None:
        if self._may_leave_out(cases, results):
            results.left_out = len(pending)
        else:
            case = cases[pending[0]]
            results.runaway = pending[0], case, self._budgets.too_slow(self._solutions_work(case))

    def _note_costliest(self, cases: Sequence[Case], results: Results[Case]) -> None:
        by_cost = sorted(results.costs, reverse=True)
        right = (work for work, number in by_cost if self._trial.is_right(cases[number], results.outcomes[number]))
        self._budgets.costliest = max(self._budgets.costliest, next(right, 0))

    def _has_fault(self, cases: Sequence[Case], results: Results[Case]) -> bool:
        return not all(self._trial.is_right(cases[number], outcome) for number, outcome in results.outcomes.items())

    def _is_cheap(self, outcome: Any) -> bool:
        """Whether it costs little to see this outcome again."""
        return not isinstance(outcome, Failure) or not (outcome.cause in COSTLY_CAUSES or self._program.session.broken)

    def _solutions_work(self, case: Case) -> int:
        return self._program.solutions_steps(self._trial.call, self._trial.sent(case))

    def _measure(self, cases: Sequence[Case], budget: Budget, isolation: Isolation | None = None) -> list[Measured]:
        results = self._budgets.measure(list(map(self._trial.sent, cases)), budget, isolation or self.isolation)
        self._trial.preview(cases, [result.outcome for result in results])
        if self._program.watch:
            self._program.watch.saw(self._program.session, self._trial, cases, results)
        return results


def _is_endless(outcome: object) -> bool:
    return isinstance(outcome, Failure) and outcome.is_endless
