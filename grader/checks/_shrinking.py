"""Greedy shrinking: keep taking the first simpler case that still shows the fault."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TypeVar

Case = TypeVar("Case")
Outcome = TypeVar("Outcome")

CANDIDATES = 24
"""The number of simpler cases in one batch."""


def shrink(
    case: Case,
    outcome: Outcome,
    *,
    simpler: Callable[[Case], Iterable[Case]],
    run: Callable[[Sequence[Case]], Sequence[Outcome]],
    shows_fault: Callable[[Case, Outcome], bool],
    is_cheap: Callable[[Outcome], bool],
    tries: int,
) -> tuple[Case, Outcome]:
    """The simplest case found, with its outcome.

    `simpler` gives strictly simpler cases, the boldest first. `run` gives the outcomes of the first cases of a batch,
    at least one. Shrinking ends when no simpler case shows the fault, when `tries` cases have been run, or when a batch
    ends on an outcome that is too costly to see again.
    """
    untried = iter(simpler(case))
    batch: list[Case] = []
    while tries > 0 and (batch := [*batch, *islice(untried, CANDIDATES - len(batch))]):
        outcomes = run(batch)
        tries -= len(outcomes)
        results = zip(batch, outcomes, strict=False)
        if found := next((result for result in results if shows_fault(*result) and is_cheap(result[1])), None):
            case, outcome = found
            untried, batch = iter(simpler(case)), []
        elif is_cheap(outcomes[-1]):
            batch = batch[len(outcomes) :]
        else:
            break
    return case, outcome
