"""The graphs on which a search is tried. They are small enough for brute force, and dense in traps."""

import math
import random
import string
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise, product
from typing import NamedTuple

from grader.checks.python.search.shrinking import complexity
from grader.checks.python.search.task import Case, Task
from grader.oracles.graphs import Cost, Graph, Move, best_path, costs_to_goal
from grader.oracles.spaces import around

MOST_SIMPLE_PATHS = 600
MOST_WALKS = 20_000
"""With these, a program that tries every path, or never remembers a state, is not stopped for being slow."""

PALETTES: tuple[tuple[Cost, ...], ...] = (
    (1,),
    (0, 1),
    (1, 2),
    (0, 0, 1, 2, 3),
    (1, 2, 3, 4, 5),
    (1, 2, 3, 5, 8, 9, 10, 11, 20),
    (0, 1, 1, 7, 30, 100, 250),
    (0.25, 0.5, 0.75, 1, 1.5, 2.75),
)
WORDS = ("North", "South", "East", "West", "Up", "Down", "In", "Out")

Edge = tuple[int, int, Cost]


class Sketch(NamedTuple):
    """A graph without names. State 0 is the start."""

    size: int
    edges: list[Edge]
    goals: list[int]
    is_exact: bool = False
    """Its edges keep their order, and its estimates are the true costs."""


def cases(task: Task) -> tuple[Case, ...]:
    """The simplest first."""
    return tuple(
        sorted(filter(None, map(task.case, _graphs(task.unsolvable))), key=lambda case: complexity(case.graph))
    )


def further_cases(task: Task, wanted: int) -> tuple[Case, ...]:
    """So many more drawn graphs, and one whose costs exceed what a program may take for infinity."""
    chance = random.Random("further")
    graphs: list[Graph] = []
    while len(graphs) < wanted:
        graphs += _drawn(task.unsolvable, chance)
    costly = Sketch(4, [(0, 1, 200_000), (1, 3, 200_000), (0, 2, 150_000), (2, 3, 250_001)], [3])
    return tuple(filter(None, map(task.case, [_named(costly, chance), *chance.sample(graphs, wanted)])))


@cache
def _graphs(unsolvable: bool) -> list[Graph]:
    chance = random.Random(1)
    return [*(_named(sketch, chance) for sketch in _fixed()), *_drawn(unsolvable, chance)]


def _drawn(unsolvable: bool, chance: random.Random) -> list[Graph]:
    graphs = []
    for family, number in FAMILIES:
        stuck = number // 8 if unsolvable and family not in (_ladder, _fan) else 0
        wanted = {True: number - stuck, False: stuck}
        while any(wanted.values()):
            graph = _named(family(chance), chance)
            best = best_path(graph.with_unit_costs())
            # Most drawn graphs are solved by one action, and show little.
            is_dull = best is not None and best[0] < 2 and family not in (_tiny, _fan) and chance.random() < 0.85
            if wanted[best is not None] and not is_dull and _is_tractable(graph, int(best[0]) if best else 0):
                wanted[best is not None] -= 1
                graphs.append(graph)
    return graphs


def _fixed() -> Iterator[Sketch]:
    """The edge cases, and graphs that are deep, wide or costly, for programs with a limit built in."""
    small: list[list[Edge]] = [[], [(0, 0, 1)], [(0, 0, 0)], [(0, 1, 1)], [(0, 1, 0)], [(0, 1, 1), (1, 0, 1)]]
    small += [[(0, 1, 2), (0, 1, 1)], [(0, 1, 1), (0, 1, 2)], [(0, 0, 0), (0, 1, 1)], [(0, 1, 1), (0, 0, 0)]]
    yield from (Sketch(2, edges, goals) for edges in small for goals in ([0], [1]))
    yield Sketch(2, [(0, 1, 0)], [0, 1])
    for length in (12, 25, 64):
        road: list[Edge] = [(a, b, 1) for a, b in pairwise(range(length + 1))]
        yield Sketch(length + 1, road, [length])
        yield Sketch(length + 1, [(0, length, length + 1), *road], [length])
    yield Sketch(112, [(a, b, 1) for a, b in pairwise(range(112))], [111])
    for cost in (1, 2):
        yield Sketch(26, [*((0, n, 1) for n in range(1, 24)), (0, 24, cost), (24, 25, 1)], [25])
    # A heap from which an entry is deleted, and which is not put in order again, gives out 8 before 5.
    yield Sketch(7, [*((0, n, cost) for n, cost in enumerate((10, 8, 5, 2, 4, 12), 1)), (0, 4, 1)], [2, 3], True)
    # Close races, which a small toll on each step or a slight weight on the estimate decides wrongly.
    yield Sketch(31, [(0, 30, 0.25), *((a, b, 0) for a, b in pairwise(range(31)))], [30])
    for far in (20, 300, 2000):
        yield Sketch(3, [(0, 1, 1), (1, 2, far), (0, 2, far + 2)], [2], True)
    yield Sketch(4, [(0, 1, 6000), (1, 3, 6000), (0, 2, 5000), (2, 3, 7001)], [3])


