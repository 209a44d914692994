"""Graphs that are deep or wide enough to show a limit that is built into a search."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from grader.checks.python.search.task import Task
from grader.oracles.graphs import Cost, Graph, Move

COVERED = 100
"""The basic graphs show a lower limit."""
LARGEST = 30_000


@dataclass(frozen=True)
class LargeCase:
    """Like a `Case`, but shown by its description and not by its edges, and never shrunk."""

    graph: Graph
    best: Cost
    words: str
    definition: tuple[str, ...]
    """Python that defines `moves`, and `estimates` and `positions` if the graph has them."""


def large_cases(task: Task, size: int) -> Iterator[LargeCase]:
    """Every move costs 1, and every estimate is 0."""
    if "long_names" in task.shape.without:
        return
    is_in_plane = task.shape.has_positions or task.interface == "grid"

    def case(moves: dict[str, tuple[Move, ...]], goal: str, best: int, words: str, *definition: str) -> LargeCase:
        estimates: dict[str, Cost] = dict.fromkeys(moves, 0) if task.heuristic else {}
        positions = {state: (0, n) for n, state in enumerate(moves)} if is_in_plane else {}
        if estimates:
            definition += ("estimates = dict.fromkeys(moves, 0)",)
        if positions:
            definition += ("positions = {state: (0, n) for n, state in enumerate(moves)}",)
        return LargeCase(Graph("s0", (goal,), moves, estimates, positions), best, words, definition)

    states = [f"s{number}" for number in range(size + 1)]
    dead_ends: dict[str, tuple[Move, ...]] = dict.fromkeys(states, ())
    start = f"moves = {{f's{{n}}': [] for n in range({size + 1})}}"
    if task.shape.is_undirected or task.interface == "grid":
        two_way, links = _two_way_road(task, states)
        yield case(two_way, states[-1], size, f"a single road of {size:,} moves", start, links)
        return
    road = dead_ends | {states[n]: ((states[n + 1], "on", 1),) for n in range(size)}
    links = f"for n in range({size}): moves[f's{{n}}'] = [(f's{{n + 1}}', 'on', 1)]"
    yield case(road, states[-1], size, f"a single road of {size:,} moves", start, links)
    if is_in_plane:
        return
    fan = dead_ends | {"s0": tuple((state, f"to {state}", 1) for state in states[1:]), "G": ()}
    spokes = f"moves['s0'] = [(f's{{n}}', f'to s{{n}}', 1) for n in range(1, {size + 1})]"
    for way in (states[1], states[-1]):
        words = f"a start with {size:,} successors, of which only {way} leads on"
        last_move = f"moves[{way!r}], moves['G'] = [('G', 'on', 1)], []"
        yield case(fan | {way: (("G", "on", 1),)}, "G", 2, words, start, spokes, last_move)


def _two_way_road(task: Task, states: list[str]) -> tuple[dict[str, tuple[Move, ...]], str]:
    """The moves, and Python that adds them to empty ones."""
    moves: dict[str, tuple[Move, ...]] = dict.fromkeys(states, ())
    is_grid = task.interface == "grid"
    for a, b in pairwise(states):
        back, on = task.directions[2:] if is_grid else (f"{a}-{b}", f"{a}-{b}")
        moves[a] += ((b, on, 1),)
        moves[b] += ((a, back, 1),)
    back, on = map(repr, task.directions[2:]) if is_grid else ("f'{a}-{b}'", "f'{a}-{b}'")
    links = f"moves[a].append((b, {on}, 1)); moves[b].append((a, {back}, 1))"
    return moves, f"for a, b in zip(list(moves), list(moves)[1:]): {links}"
