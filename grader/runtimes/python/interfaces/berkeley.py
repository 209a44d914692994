"""The style of the Pacman projects of Berkeley."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class SearchProblem:
    def __init__(self, problem: Any) -> None:
        self._start, self._goals, self._moves = problem.start, problem.goals, problem.moves

    def getStartState(self) -> Any:
        return self._start

    def isGoalState(self, state: str) -> bool:
        return state in self._goals

    def getSuccessors(self, state: str) -> list[tuple[str, str, float]]:
        return list(self._moves[state])

    def getCostOfActions(self, actions: list[str] | None) -> float:
        """Berkeley's problems charge 999999 for actions that cannot be followed."""
        if actions is None:
            return 999999
        state, total = self._start, 0
        for action in actions:
            for successor, name, cost in self._moves[state]:
                if name == action:
                    state, total = successor, total + cost
                    break
            else:
                return 999999
        return total


def adapt(function: Any, problem: Any) -> object:
    if estimates := problem.estimates:
        return function(SearchProblem(problem), lambda state, problem: estimates[state])
    return function(SearchProblem(problem))
