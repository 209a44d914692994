"""The kind of graph that a handout allows, and how any graph is made into one of that kind."""

import math
from typing import Literal, NamedTuple

from grader.oracles.graphs import Cost, Graph, Move

Feature = Literal[
    "start_at_goal", "several_goals", "parallel_edges", "loops", "zero_costs", "fractions", "costs", "long_names"
]


class Shape(NamedTuple):
    without: frozenset[Feature] = frozenset()
    is_undirected: bool = False
    has_positions: bool = False
    """States lie in the plane, and no edge is cheaper than the straight line between its ends."""

    def fitted(self, graph: Graph) -> Graph | None:
        """The nearest graph of this shape, or None if that has no goal."""
        if self == Shape():
            return graph
        goals = [goal for goal in graph.goals if goal != graph.start or "start_at_goal" not in self.without]
        if not goals:
            return None
        edges = [(state, move) for state, move in graph.edges() if move[0] != state or "loops" not in self.without]
        if self.is_undirected:
            edges += [(to, (state, "", cost)) for state, (to, _, cost) in edges]
        scale = 4 if any(cost % 1 for _, (_, _, cost) in edges) else 1
        moves: dict[str, dict[str, Move]] = {state: {} for state in graph.moves}
        for state, (to, action, cost) in edges:
            name = "-".join(sorted((state, to))) if self.is_undirected else action
            move = to, name, self._cost(graph, state, to, cost, scale)
            key = to if "parallel_edges" in self.without else name
            moves[state][key] = min(moves[state].get(key, move), move, key=lambda each: each[2])
        return graph._replace(
            goals=tuple(goals[:1] if "several_goals" in self.without else goals),
            moves={state: tuple(leaving.values()) for state, leaving in moves.items()},
        )

    def _cost(self, graph: Graph, state: str, to: str, cost: Cost, scale: int) -> Cost:
        if "costs" in self.without:
            return 1
        if "fractions" in self.without:
            cost = int(cost * scale)
        if "zero_costs" in self.without:
            cost = cost or 1
        if self.has_positions:
            cost = max(cost, math.ceil(math.dist(graph.positions[state], graph.positions[to])))
        return cost


def two_way_part(graph: Graph) -> Graph:
    """Without the edges that have no edge back."""
    pairs = {(state, to) for state, (to, _, _) in graph.edges()}
    moves = {state: tuple(m for m in leaving if (m[0], state) in pairs) for state, leaving in graph.moves.items()}
    return graph._replace(moves=moves)
