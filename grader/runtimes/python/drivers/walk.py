"""Walks a problem whose states are the program's own, breadth first and on one object, as a search would.

States stay here, and may be of any type. The grader gets the graph that they form.
"""

from __future__ import annotations

import marshal
from itertools import islice

from .estimate import estimator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Guide = list[dict[str, int]]
    """For each place, the actions to follow and the place to which each leads. The walk starts at place 0."""

MOST_ACTIONS, MOST_MOVES = 2000, 100_000
MOST_FOR_A_PLACE = 24
"""States may remember more than they need to, such as an order of visits, so a place can have many."""
DEEPEST = 6
LONGEST_STATE = 200


class BerkeleyProblem:
    def __init__(self, problem: Any) -> None:
        self.start, self.is_goal, self._problem = problem.getStartState(), problem.isGoalState, problem

    def moves(self, state: object) -> list[Any]:
        successors = self._problem.getSuccessors(state)
        moves = list(islice(successors, MOST_ACTIONS)) if hasattr(successors, "__iter__") else [successors]
        for move in moves:
            if not isinstance(move, tuple | list) or len(move) != 3:
                raise TypeError(f"getSuccessors gives {move!r:.80}, which is not (successor, action, cost)")
        return moves


class AimaProblem:
    def __init__(self, problem: Any) -> None:
        self.start, self.is_goal, self._problem = problem.initial, problem.goal_test, problem
        self._cost = getattr(problem, "path_cost", lambda *_: 1)

    def moves(self, state: object) -> list[Any]:
        actions = list(islice(self._problem.actions(state), MOST_ACTIONS))
        results = [(self._problem.result(state, action), action) for action in actions]
        return [(after, action, self._cost(0, state, action, after)) for after, action in results]


INTERFACES: dict[str, Any] = {"berkeley": BerkeleyProblem, "aima": AimaProblem}


class Walk:
    def __init__(self, estimate: Any, guide: Guide | None, spare: int, shows_states: bool) -> None:
        """`spare` is how many states to take in, besides the first of each place."""
        self._estimate, self._guide, self._spare, self._shows_states = estimate, guide, spare, shows_states
        self._states: list[tuple[Any, int]] = []
        self._numbers: dict[int, dict[object, int]] = {}
        self._first_equal: dict[object, int] = {}
        self._rows: list[list[Any]] = []

    def run(self, problem: BerkeleyProblem | AimaProblem) -> object:
        self._number(problem.start, 0)
        labels: dict[str, int] = {}
        moves_left = MOST_MOVES
        for (state, place), row in zip(self._states, self._rows, strict=False):  # both grow meanwhile
            row[0] = bool(problem.is_goal(state))
            if moves_left <= 0 or not self._is_expanded(place, is_goal=row[0]):
                continue
            row[1] = []
            for after, action, cost in problem.moves(state):
                label = _label(action)
                onward = 0 if self._guide is None else self._guide[place].get(label)
                number = None if onward is None else self._number(after, onward)
                row[1].append([labels.setdefault(label, len(labels)), cost, number])
            moves_left -= len(row[1])
        return list(labels), self._rows

    def _is_expanded(self, place: int, is_goal: bool) -> bool:
        """A heuristic is not blamed for a wrong goal test."""
        return bool(self._guide[place]) if self._estimate and self._guide else not is_goal

    def _number(self, state: object, place: int) -> int | None:
        known = self._numbers.setdefault(place, {})
        if (key := _content(state, DEEPEST)) in known:
            return known[key]
        if known:
            if self._spare <= 0 or (self._guide and len(known) >= MOST_FOR_A_PLACE):
                return None
            self._spare -= 1
        number = known[key] = len(self._states)
        self._states.append((state, place))
        shown = f"{state!r:.{LONGEST_STATE}}" if self._shows_states else None
        equal = self._first_equal.setdefault(key, number)
        self._rows.append([False, None, self._estimate and self._estimate(state), equal, shown])
        return number


def call(targets: Any, case: tuple[bytes, Guide | None, int, bool], settings: tuple[str, Any, str | None]) -> object:
    """The actions' labels, and a row for each state in the order in which it was found.

    A row has: whether it is a goal; its moves as label, cost and row, if it was expanded; its estimate; the first row
    whose state equals it; and the state as text. Without a guide, every action is followed.
    """
    (arguments, guide, spare, shows_states), (interface, parameters, method) = case, settings
    heuristic, problem_class = targets if parameters and not method else (None, targets)
    problem = problem_class(*marshal.loads(arguments))
    estimate = None
    if parameters:
        estimate = estimator(getattr(problem, method) if method else heuristic, parameters, problem)
    return Walk(estimate, guide, spare, shows_states).run(INTERFACES[interface](problem))


def _label(action: object) -> str:
    if isinstance(action, set | frozenset):
        return f"{{{', '.join(sorted(map(repr, action)))}}}"
    return repr(action)


def _content(value: Any, depth: int) -> object:
    """A key that is the same for equal states, even if they hold lists, dicts or objects without a hash."""
    kind: Any = type(value)
    if kind is int or kind is str or kind is bool:
        return value
    if isinstance(value, tuple | list):
        return tuple([_content(item, depth) for item in value]) if depth else id(value)
    if kind.__hash__ not in (None, object.__hash__):
        return value
    if depth == 0:
        return id(value)
    if isinstance(value, set):
        return frozenset(value)
    if isinstance(value, dict):
        return frozenset([(key, _content(item, depth - 1)) for key, item in value.items()])
    if hasattr(value, "tobytes"):
        return value.tobytes()
    if names := [*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ())]:
        return _content({name: getattr(value, name, None) for name in names}, depth)
    if hasattr(value, "__len__") and hasattr(value, "__iter__"):
        return tuple([_content(item, depth - 1) for item in value])
    return value
