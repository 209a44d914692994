"""A graph as a dict from each node to its neighbours."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Heuristic(dict):  # type: ignore[type-arg]
    def __call__(self, node: str, goal: object = None) -> Any:
        return self[node]


def adapt(function: Any, problem: Any, neighbors: str) -> object:
    form: Any = {"dict": dict, "list": list, "set": set, "pairs": lambda costs: list(costs.items())}[neighbors]
    graph = {node: form({to: cost for to, _, cost in moves}) for node, moves in problem.moves.items()}
    heuristic = [Heuristic(problem.estimates)] if problem.estimates else []
    return function(graph, problem.start, problem.goal, *heuristic)
