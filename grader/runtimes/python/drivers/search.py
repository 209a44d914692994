"""Offers a graph through the Berkeley or the aima-python interface."""

from __future__ import annotations

from itertools import islice

from ..wire import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Moves = dict[str, list[tuple[str, str, float]]]

ILLEGAL = 999999
"""What Berkeley's problems charge for a list of actions that cannot be followed."""
LONGEST_PATH = 100_000


class Remote(dict[str, "Any"]):
    """The moves of a graph that stays with the grader, which tells of a state's successors only when asked."""

    def __init__(self, goals: list[str], estimates: dict[str, float]) -> None:
        self._goals, self._estimates = goals, estimates

    def __missing__(self, state: str) -> Any:
        if type(state) is not str or state not in self._estimates:
            raise KeyError(state)
        self[state], goals, estimates = ask(state)
        self._goals += goals
        self._estimates.update(estimates)
        return self[state]


class Graph:
    def __init__(self, start: str, goals: list[str], moves: Moves, estimates: dict[str, float]) -> None:
        self._start, self._goals, self._moves, self._estimates = start, goals, moves, estimates

    def _leaving(self, state: str) -> list[tuple[str, str, float]]:
        try:
            return self._moves[state]
        except (KeyError, TypeError):
            raise _no_state(state) from None

    def _estimate(self, state: str) -> float:
        try:
            return self._estimates[state]
        except (KeyError, TypeError):
            raise _no_state(state) from None


class SearchProblem(Graph):
    def getStartState(self) -> str:
        return self._start

    def isGoalState(self, state: str) -> bool:
        return state in self._goals

    def getSuccessors(self, state: str) -> list[tuple[str, str, float]]:
        return list(self._leaving(state))

    def getCostOfActions(self, actions: list[str] | None) -> float:
        if actions is None:
            return ILLEGAL
        state, total = self._start, 0
        for action in actions:
            for successor, name, cost in self._moves[state]:
                if name == action:
                    state, total = successor, total + cost  # type: ignore[assignment]
                    break
            else:
                return ILLEGAL
        return total


class Problem(Graph):
    def __init__(self, start: str, goals: list[str], moves: Moves, estimates: dict[str, float]) -> None:
        super().__init__(start, goals, moves, estimates)
        self.initial = start
        self.goal = goals[0] if len(goals) == 1 else list(goals)

    def actions(self, state: str) -> list[str]:
        return [action for _, action, _ in self._leaving(state)]

    def result(self, state: str, action: str) -> str:
        for successor, name, _ in self._leaving(state):
            if name == action:
                return successor
        raise ValueError(f"{action!r} is not an action of the state {state!r}")

    def goal_test(self, state: str) -> bool:
        return state in self._goals

    def path_cost(self, c: float, state1: str, action: str | None, state2: str) -> float:
        moves = self._leaving(state1)
        costs = [cost for successor, name, cost in moves if name == action or (action is None and successor == state2)]
        if not costs:
            raise ValueError(f"{action!r} is not an action of the state {state1!r}")
        return c + min(costs)

    def h(self, node: Any) -> float:
        return self._estimate(node.state) if self._estimates else 0

    def value(self, state: str) -> float:
        return -self._estimate(state) if self._estimates else 0


def call(function: Any, case: Any, settings: tuple[str, bool]) -> object:
    """A list of actions, `("node", actions)` for a node, or whatever else the function returned."""
    interface, informed = settings
    start, goals, moves, estimates, *named_goals = case
    goals = list(goals)
    if moves is None:
        moves = Remote(goals, estimates)
    if interface == "aima":
        problem = Problem(start, goals, moves, estimates)
        if named_goals:
            problem.goal = named_goals[0]
        return _of_node(function(problem, lambda node: problem.h(node)) if informed else function(problem))

    graph = SearchProblem(start, goals, moves, estimates)

    def heuristic(state: str, problem: object) -> float:
        return graph._estimate(state)

    result = function(graph, heuristic) if informed else function(graph)
    return list(islice(result, LONGEST_PATH)) if hasattr(result, "__next__") else result


def _of_node(node: Any) -> object:
    if hasattr(node, "parent") and hasattr(node, "action"):
        actions: list[object] = []
        while node.parent is not None and len(actions) < LONGEST_PATH:
            actions.append(node.action)
            node = node.parent
        return ("node", actions[::-1])
    if hasattr(node, "solution"):
        return ("node", list(node.solution()))
    return list(node) if isinstance(node, tuple) else node


def _no_state(value: object) -> ValueError:
    return ValueError(f"{value!r:.80} is not a state of this problem")
