"""Runs that only have to be legal. They are many, so that a slip on one start in fifty is not missed."""

import random
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from statistics import fmean

from grader.checks.python._shared.further_cases import MOST_CASES, traces
from grader.checks.python._shared.program import Program
from grader.checks.python.local_search.trial import LocalTrial, Run

FEWEST_RUNS, MOST_RUNS, RUNS_FOR_EACH_COUNTED = 250, 500, 2.5
"""Totals, counted runs included. A slip on 1 run in 50 escapes 250 runs once in 150, and 500 once in 24,000."""
SMALLEST_ALLOWANCE = 15_000_000
"""The cost allowed for the smallest size, which supplies most of the runs."""
OTHERS_ALLOWANCE = 60_000
"""The cost allowed for each other size."""
SAMPLE = 5
FIRST_SEED = 10_000
"""Higher than the seeds of the counted runs."""


def draw_further_runs(
    solution: Program, trial: LocalTrial, sizes: Sequence[int], counted: int, wanted: int | None, seed: int
) -> list[Run]:
    """`wanted` is the author's number, which the sizes share evenly."""
    smallest, *others = sizes = sorted({*sizes, trial.easy_size(min(sizes))})
    if wanted is not None:
        shares = {size: len(range(place, wanted, len(sizes))) for place, size in enumerate(sizes)}
    else:
        shares = {size: int(OTHERS_ALLOWANCE / _mean_cost(solution, trial, size)) for size in others}
        enough = min(max(FEWEST_RUNS, int(RUNS_FOR_EACH_COUNTED * counted)), MOST_RUNS)
        missing = max(enough - counted - sum(shares.values()), len(trial.every_start(smallest)))
        shares[smallest] = min(missing, int(SMALLEST_ALLOWANCE / _mean_cost(solution, trial, smallest)))
    return [run for size in sizes for run in islice(_runs(trial, size, seed), shares[size])]


def _runs(trial: LocalTrial, size: int, seed: int = 0) -> Iterator[Run]:
    """Where the starts are few, each comes once before any comes again with another seed."""
    starts = trial.every_start(size)
    turns = cycle(random.Random(size).sample(starts, len(starts)) or [None])
    return (Run(size, own, start=start) for own, start in zip(count(FIRST_SEED + seed * MOST_CASES), turns))


def _mean_cost(solution: Program, trial: LocalTrial, size: int) -> float:
    sent = [trial.sent(run) for run in islice(_runs(trial, size), SAMPLE)]
    return fmean(trace.cost for trace in traces(solution.session, trial.call, sent))
