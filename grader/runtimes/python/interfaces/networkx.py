"""A graph of networkx, with the usual attributes `weight` and `pos`."""

from __future__ import annotations

import networkx  # type: ignore[import-untyped]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Heuristic(dict):  # type: ignore[type-arg]
    def __call__(self, node: str, goal: object = None) -> Any:
        return self[node]


def adapt(function: Any, problem: Any, undirected: bool) -> object:
    graph: Any = networkx.Graph() if undirected else networkx.DiGraph()
    graph.add_nodes_from(problem.moves)
    graph.add_nodes_from((node, {"pos": position}) for node, position in problem.positions.items())
    graph.add_weighted_edges_from((node, to, cost) for node, moves in problem.moves.items() for to, _, cost in moves)
    heuristic = [Heuristic(problem.estimates)] if problem.estimates else []
    return function(graph, problem.start, problem.goal, *heuristic)
