"""Asks a problem class in the style of aima-python about one state."""

from __future__ import annotations

from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_ACTIONS = 2000


class Node:
    parent = action = None
    path_cost = depth = 0

    def __init__(self, state: object) -> None:
        self.state = state


def call(problem_class: Any, case: tuple[object, object], settings: tuple[str, bool]) -> object:
    """For `result`: each action with its successor, and with the argument afterwards if that has changed."""
    (initial, state), (method, as_lists) = case, settings

    def given(value: object) -> object:
        return list(value) if as_lists and type(value) is tuple else value

    problem = problem_class(given(initial))
    if method == "goal_test":
        return bool(problem.goal_test(given(state)))
    if method == "h":
        return problem.h(Node(given(state)))
    list(islice(problem.actions(given(initial)), MOST_ACTIONS))  # a search asks more than once
    moves = []
    argument = given(state)
    for action in list(islice(problem.actions(argument), MOST_ACTIONS)):
        successor = problem.result(argument, action)
        if argument != given(state):
            return [(action, successor, argument)]
        moves.append((action, successor, None))
    return moves