def _tiny(chance: random.Random) -> Sketch:
    edges = [(chance.randrange(3), chance.randrange(3), chance.randrange(4)) for _ in range(chance.randint(2, 5))]
    return Sketch(3, list(edges), _goals(3, chance))


def _tangle(chance: random.Random) -> Sketch:
    size, palette = chance.randint(4, 8), chance.choice(PALETTES)
    count = chance.randint(size, 2 * size + 1)
    edges = [(chance.randrange(size), chance.randrange(size), chance.choice(palette)) for _ in range(count)]
    return Sketch(size, edges, _goals(size, chance))


def _ladder(chance: random.Random) -> Sketch:
    """A long jump costs about as much as the short ones that it skips, so states are found again more cheaply."""
    size = chance.randint(4, 7)
    unit = chance.choice((1, 1, 1, 3, 0.25))
    heights = [0]
    for _ in range(size - 1):
        heights.append(heights[-1] + chance.choice((0, 1, 1, 2, 4)))
    edges: list[Edge] = []
    for a, b in combinations(range(size), 2):
        for _ in range(chance.choice((1, 1, 1, 1, 2) if b == a + 1 else (0, 1))):
            toll = chance.choice((0, 0, 0, 1) if b == a + 1 else (0, 1, 1, 2, 3, 5))
            edges.append((a, b, (heights[b] - heights[a] + toll) * unit))
        if chance.random() < 0.08:
            edges.append((b, a, chance.choice((0, unit))))
    return Sketch(size, edges, [size - 1, *([size - 2] if chance.random() < 0.15 else [])])


def _routes(chance: random.Random) -> Sketch:
    """Routes of several lengths that meet, with crossings, and a stretch from there to the goal."""
    palette, size = chance.choice(PALETTES), 2
    pairs: list[tuple[int, int]] = []
    for _ in range(chance.randint(2, 3)):
        stops = range(size, size := size + chance.randint(0, 3))
        pairs += pairwise([0, *stops, 1])
    pairs += [(chance.randrange(size), chance.randrange(size)) for _ in range(chance.randint(0, 3))]
    last = [1, *range(size, size := size + chance.randint(0, 2))]
    pairs += pairwise(last)
    return Sketch(
        size + 1, [(a, b, chance.choice(palette)) for a, b in pairs], [last[-1] if chance.random() < 0.8 else size]
    )


def _roads(chance: random.Random) -> Sketch:
    size, palette = chance.randint(4, 8), chance.choice(PALETTES)
    pairs = chance.sample(list(combinations(range(size), 2)), chance.randint(size - 2, size + 2))
    edges = [(a, b, chance.choice(palette)) for a, b in pairs]
    return Sketch(size, [*edges, *((b, a, cost) for a, b, cost in edges)], _goals(size, chance))


def _grid(chance: random.Random) -> Sketch:
    cells = [cell for cell in product(range(3), range(chance.randint(3, 5))) if chance.random() < 0.8] or [(0, 0)]
    palette = chance.choice(PALETTES)
    entering = [chance.choice(palette) for _ in cells]
    pairs = [(a, cells.index(near)) for a, cell in enumerate(cells) for near in around(cell) if near in cells]
    return Sketch(len(cells), [(a, b, entering[b]) for a, b in pairs], [len(cells) - 1])


