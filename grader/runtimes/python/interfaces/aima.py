"""The style of aima-python."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Problem:
    def __init__(self, problem: Any) -> None:
        self.initial, self.goal = problem.start, problem.goal
        self._goals, self._moves, self._estimates = problem.goals, problem.moves, problem.estimates

    def actions(self, state: str) -> list[str]:
        return [action for _, action, _ in self._moves[state]]

    def result(self, state: str, action: str) -> Any:
        for successor, name, _ in self._moves[state]:
            if name == action:
                return successor
        raise ValueError(f"{action!r} is not an action of the state {state!r}")

    def goal_test(self, state: str) -> bool:
        return state in self._goals

    def path_cost(self, c: float, state1: str, action: str | None, state2: str) -> Any:
        costs = [cost for to, name, cost in self._moves[state1] if name == action or (action is None and to == state2)]
        if not costs:
            raise ValueError(f"{action!r} is not an action of the state {state1!r}")
        return c + min(costs)

    def h(self, node: Any) -> Any:
        return self._estimates[node.state] if self._estimates else 0

    def value(self, state: str) -> Any:
        return -self._estimates[state] if self._estimates else 0


def adapt(function: Any, problem: Any) -> object:
    offered = Problem(problem)
    return function(offered, lambda node: offered.h(node)) if problem.estimates else function(offered)
