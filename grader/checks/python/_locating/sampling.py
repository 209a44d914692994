"""Chooses the few dozen cases on which a wrong program is traced, and its edits are screened."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from grader.checks._shrinking import shrink
from grader.checks.python._shared.budgets import is_stopped
from grader.checks.python._shared.watch import Enough, SeenCase, WatchedBench, seen
from grader.engines.python import Budget

FAILING, PASSING = 12, 30
ENOUGH_FAILING = 60
"""Grading is ended once so many cases have failed, and enough have passed; or four times as many in any event."""
SECONDS_A_CASE = 0.01
"""A costlier case is taken only if there are hardly any others."""
FEWEST = 2
TIMES_OWN_STEPS, LEAST_STEPS, MOST_STEPS_OF_A_LOOP = 8, 5000, 30_000
PATIENT_STEPS = 150_000
"""A wrong program may give up early, and its repair then does far more work than it did."""
TRIES_TO_SHRINK = 200
NEIGHBOURS = 8
"""So many of the passing cases are simpler forms of the simplest failing one. They differ from it in little."""


class Survey:
    """The cases that a watched grading has run, in their order."""

    def __init__(self, bench: WatchedBench) -> None:
        self._bench = bench
        self._seen: dict[tuple[int, int], SeenCase] = {}
        self.is_complete = False
        self.has_findings = False

    def run(self, grade: Callable[[], bool], *, ends_early: bool) -> None:
        """`grade` says whether there are findings."""

        def note(cases: Sequence[SeenCase]) -> None:
            self._seen |= {(id(each.judge), id(each.case)): each for each in cases}
            failing = len(self.failing())
            if ends_early and failing >= ENOUGH_FAILING * (1 if len(self._seen) - failing >= PASSING else 4):
                raise Enough

        self._bench.on_cases = note
        with suppress(Enough):
            self.has_findings, self.is_complete = grade(), True
        self._bench.on_cases = lambda cases: None

    def failing(self) -> list[SeenCase]:
        """A case that ran out of budget outside a loop may only be slow, and is left out."""
        failed = (each for each in self._seen.values() if not each.passed)
        return [
            each for each in failed if not (each.failure and is_stopped(each.failure) and not each.failure.is_stuck)
        ]

    def failing_share(self) -> float:
        return len(self.failing()) / max(1, len(self._seen))

    def sample(self) -> list[SeenCase]:
        """The failing cases, and then the passing ones."""
        failing = _spread(self._cheap(self.failing()), FAILING)
        passing = _spread(self._cheap([each for each in self._seen.values() if each.passed]), PASSING)
        if not failing:
            return passing
        simplest, neighbours = _shrunk(failing[0], budget_for([*failing, *passing]))
        return [*([simplest] if simplest is not failing[0] else []), *failing, *passing, *neighbours]

    def _cheap(self, cases: list[SeenCase]) -> list[SeenCase]:
        cheap = [each for each in cases if own_steps(each) * self._bench.seconds_a_step <= SECONDS_A_CASE]
        return cheap if len(cheap) >= FEWEST else sorted(cases, key=own_steps)[:FEWEST]


def own_steps(case: SeenCase) -> int:
    """What it takes if the program ends on it."""
    return 0 if case.failure and case.failure.is_endless else case.steps


def budget_for(cases: Sequence[SeenCase], *, patient: bool = False) -> Budget:
    """Enough for an edited program to do these cases in another way, and little enough that a loop is cheap."""
    steps = max(LEAST_STEPS, TIMES_OWN_STEPS * max(map(own_steps, cases)))
    if any(each.failure for each in cases):
        steps = max(steps, MOST_STEPS_OF_A_LOOP)
    if patient:
        steps = max(steps, PATIENT_STEPS)
    return Budget(steps, 0.1 + steps / 200_000)


def run_cases(cases: Sequence[SeenCase], budget: Budget) -> list[tuple[SeenCase, Any]]:
    """The first of these cases, which share a judge, run anew: at least one. Each comes with its trace, if any."""
    session, judge = cases[0].session, cases[0].judge
    inputs = [each.case for each in cases]
    results = session.measure(judge.call, list(map(judge.sent, inputs)), budget, judge.isolation)
    judge.preview(inputs, [result.outcome for result in results])
    return [(seen(session, judge, case, result), result.trace) for case, result in zip(inputs, results, strict=False)]


def _spread(cases: list[SeenCase], most: int) -> list[SeenCase]:
    """In their order, and more from the start, where the simple ones are."""
    if len(cases) <= most:
        return cases
    spare = len(cases) - most
    return [cases[number + round(spare * (number / (most - 1)) ** 2)] for number in range(most)]


def _shrunk(failing: SeenCase, budget: Budget) -> tuple[SeenCase, list[SeenCase]]:
    """The simplest failing case that is quickly found, and the passing ones that were tried last."""
    tried: list[SeenCase] = []

    def run(batch: Sequence[Any]) -> list[SeenCase]:
        results = [each for each, _ in run_cases([failing._replace(case=case) for case in batch], budget)]
        tried.extend(results)
        return results

    simplest = failing
    with suppress(Enough):
        _, simplest = shrink(
            failing.case,
            failing,
            simpler=failing.judge.simpler,
            run=run,
            shows_fault=lambda _, each: not each.passed and bool(each.failure) == bool(failing.failure),
            is_cheap=lambda each: True,
            tries=TRIES_TO_SHRINK // (10 if failing.failure and failing.failure.is_endless else 1),
        )
    return simplest, [each for each in tried if each.passed][-NEIGHBOURS:]
