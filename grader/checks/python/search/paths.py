"""A path in the form in which the function returns it: as actions, nodes or pairs."""

from collections.abc import Sequence
from typing import Any

from grader.checks.python._shared.notation import shown
from grader.checks.python.search.task import Task
from grader.oracles.graphs import Graph, Move


def label(task: Task, graph: Graph, state: str) -> object:
    """What the function calls a state."""
    return graph.positions[state] if task.interface == "grid" else state


def in_words(task: Task) -> str:
    node = "cell" if task.interface == "grid" else "node"
    pair = f"(action, {node})" if task.style.has_actions else "(node, next node)"
    return {
        "actions": "a list of actions",
        "nodes": f"a list of {node}s",
        "pairs": f"a list of pairs `{pair}`",
        "last_node": "a `Node`",
    }[task.result]


def items_of(task: Task, value: Any) -> list[Any] | None:
    """The path in a result, if it has the right form."""
    if task.result == "last_node":
        value = value[1] if type(value) is tuple and len(value) == 2 else None
    return list(value) if type(value) in (list, tuple) else None


def written(task: Task, graph: Graph, path: Sequence[Move]) -> list[Any]:
    """The items that stand for a path."""
    states = [graph.start, *(state for state, _, _ in path)]
    steps = [_step(task, graph, state, move) for state, move in zip(states, path, strict=False)]
    return [label(task, graph, graph.start), *steps] if task.result == "nodes" else steps


def follow(task: Task, graph: Graph, items: list[Any]) -> tuple[list[Move], bool]:
    """The moves that the items make as far as they are legal, and whether all of them are."""
    if task.result in ("actions", "last_node"):
        taken = follow_actions(graph, items)
        return taken, len(taken) == len(items)
    if task.result == "nodes" and items:
        if _as_tuples(items[0]) != label(task, graph, graph.start):
            return [], False
        items = items[1:]
    state, taken = graph.start, []
    for item in map(_as_tuples, items):
        # Nodes do not say which of two parallel edges is meant, so the cheaper counts.
        if not (moves := [move for move in graph.moves[state] if _step(task, graph, state, move) == item]):
            return taken, False
        taken.append(min(moves, key=lambda move: move[2]))
        state = taken[-1][0]
    return taken, True


def follow_actions(graph: Graph, actions: Sequence[Any]) -> list[Move]:
    state, taken = graph.start, []
    for action in actions:
        for move in graph.moves[state]:
            if move[1] == action:
                break
        else:
            break
        taken.append(move)
        state = move[0]
    return taken


def why_illegal(task: Task, graph: Graph, items: list[Any], taken: Sequence[Move]) -> str:
    """`taken` are the moves before the first illegal item."""
    here = shown(label(task, graph, taken[-1][0] if taken else graph.start)).strip("'")
    is_actions = task.result in ("actions", "last_node")
    if is_actions and all(type(item) is str and item in graph.moves for item in items):
        return "These are states. The path is made of the actions between them."
    if len(items) > 1 and follow(task, graph, items[::-1])[1]:
        return "The path can be followed if it is read backwards."
    if is_actions:
        return f"`{here}` has no action `{shown(items[len(taken)], 60)}`."
    if task.result == "pairs":
        return f"`{shown(items[len(taken)], 60)}` is not a step from `{here}`."
    if _as_tuples(items[0]) != label(task, graph, graph.start):
        return f"It should begin with the start, `{here}`."
    return f"No step leads from `{here}` to `{shown(items[len(taken) + 1], 60)}`."


def _step(task: Task, graph: Graph, state: str, move: Move) -> object:
    to, action, _ = move
    if task.result == "nodes":
        return label(task, graph, to)
    if task.result == "pairs":
        return action if task.style.has_actions else state, label(task, graph, to)
    return action


def _as_tuples(item: Any) -> Any:
    """A pair or a cell may be a list."""
    return tuple(map(_as_tuples, item)) if type(item) in (list, tuple) else item
