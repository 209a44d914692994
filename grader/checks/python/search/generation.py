"""Generates the graphs for a search: small enough for brute force, and shaped to expose common mistakes."""

import math
import random
import string
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise, product, repeat
from typing import NamedTuple

from grader.checks.base import chance
from grader.checks.python.search import grids
from grader.checks.python.search.shape import Shape
from grader.checks.python.search.shrinking import complexity
from grader.checks.python.search.task import Case, Task
from grader.model.runner import interruptible
from grader.oracles.graphs import Cost, Graph, Move, best_path, costs_to_goal
from grader.oracles.spaces import adjacent_cells

MOST_SIMPLE_PATHS = 600
MOST_WALKS = 20_000
"""With these, a program that tries every path, or never remembers a state, is not stopped for being slow."""
MAZES = 400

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
    points: Sequence[tuple[int, int]] = ()
    """Where its states lie, if the shape has positions. By default they are in a row."""


def cases(task: Task) -> tuple[Case, ...]:
    """The basic cases, simplest first."""
    graphs = _mazes(task) if task.interface == "grid" else _graphs(task.unsolvable, task.shape)
    return tuple(sorted(filter(None, map(task.case, graphs)), key=lambda case: complexity(task, case.graph)))


def further_cases(task: Task, wanted: int, seed: int) -> tuple[Case, ...]:
    """`wanted` more random graphs, and one whose costs exceed what a program may use as infinity."""
    rng = chance("further", seed)
    graphs: list[Graph] = []
    while len(graphs) < wanted:
        graphs += _drawn_mazes(task, rng) if task.interface == "grid" else _drawn(task.unsolvable, task.shape, rng)
    if task.interface == "grid":
        return tuple(filter(None, map(task.case, interruptible(rng.sample(graphs, wanted)))))
    costly = Sketch(4, [(0, 1, 200_000), (1, 3, 200_000), (0, 2, 150_000), (2, 3, 250_001)], [3])
    chosen = filter(None, [_named(costly, task.shape, rng), *rng.sample(graphs, wanted)])
    return tuple(filter(None, map(task.case, interruptible(chosen))))


@cache
def _graphs(unsolvable: bool, shape: Shape) -> list[Graph]:
    rng = random.Random(1)
    fixed = [graph for sketch in _fixed() if (graph := _named(sketch, shape, rng))]
    if shape.is_undirected and not unsolvable:
        fixed = _without_long_walks(fixed)
    return [*fixed, *_drawn(unsolvable, shape, rng)]


def _mazes(task: Task) -> list[Graph]:
    fixed = list(filter(None, map(task.shape.fitted, grids.fixed_mazes(task.directions))))
    return [*(fixed if task.unsolvable else _without_long_walks(fixed)), *_drawn_mazes(task, random.Random(1))]


def _without_long_walks(graphs: list[Graph]) -> list[Graph]:
    """Where a path is promised, a search needs no memory. Without one, it cannot walk far on two-way edges."""
    return [graph for graph in graphs if _is_tractable(graph, _depth(graph) or 0)]


def _drawn(unsolvable: bool, shape: Shape, rng: random.Random) -> list[Graph]:
    graphs = []
    for family, number in PLANE_FAMILIES if shape.has_positions else FAMILIES:
        stuck = number // 8 if unsolvable and family not in (_ladder, _fan) else 0
        drawn = (_named(family(rng), shape, rng) for _ in repeat(None))
        graphs += _chosen(drawn, number, stuck, 0 if family in (_tiny, _fan) else 2, rng)
    return graphs


