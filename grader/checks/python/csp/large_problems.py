"""Problems that take enough work to show a limit that is built into a function."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, count, pairwise

from grader.checks.python.csp.task import Task
from grader.oracles.csp import CSP, Name, constrained

USUAL = 150
"""The size that every program gets."""
LARGEST = 30_000
MOST_PIGEONS = 9


@dataclass(frozen=True)
class LargeCase:
    """Like a `Case`, but shown by its description and not by its table, and never shrunk."""

    csp: CSP
    arguments: tuple[Name, ...]
    expected: tuple[tuple[Name, ...], ...]
    words: str
    definition: tuple[str, str, str]
    """Python for the domains, the pairs of neighbours and the constraint."""

    def snippet(self) -> list[str]:
        domains, edges, rule = self.definition
        return [
            "from types import SimpleNamespace",
            "",
            f"domains = {domains}",
            "neighbors = {x: [] for x in domains}",
            f"for x, y in {edges}:",
            "    neighbors[x].append(y)",
            "    neighbors[y].append(x)",
            "csp = SimpleNamespace(variables=list(domains), domains=domains, neighbors=neighbors)",
            f"csp.constraints = lambda A, a, B, b: {rule}",
        ]


@lru_cache(maxsize=8)
def large_cases(task: Task, size: int) -> tuple[LargeCase, ...]:
    if task == "forward_check":
        return _star(size), _wide(size, (0, size))
    if task == "arc_consistency":
        return _wide(size, ()), _chain(size)
    return _wide(size, ()), *_pigeonholes(size), _chain(size)


def _equal(x: Name, a: Name, y: Name, b: Name) -> bool:
    return a == b


def _chain(size: int) -> LargeCase:
    """What the last variable forces has to travel the whole way back."""
    domains: dict[Name, Sequence[Name]] = {x: [0, 1] if x < size else [1] for x in range(size + 1)}
    return LargeCase(
        constrained(domains, pairwise(domains), _equal),
        (),
        ((1,),) * len(domains),
        f"a chain of {len(domains):,} variables that must all be equal",
        (f"{{x: [0, 1] for x in range({size})}} | {{{size}: [1]}}", f"[(x, x + 1) for x in range({size})]", "a == b"),
    )


def _star(size: int) -> LargeCase:
    domains: dict[Name, Sequence[Name]] = dict.fromkeys(range(size + 1), (0, 1))
    return LargeCase(
        constrained(domains, [(0, y) for y in range(1, size + 1)], _equal),
        (0, 1),
        ((1,),) * len(domains),
        f"a variable with {size:,} neighbours that must equal it",
        (f"{{x: [0, 1] for x in range({size + 1})}}", f"[(0, y) for y in range(1, {size + 1})]", "a == b"),
    )


def _wide(size: int, arguments: tuple[Name, ...]) -> LargeCase:
    return LargeCase(
        constrained({0: [size], 1: range(size + 1)}, [(0, 1)], _equal),
        arguments,
        ((size,), (size,)),
        f"two variables that must be equal, of which one has {size + 1:,} values",
        (f"{{0: [{size}], 1: list(range({size + 1}))}}", "[(0, 1)]", "a == b"),
    )


def _pigeonholes(size: int) -> Iterator[LargeCase]:
    """One value of variable 0 leaves the others a value too few, which takes about `size` dead ends to find out."""
    pigeons = min(MOST_PIGEONS, next(number for number in count(3) if math.factorial(number) > size * 3))
    values = range(pigeons)
    domains: dict[Name, Sequence[Name]] = {0: (0, pigeons), **dict.fromkeys(range(1, pigeons + 1), values)}
    yield LargeCase(
        constrained(domains, combinations(domains, 2), lambda x, a, y, b: a != b),
        (),
        ((pigeons,), *((value,) for value in values)),
        f"{len(domains)} variables that must all differ, where the first choice leads to many dead ends",
        (
            f"{{0: [0, {pigeons}]}} | {{x: list(range({pigeons})) for x in range(1, {pigeons + 1})}}",
            "[(x, y) for x in domains for y in domains if x < y]",
            "a != b",
        ),
    )
