"""The two classes that homework in the style of aima-python imports from `search`."""

from __future__ import annotations

from collections import deque  # noqa: F401 - `from search import *` is expected to bring it

from utils import *  # type: ignore[import-not-found]  # noqa: F403

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Problem:
    """A subclass says which actions a state has, and where each leads."""

    def __init__(self, initial: Any, goal: Any = None) -> None:
        self.initial, self.goal = initial, goal

    def actions(self, state: Any) -> Any:
        raise NotImplementedError("actions is not written yet")

    def result(self, state: Any, action: Any) -> Any:
        raise NotImplementedError("result is not written yet")

    def goal_test(self, state: Any) -> bool:
        return state in (self.goal if isinstance(self.goal, list) else [self.goal])

    def path_cost(self, c: float, state1: Any, action: Any, state2: Any) -> float:
        return c + 1

    def value(self, state: Any) -> float:
        raise NotImplementedError("value is not written yet")


class Node:
    """A state and the way by which it was reached. Nodes are equal when their states are."""

    def __init__(self, state: Any, parent: Node | None = None, action: Any = None, path_cost: float = 0) -> None:
        self.state, self.parent, self.action, self.path_cost = state, parent, action, path_cost
        self.depth: int = 0 if parent is None else parent.depth + 1

    def child_node(self, problem: Problem, action: Any) -> Node:
        state = problem.result(self.state, action)
        return Node(state, self, action, problem.path_cost(self.path_cost, self.state, action, state))

    def expand(self, problem: Problem) -> list[Node]:
        return [self.child_node(problem, action) for action in problem.actions(self.state)]

    def path(self) -> list[Node]:
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def solution(self) -> list[Any]:
        return [node.action for node in self.path() if node.parent is not None]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and other.state == self.state

    def __hash__(self) -> int:
        return hash(self.state)

    def __lt__(self, other: Node) -> Any:
        return self.state < other.state

    def __repr__(self) -> str:
        return f"<Node {self.state}>"
