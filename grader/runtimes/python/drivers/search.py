"""Offers a graph to a function, as it is or through one of the built-in interfaces."""

from __future__ import annotations

import sys
from itertools import islice

from ..wire import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Settings = tuple[str | None, dict[str, object], str]
    """The interface, its options, and the form of the result."""

INTERFACES = f"{__name__.rpartition('.drivers.')[0]}.interfaces"
LONGEST_PATH = 100_000


class ByState(dict[str, "Any"]):
    def __getitem__(self, state: str) -> Any:
        try:
            return dict.__getitem__(self, state)
        except (KeyError, TypeError):
            raise ValueError(f"{state!r:.80} is not a state of this problem") from None


class Remote(ByState):
    """The moves of a graph that stays with the grader, which tells of a state's successors only when asked."""

    def __init__(self, start: str, estimates: ByState) -> None:
        self._seen, self._estimates = {start}, estimates

    def __missing__(self, state: str) -> Any:
        if state not in self._seen:
            raise KeyError(state)
        moves, estimates = ask(state)
        self[state] = moves
        self._seen.update(successor for successor, _, _ in moves)
        self._estimates.update(estimates)
        return moves


class Problem:
    """What every adapter gets. docs/python-checks.md describes it."""

    def __init__(self, start: str, goals: Any, moves: Any, estimates: Any, positions: Any) -> None:
        self.start, self.goals, self.positions = start, list(goals), positions
        self.goal = goals[0] if len(goals) == 1 else list(goals)
        self.estimates = ByState(estimates)
        self.moves = Remote(start, self.estimates) if moves is None else ByState(moves)


def prepare(settings: Settings) -> None:
    if settings[0]:
        __import__(f"{INTERFACES}.{settings[0]}")


def call(function: Any, case: Any, settings: Settings) -> object:
    """The path, `("node", actions)` for its last node, or whatever else the function returned."""
    interface, options, form = settings
    if interface:
        result = sys.modules[f"{INTERFACES}.{interface}"].adapt(function, Problem(*case), **options)
    else:
        result = function(Problem(*case))
    if form == "last_node":
        return _of_node(result)
    if hasattr(result, "__next__"):
        result = list(islice(result, LONGEST_PATH))
    if form == "nodes" and isinstance(result, list | tuple):
        return [getattr(node, "state", node) for node in result]
    return result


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
