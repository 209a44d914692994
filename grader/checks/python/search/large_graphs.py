"""Graphs that are deep or wide enough to show a limit that is built into a search."""

from collections.abc import Iterator
from dataclasses import dataclass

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
    """Python that defines `moves`."""


def large_cases(task: Task, size: int) -> Iterator[LargeCase]:
    """Every move costs 1, and every estimate is 0."""

    def case(moves: dict[str, tuple[Move, ...]], goal: str, best: int, words: str, *definition: str) -> LargeCase:
        estimates: dict[str, Cost] = dict.fromkeys(moves, 0) if task.heuristic else {}
        return LargeCase(Graph("s0", (goal,), moves, estimates), best, words, definition)

    states = [f"s{number}" for number in range(size + 1)]
    dead_ends: dict[str, tuple[Move, ...]] = dict.fromkeys(states, ())
    start = f"moves = {{f's{{n}}': [] for n in range({size + 1})}}"
    road = dead_ends | {states[n]: ((states[n + 1], "on", 1),) for n in range(size)}
    links = f"for n in range({size}): moves[f's{{n}}'] = [(f's{{n + 1}}', 'on', 1)]"
    yield case(road, states[-1], size, f"a single road of {size:,} moves", start, links)
    fan = dead_ends | {"s0": tuple((state, f"to {state}", 1) for state in states[1:]), "G": ()}
    spokes = f"moves['s0'] = [(f's{{n}}', f'to s{{n}}', 1) for n in range(1, {size + 1})]"
    for way in (states[1], states[-1]):
        words = f"a start with {size:,} successors, of which only {way} leads on"
        last_move = f"moves[{way!r}], moves['G'] = [('G', 'on', 1)], []"
        yield case(fan | {way: (("G", "on", 1),)}, "G", 2, words, start, spokes, last_move)
