"""Weighted graphs with a start and goals."""

import heapq
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

Cost = int | float
"""A multiple of a quarter, so that sums are exact in any order."""
Move = tuple[str, str, Cost]
"""A successor, the action that leads there, and its cost."""
Promise = Literal["consistent", "admissible"]


class Graph(NamedTuple):
    start: str
    goals: tuple[str, ...]
    moves: dict[str, tuple[Move, ...]]
    """Has a key for every state."""
    estimates: dict[str, Cost]
    """Has a key for every state, or is empty."""
    positions: dict[str, tuple[int, int]] = {}  # noqa: RUF012 - never changed
    """Likewise."""

    def edges(self) -> Iterator[tuple[str, Move]]:
        return ((state, move) for state, moves in self.moves.items() for move in moves)

    def with_unit_costs(self) -> "Graph":
        return self._replace(moves={s: tuple((to, by, 1) for to, by, _ in moves) for s, moves in self.moves.items()})


def cheapest_paths(graph: Graph) -> dict[str, tuple[Cost, tuple[str, ...]]]:
    """The cost and the actions of a cheapest path from the start to each state that has one, cheapest first."""
    found: dict[str, tuple[Cost, tuple[str, ...]]] = {}
    frontier: list[tuple[Cost, int, str, tuple[str, ...]]] = [(0, 0, graph.start, ())]
    while frontier:
        cost, length, state, actions = heapq.heappop(frontier)
        if state not in found:
            found[state] = (cost, actions)
            for successor, action, step in graph.moves[state]:
                heapq.heappush(frontier, (cost + step, length + 1, successor, (*actions, action)))
    return found


def best_path(graph: Graph) -> tuple[Cost, tuple[str, ...]] | None:
    return next((path for state, path in cheapest_paths(graph).items() if state in graph.goals), None)


def costs_to_goal(graph: Graph) -> dict[str, Cost]:
    """Infinite where no goal can be reached."""
    return _relaxed(graph, {state: 0 if state in graph.goals else math.inf for state in graph.moves})


def with_lowered_estimates(promise: Promise, graph: Graph) -> Graph:
    """The graph with its estimates lowered just enough to be consistent, or admissible."""
    wished = {state: 0 if state in graph.goals else graph.estimates[state] for state in graph.moves}
    if promise == "consistent":
        return graph._replace(estimates=_relaxed(graph, wished))
    exact = costs_to_goal(graph)
    return graph._replace(estimates={state: min(wished[state], exact[state]) for state in wished})


def worth_expanding(graph: Graph) -> set[str]:
    """The states with g* + h ≤ C*. Best-first search on g + h expands no other, however it breaks ties."""
    best = best_path(graph)
    limit = best[0] if best else math.inf
    return {s for s, (cost, _) in cheapest_paths(graph).items() if cost + graph.estimates.get(s, 0) <= limit}


def _relaxed(graph: Graph, values: dict[str, Cost]) -> dict[str, Cost]:
    """Lower values until none exceeds a move's cost plus the value where it leads."""
    edges = list(graph.edges())[::-1]
    changed = True
    while changed:
        changed = False
        for state, (successor, _, cost) in edges:
            if cost + values[successor] < values[state]:
                values[state], changed = cost + values[successor], True
    return values
