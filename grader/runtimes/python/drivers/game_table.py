"""Explores a game that an author has written."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(modules: Any, case: tuple[int | None, bool, int], settings: None) -> object:
    """The players, the number of starts, and each position's state, agent, score and moves. None if there are too many.

    With a depth, the positions that far from the starts are given no moves.
    """
    [game], (depth, in_rounds, most) = modules, case
    players = tuple(game.PLAYERS)
    if len(set(players)) < 2 or not all(isinstance(player, str) for player in players):
        raise ValueError("PLAYERS must be two or more different strings")
    horizon = depth * len(players) if depth and in_rounds else depth
    numbers: dict[object, int] = {}
    found: list[tuple[object, int]] = []

    def number(state: object, distance: int) -> int:
        key = _hashable(state)
        if key not in numbers:
            numbers[key] = len(found)
            found.append((state, distance))
        return numbers[key]

    starts = len({number(state, 0) for state in game.starts()})
    rows = []
    for state, distance in found:
        leaving = () if distance == horizon else game.moves(state)
        moves = tuple((move, number(successor, distance + 1)) for move, successor in leaving)
        if len(found) > most:
            return None
        player = game.player(state)
        if moves and player not in players:
            raise ValueError(f"player({state!r:.200}) is {player!r:.80}, which is not in PLAYERS")
        rows.append((state, players.index(player) if player in players else 0, game.score(state), moves))
    return players, starts, rows


def _hashable(value: Any) -> object:
    if isinstance(value, (list, tuple)):
        return tuple(map(_hashable, value))
    if isinstance(value, dict):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    return frozenset(value) if isinstance(value, set) else value
