"""The graph that a walk of a problem found. Submitted code can write any reply, so nothing here trusts its shape."""

from functools import cached_property
from typing import Any, NamedTuple

from grader.checks.python._shared.notation import is_number
from grader.oracles.spaces import TabulatedSpace


class Move(NamedTuple):
    label: str
    """The action, as Python writes it."""
    cost: Any
    target: int | None
    """The number of the state that it leads to, if the walk went there."""

    @property
    def has_cost(self) -> bool:
        return is_number(self.cost) and self.cost >= 0


class State(NamedTuple):
    is_goal: bool
    moves: list[Move] | None
    """`None` if it was not expanded."""
    estimate: Any
    first_equal: int
    """The number of the first state that equals it."""
    text: str | None


class Step(NamedTuple):
    label: str
    place: int
    """Among the moves of the state that it leaves."""


Route = tuple[Step, ...]


class Graph:
    """States are numbered breadth first, from 0 for the start."""

    def __init__(self, states: list[State]) -> None:
        self.states = states
        self._arrivals: dict[int, tuple[int, Step]] = {}
        for number, state in enumerate(states):
            if number and number not in self._arrivals:
                raise ValueError("no move leads to this state")
            for place, move in enumerate(state.moves or ()):
                if move.target and move.target not in self._arrivals:
                    self._arrivals[move.target] = number, Step(move.label, place)

    def route(self, number: int) -> Route:
        """The fewest moves from the start to this state."""
        steps = []
        while number:
            number, step = self._arrivals[number]
            steps.append(step)
        return tuple(reversed(steps))

    @cached_property
    def space(self) -> TabulatedSpace:
        """Its states are the numbers."""
        rows = []
        for number, state in enumerate(self.states):
            moves = [
                (move.target, move.cost) for move in state.moves or () if move.target is not None and move.has_cost
            ]
            rows.append((number, state.is_goal, moves))
        return TabulatedSpace(rows)

    @cached_property
    def distances(self) -> list[float]:
        """Never too low, even if the walk was cut short."""
        return self.space.distances()

    @property
    def is_whole(self) -> bool:
        expanded = (state.moves for state in self.states if not state.is_goal)
        return all(moves is not None and all(move.target is not None for move in moves) for moves in expanded)


def graph_of(reply: Any) -> Graph | None:
    """`None` if the reply is not of the driver's shape."""
    try:
        labels, rows = reply
        return Graph([_state(row, labels, len(rows)) for row in rows]) if rows else None
    except (TypeError, ValueError, LookupError):
        return None


def _state(row: Any, labels: list[str], count: int) -> State:
    is_goal, listed, estimate, first_equal, text = row
    moves = None if listed is None else [Move(labels[label], cost, target) for label, cost, target in listed]
    numbers = [first_equal, *(move.target for move in moves or () if move.target is not None)]
    texts = [text or "", *(move.label for move in moves or ())]
    if not all(type(each) is int and 0 <= each < count for each in numbers) or {*map(type, texts)} != {str}:
        raise ValueError("not a row")
    return State(is_goal is True, moves, estimate, first_equal, text or None)