def _drawn_mazes(task: Task, rng: random.Random) -> list[Graph]:
    drawn = (task.shape.fitted(grids.random_maze(rng, task.directions)) for _ in repeat(None))
    return _chosen(drawn, MAZES, MAZES // 8 if task.unsolvable else 0, 5, rng)


def _chosen(drawn: Iterator[Graph | None], number: int, stuck: int, depth: int, rng: random.Random) -> list[Graph]:
    """So many graphs, of which `stuck` have no path. Few are solved in under `depth` actions, as those show little."""
    graphs, drawn = [], interruptible(drawn)
    wanted = {True: number - stuck, False: stuck}
    while any(wanted.values()):
        if (graph := next(drawn)) is None:
            continue
        best = _depth(graph)
        is_dull = best is not None and best < depth and rng.random() < 0.85
        if wanted[best is not None] and not is_dull and _is_tractable(graph, best or 0):
            wanted[best is not None] -= 1
            graphs.append(graph)
    return graphs


def _depth(graph: Graph) -> int | None:
    """The fewest actions to a goal."""
    best = best_path(graph.with_unit_costs())
    return None if best is None else int(best[0])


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


def _tiny(rng: random.Random) -> Sketch:
    edges = [(rng.randrange(3), rng.randrange(3), rng.randrange(4)) for _ in range(rng.randint(2, 5))]
    return Sketch(3, list(edges), _goals(3, rng))


def _tangle(rng: random.Random) -> Sketch:
    size, palette = rng.randint(4, 8), rng.choice(PALETTES)
    count = rng.randint(size, 2 * size + 1)
    edges = [(rng.randrange(size), rng.randrange(size), rng.choice(palette)) for _ in range(count)]
    return Sketch(size, edges, _goals(size, rng))


def _ladder(rng: random.Random) -> Sketch:
    """A long jump costs about as much as the short ones that it skips, so states are found again more cheaply."""
    size = rng.randint(4, 7)
    unit = rng.choice((1, 1, 1, 3, 0.25))
    heights = [0]
    for _ in range(size - 1):
        heights.append(heights[-1] + rng.choice((0, 1, 1, 2, 4)))
    edges: list[Edge] = []
    for a, b in combinations(range(size), 2):
        for _ in range(rng.choice((1, 1, 1, 1, 2) if b == a + 1 else (0, 1))):
            toll = rng.choice((0, 0, 0, 1) if b == a + 1 else (0, 1, 1, 2, 3, 5))
            edges.append((a, b, (heights[b] - heights[a] + toll) * unit))
        if rng.random() < 0.08:
            edges.append((b, a, rng.choice((0, unit))))
    return Sketch(size, edges, [size - 1, *([size - 2] if rng.random() < 0.15 else [])])


def _routes(rng: random.Random) -> Sketch:
    """Routes of several lengths that meet, with crossings, and a stretch from there to the goal."""
    palette, size = rng.choice(PALETTES), 2
    pairs: list[tuple[int, int]] = []
    for _ in range(rng.randint(2, 3)):
        stops = range(size, size := size + rng.randint(0, 3))
        pairs += pairwise([0, *stops, 1])
    pairs += [(rng.randrange(size), rng.randrange(size)) for _ in range(rng.randint(0, 3))]
    last = [1, *range(size, size := size + rng.randint(0, 2))]
    pairs += pairwise(last)
    return Sketch(size + 1, [(a, b, rng.choice(palette)) for a, b in pairs], [last[-1] if rng.random() < 0.8 else size])


def _roads(rng: random.Random) -> Sketch:
    size, palette = rng.randint(4, 8), rng.choice(PALETTES)
    pairs = rng.sample(list(combinations(range(size), 2)), rng.randint(size - 2, size + 2))
    edges = [(a, b, rng.choice(palette)) for a, b in pairs]
    return Sketch(size, [*edges, *((b, a, cost) for a, b, cost in edges)], _goals(size, rng))


def _grid(rng: random.Random) -> Sketch:
    cells = [cell for cell in product(range(3), range(rng.randint(3, 5))) if rng.random() < 0.8] or [(0, 0)]
    palette = rng.choice(PALETTES)
    entering = [rng.choice(palette) for _ in cells]
    pairs = [(a, cells.index(near)) for a, cell in enumerate(cells) for near in adjacent_cells(cell) if near in cells]
    return Sketch(len(cells), [(a, b, entering[b]) for a, b in pairs], [len(cells) - 1])


def _fan(rng: random.Random) -> Sketch:
    """A frontier large enough for a heap to go wrong, in which costs fall, and several goals that race."""
    size = rng.randint(8, 11)
    edges: list[Edge] = [(0, n, rng.randint(1, 12)) for n in range(1, size)]
    nearest = [n for _, n, _ in sorted(edges, key=lambda edge: edge[2])]
    edges += [(rng.choice(nearest[:2]), rng.choice(nearest[2:]), rng.randint(0, 6)) for _ in range(4)]
    last = rng.randint(2, 4)
    edges += [(n, size, rng.randint(0, 1)) for n in nearest[last:]]
    return Sketch(size + 1, edges, [size] if rng.random() < 0.3 else [size, *nearest[last:]])


def _plane(rng: random.Random) -> Sketch:
    """Roads between points, most of them about as long as the straight line."""
    size = rng.randint(4, 10)
    points = rng.sample(list(product(range(9), repeat=2)), size)
    pairs = [(rng.randrange(b), b) for b in range(1, size) if rng.random() < 0.9]
    pairs += [(rng.randrange(size), rng.randrange(size)) for _ in range(rng.randint(2, size))]
    detours = rng.choice(((0,), (0, 0, 1, 5), (0, 1, 2, 3)))
    edges: list[Edge] = [(a, b, math.ceil(math.dist(points[a], points[b])) + rng.choice(detours)) for a, b in pairs]
    return Sketch(size, edges, _goals(size, rng), points=[(x, y) for x, y in points])


Families = tuple[tuple[Callable[[random.Random], Sketch], int], ...]
PLANE_FAMILIES: Families = ((_tiny, 24), (_plane, 400))
FAMILIES: Families = (
    (_tiny, 40),
    (_tangle, 80),
    (_ladder, 128),
    (_routes, 88),
    (_roads, 32),
    (_grid, 16),
    (_fan, 24),
)


def _goals(size: int, rng: random.Random) -> list[int]:
    if rng.random() < 0.04:
        return [0, *rng.sample(range(1, size), rng.randint(0, 1))]
    return rng.sample(range(1, size), rng.choice((1, 1, 2)))


def _named(sketch: Sketch, shape: Shape, rng: random.Random) -> Graph | None:
    """Give a sketch random names and a random order of edges, since programs break ties by them."""
    if "long_names" not in shape.without:
        names = _state_names(sketch.size, rng)
    elif sketch.size <= len(string.ascii_uppercase):
        names = rng.sample(string.ascii_uppercase, sketch.size)
    else:
        return None
    edges = sketch.edges if sketch.is_exact else rng.sample(sketch.edges, len(sketch.edges))
    is_repeating = rng.random() < 0.5 and max(Counter(a for a, _, _ in edges).values(), default=0) <= len(WORDS)
    words = [rng.sample(WORDS, len(WORDS)) for _ in names]
    moves: dict[str, list[Move]] = {name: [] for name in names}
    for number, (a, b, cost) in enumerate(edges):
        moves[names[a]].append((names[b], words[a].pop() if is_repeating else f"go{number}", cost))
    goals = tuple(names[goal] for goal in sketch.goals)
    points = sketch.points or [(number, 0) for number in range(sketch.size)]
    positions = dict(zip(names, points, strict=True)) if shape.has_positions else {}
    graph = shape.fitted(Graph(names[0], goals, {name: tuple(out) for name, out in moves.items()}, {}, positions))
    return graph and graph._replace(estimates=_wished_estimates(graph, rng, sketch.is_exact))


def _state_names(size: int, rng: random.Random) -> Sequence[str]:
    """Single letters hide mistakes such as `set(state)`, and names that contain one another show those with `in`."""
    style = rng.randrange(3)
    if style == 0 and size <= len(string.ascii_uppercase):
        return rng.sample(string.ascii_uppercase, size)
    pool = [f"s{number}" for number in range(max(size, 16))] if style == 1 else _words_of("ab", max(size, 14))
    return rng.sample(pool, size)


def _words_of(letters: str, count: int) -> list[str]:
    return ["".join(word) for length in range(1, 7) for word in product(letters, repeat=length)][:count]


def _wished_estimates(graph: Graph, rng: random.Random, is_exact: bool) -> dict[str, Cost]:
    """Random admissible estimates, often inconsistent. `Task.case` lowers them if the task requires it."""
    exact = costs_to_goal(graph)
    farthest = max(cost for cost in exact.values() if cost < math.inf)
    shares = rng.choice(((0,), (1,), (1,), (0.5,), (0, 1), (0, 1), (0, 1), (0, 1, 1), (0, 0.5, 0.75, 1)))
    shares = (1,) if is_exact else shares
    estimates: dict[str, Cost] = {}
    for state, cost in exact.items():
        wish = rng.choice(shares) * (cost if cost < math.inf else rng.choice((0, farthest + 2)))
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
