"""Calls a heuristic that takes more than the state, such as `h(state, problem)`."""

from __future__ import annotations

from .formulation import Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

ARGUMENTS: dict[str, Callable[[Any, Any], object]] = {
    "state": lambda state, _: state,
    "node": lambda state, _: Node(state),
    "problem": lambda _, problem: problem,
    "goal": lambda _, problem: problem.goal,
}
ESTIMATORS: dict[int, tuple[object, Callable[[object], object]]] = {}
"""For each problem, the function as it was imported and its estimator. A table in the problem lasts for that import."""


class Problem:
    """What a heuristic may ask of a built-in or an author's space. Several goals come as a list."""

    def __init__(self, goal: Any, walls: object) -> None:
        self.goal, self.walls = goal, walls
        self.heuristicInfo: dict[object, object] = {}

    def goal_test(self, state: object) -> bool:
        return state in self.goal if type(self.goal) is list else bool(state == self.goal)

    def isGoalState(self, state: object) -> bool:
        return self.goal_test(state)


def estimator(function: Any, parameters: tuple[str, ...], problem: object) -> Callable[[object], object]:
    """The heuristic as a function of the state alone."""
    makers = [ARGUMENTS[name] for name in parameters]
    return lambda state: function(*[make(state, problem) for make in makers])


def call(function: Any, case: tuple[object, int], settings: tuple[tuple[str, ...], list[Any]]) -> object:
    """The case is a state and the number of its problem. The settings hold each problem's goal and walls."""
    (state, number), (parameters, problems) = case, settings
    if number not in ESTIMATORS or ESTIMATORS[number][0] is not function:
        ESTIMATORS[number] = function, estimator(function, parameters, Problem(*problems[number]))
    return ESTIMATORS[number][1](state)
