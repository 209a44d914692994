"""Generates the constraint problems. Those for a solver are small enough for brute force."""

import math
import operator
import random
import string
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from typing import Any

from grader.checks.base import chance
from grader.checks.python.csp.shrinking import complexity
from grader.checks.python.csp.task import Case, Task, case_of
from grader.model.runner import interruptible
from grader.oracles import csp as oracle
from grader.oracles.csp import AUSTRALIA, AUSTRALIAS_BORDERS, CSP, Name

MOST_ASSIGNMENTS = 6**6
COLOURS = ("red", "green", "blue", "yellow")
RELATIONS: tuple[Callable[[Any, Any], bool], ...] = (
    *(operator.lt, operator.gt, operator.le, operator.ne, operator.eq),
    lambda a, b: a + 1 == b,
    lambda a, b: abs(a - b) > 1,
)


def cases(task: Task) -> tuple[Case, ...]:
    """The basic cases, simplest first."""
    return _cases(task, _problems(), random.Random(2))


def further_cases(task: Task, wanted: int, seed: int) -> tuple[Case, ...]:
    rng = chance("further", seed)
    found: list[Case] = []
    while len(found) < wanted:
        found += _cases(task, _drawn(rng), rng)
    return tuple(rng.sample(found, wanted))


def _cases(task: Task, problems: list[CSP], rng: random.Random) -> tuple[Case, ...]:
    found: list[Case] = []
    for csp in interruptible(problems):
        if task == "forward_check":
            choices = [(variable, value) for variable, values in csp.domains for value in values]
            found.append(case_of(task, csp, rng.choice(choices)))
        elif task == "arc_consistency" or math.prod(len(values) for _, values in csp.domains) <= MOST_ASSIGNMENTS:
            found.append(case_of(task, csp))
    return tuple(sorted(found, key=complexity))


@cache
def _problems() -> list[CSP]:
    rng = random.Random(3)
    return [*_classics(rng), *_drawn(rng)]


def _drawn(rng: random.Random) -> list[CSP]:
    problems: list[CSP] = []
    for family, number in ((_tiny, 40), (_table, 90), (_ordering, 60), (_map, 30), (_queens, 30)):
        drawn = [_shuffled(family(rng), rng) for _ in range(2 * number)]
        # Keep a sample as it comes, and those of the rest in which one removal most often leads to another.
        problems += (
            drawn[: number // 2] + sorted(drawn[number // 2 :], key=_propagation_depth, reverse=True)[: number // 2]
        )
    return problems


def _classics(rng: random.Random) -> Iterator[CSP]:
    yield from map(oracle.queens, range(1, 7))
    yield from (oracle.colouring(AUSTRALIA, AUSTRALIAS_BORDERS, COLOURS[:count]) for count in (1, 2, 3))
    for count in (3, 4, 5):  # arc consistent, and yet without a solution
        regions = string.ascii_uppercase[:count]
        yield oracle.colouring(regions, combinations(regions, 2), range(count - 1))
    yield oracle.colouring("ABCDE", pairwise("ABCDEA"), COLOURS[:2])
    yield oracle.colouring("AB", [], [0])
    for _ in range(12):
        yield _trap(rng)
    # These take many sweeps to settle: a long chain in any order, and a ring that loses a few values each time round.
    for length, spare in ((7, 0), (9, 1), (14, 0)):
        chain = oracle.constrained(dict.fromkeys(range(length), range(length + spare)), pairwise(range(length)), _less)
        yield from (chain, _shuffled(chain, rng))
    for values in (7, 16, 36):
        yield oracle.constrained(dict.fromkeys("XYZ", range(values)), pairwise("XYZX"), _less)


def _trap(rng: random.Random) -> CSP:
    """All values of `A` but one leave a triangle with two colours, which no propagation notices."""
    safe = rng.randrange(3)
    return oracle.constrained(
        dict.fromkeys("ABCD", range(3)), combinations("ABCD", 2), lambda x, a, y, b: a != b or (x == "A" and a == safe)
    )


def _less(x: Name, a: Any, y: Name, b: Any) -> bool:
    return bool(a < b)


def _variables(count: int, rng: random.Random) -> Sequence[Name]:
    """Names that expose mistakes: 0 is falsy, and the longer strings contain one another."""
    return rng.choice((range(count), string.ascii_uppercase[:count], ["x" + "1" * n for n in range(count)]))


def _tiny(rng: random.Random) -> CSP:
    domains = {x: range(rng.randint(1, 3)) for x in _variables(rng.randint(2, 3), rng)}
    return oracle.random_binary(domains, 0.8, 0.35, rng)


def _table(rng: random.Random) -> CSP:
    pool: Sequence[Name] = rng.choice((range(4), range(-1, 4), COLOURS))
    domains = {x: rng.sample(pool, rng.choice((1, 2, 3, 3, 4))) for x in _variables(rng.randint(3, 6), rng)}
    return oracle.random_binary(domains, rng.choice((0.4, 0.6, 1)), rng.choice((0.15, 0.3, 0.45)), rng)


def _ordering(rng: random.Random) -> CSP:
    """A path of comparisons, perhaps with a chord."""
    variables = _variables(rng.randint(3, 5), rng)
    edges = {*pairwise(range(len(variables))), *rng.sample(list(combinations(range(len(variables)), 2)), 1)}
    relations = {(variables[i], variables[j]): rng.choice(RELATIONS) for i, j in sorted(edges)}
    domains = {x: sorted(rng.sample(range(6), rng.randint(3, 5))) for x in variables}
    return oracle.constrained(domains, relations, lambda x, a, y, b: relations[x, y](a, b))


def _map(rng: random.Random) -> CSP:
    regions = _variables(rng.randint(4, 7), rng)
    borders = [pair for pair in combinations(regions, 2) if rng.random() < 0.5]
    domains = {region: rng.sample(COLOURS[:3], rng.choice((1, 2, 2, 3, 3))) for region in regions}
    return oracle.colouring(regions, borders, COLOURS[:3]).within(domains)


def _queens(rng: random.Random) -> CSP:
    """With a queen or two already placed."""
    size = rng.randint(4, 6)
    placed = {column: [rng.randrange(size)] for column in rng.sample(range(size), rng.choice((1, 1, 2)))}
    return oracle.queens(size).within({column: placed.get(column, range(size)) for column in range(size)})


def _shuffled(csp: CSP, rng: random.Random) -> CSP:
    domains = [(x, tuple(rng.sample(values, len(values)))) for x, values in csp.domains]
    return CSP(tuple(rng.sample(domains, len(domains))), tuple(rng.sample(csp.edges, len(csp.edges))), csp.forbidden)


def _propagation_depth(csp: CSP) -> int:
    """The longest chain of removals in which each causes the next. A wipe-out counts less, since it hides mistakes."""
    depth: dict[Name, int] = {}
    left = {variable: len(values) for variable, values in csp.domains}
    for variable, _, neighbor in oracle.removals(csp):
        depth[variable] = max(depth.get(variable, 0), depth.get(neighbor, 0) + 1)
        left[variable] -= 1
    return max(depth.values(), default=0) - (0 if all(left.values()) else 2)
