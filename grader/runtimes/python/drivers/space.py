"""Explores a state space that an author has written."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(modules: Any, case: tuple[int, int], settings: None) -> object:
    """For each state: itself, whether it is a goal, and its moves by number. None if there are too many."""
    [space], (size, most) = modules, case
    numbers = {state: number for number, state in enumerate(dict.fromkeys(space.starts(size)))}
    states, rows = list(numbers), []
    for state in states:
        moves = []
        for successor, cost in space.moves(state):
            if numbers.setdefault(successor, len(states)) == len(states):
                states.append(successor)
            moves.append([numbers[successor], cost])
        if len(states) > most:
            return None
        rows.append([state, bool(space.is_goal(state)), moves])
    return rows
