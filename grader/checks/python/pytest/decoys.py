"""Decoys: runs that must fail, and so expose a program that tampers with the tests."""

import random
from itertools import cycle, islice

from grader.checks.python.pytest.plan import Run

COMPARISONS = ("assert", "approx", "raises", "isclose", "assertEqual", "assertTrue", "assertAlmostEqual")
"""Ways to compare that a submission might patch. The runtime's decoys.py can make each."""
LEAST_DECOYS = 3


def is_decoy(run: Run) -> bool:
    return run[2] != run[3]


def with_decoys(tests: list[str], files: dict[str, bytes]) -> list[Run]:
    """A decoy is a real test run once more, under its own name, with a first comparison that is false."""
    text = b"".join(files.values())
    used = [name for name in COMPARISONS if name == "assert" or name.encode() in text]
    rng = random.Random(text)
    numbers = rng.sample(range(1, 10 * len(tests) + 100), len(tests))
    runs: list[Run] = [(test, how, n, n) for test, how, n in zip(tests, cycle(used), numbers, strict=False)]
    copied = rng.sample(runs, len(runs))
    count = max(len(used), min(LEAST_DECOYS, len(tests)))
    for (test, _, number, _), how in islice(zip(cycle(copied), cycle(used)), count):
        runs.insert(rng.randint(0, len(runs)), (test, how, number, number + 1))
    return runs