def _fan(chance: random.Random) -> Sketch:
    """A frontier large enough for a heap to go wrong, in which costs fall, and several goals that race."""
    size = chance.randint(8, 11)
    edges: list[Edge] = [(0, n, chance.randint(1, 12)) for n in range(1, size)]
    nearest = [n for _, n, _ in sorted(edges, key=lambda edge: edge[2])]
    edges += [(chance.choice(nearest[:2]), chance.choice(nearest[2:]), chance.randint(0, 6)) for _ in range(4)]
    last = chance.randint(2, 4)
    edges += [(n, size, chance.randint(0, 1)) for n in nearest[last:]]
    return Sketch(size + 1, edges, [size] if chance.random() < 0.3 else [size, *nearest[last:]])


FAMILIES: tuple[tuple[Callable[[random.Random], Sketch], int], ...] = (
    (_tiny, 40),
    (_tangle, 80),
    (_ladder, 128),
    (_routes, 88),
    (_roads, 32),
    (_grid, 16),
    (_fan, 24),
)


def _goals(size: int, chance: random.Random) -> list[int]:
    if chance.random() < 0.04:
        return [0, *chance.sample(range(1, size), chance.randint(0, 1))]
    return chance.sample(range(1, size), chance.choice((1, 1, 2)))


def _named(sketch: Sketch, chance: random.Random) -> Graph:
    """Names and orders are drawn too, since programs break ties by them."""
    names = _state_names(sketch.size, chance)
    edges = sketch.edges if sketch.is_exact else chance.sample(sketch.edges, len(sketch.edges))
    is_repeating = chance.random() < 0.5 and max(Counter(a for a, _, _ in edges).values(), default=0) <= len(WORDS)
    words = [chance.sample(WORDS, len(WORDS)) for _ in names]
    moves: dict[str, list[Move]] = {name: [] for name in names}
    for number, (a, b, cost) in enumerate(edges):
        moves[names[a]].append((names[b], words[a].pop() if is_repeating else f"go{number}", cost))
    goals = tuple(names[goal] for goal in sketch.goals)
    graph = Graph(names[0], goals, {name: tuple(leaving) for name, leaving in moves.items()}, {})
    return graph._replace(estimates=_wished_estimates(graph, chance, sketch.is_exact))


def _state_names(size: int, chance: random.Random) -> Sequence[str]:
    """Single letters hide mistakes such as `set(state)`, and names that contain one another show those with `in`."""
    style = chance.randrange(3)
    if style == 0 and size <= len(string.ascii_uppercase):
        return chance.sample(string.ascii_uppercase, size)
    pool = [f"s{number}" for number in range(max(size, 16))] if style == 1 else _words_of("ab", max(size, 14))
    return chance.sample(pool, size)


def _words_of(letters: str, count: int) -> list[str]:
    return ["".join(word) for length in range(1, 7) for word in product(letters, repeat=length)][:count]


def _wished_estimates(graph: Graph, chance: random.Random, is_exact: bool) -> dict[str, Cost]:
    """Admissible, and often far from consistent; `Task.case` lowers them where it has to."""
    exact = costs_to_goal(graph)
    farthest = max(cost for cost in exact.values() if cost < math.inf)
    shares = chance.choice(((0,), (1,), (1,), (0.5,), (0, 1), (0, 1), (0, 1), (0, 1, 1), (0, 0.5, 0.75, 1)))
    shares = (1,) if is_exact else shares
    estimates: dict[str, Cost] = {}
    for state, cost in exact.items():
        wish = chance.choice(shares) * (cost if cost < math.inf else chance.choice((0, farthest + 2)))
        estimates[state] = math.floor(wish * 4) / 4 if isinstance(farthest, float) else int(wish)
    return estimates


def _is_tractable(graph: Graph, depth: int) -> bool:
    paths: list[tuple[str, ...]] = [(graph.start,)]
    for path in paths:
        paths.extend((*path, to) for to, _, _ in graph.moves[path[-1]] if to not in path)
        if len(paths) > MOST_SIMPLE_PATHS:
            return False
    walks = Counter([graph.start])
    for _ in range(depth + 1):
        onward: Counter[str] = Counter()
        for state, (successor, _, _) in graph.edges():
            onward[successor] += walks[state]
        walks = onward
    return walks.total() <= MOST_WALKS
