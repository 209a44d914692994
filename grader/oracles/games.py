"""Values of game positions, and the parts of a game tree that alpha-beta search leaves alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple


class Position(NamedTuple):
    state: Any
    agent: int
    """Whose turn it is. Agent 0 wants a high score, and all the others are its opponents."""
    score: float
    """The result of a finished game, and an estimate of any other."""
    moves: tuple[tuple[Any, int], ...]
    """Each with the number of the position that it leads to. A finished game has none."""


class Cutoff(NamedTuple):
    """A position that cannot matter: agent 0 is sure of `alpha`, and its opponents of `beta`, which is less."""

    position: int
    alpha: float
    beta: float


class Game:
    """Positions by number. `horizon` is how many moves a search looks ahead, and may be infinite."""

    def __init__(self, positions: Sequence[Position], opponents_are_random: bool = False) -> None:
        self.positions = positions
        self.opponents_are_random = opponents_are_random
        self._values: dict[tuple[int, float], float] = {}
        self._extents: dict[tuple[int, float], tuple[int, int]] = {}

    def successors(self, number: int) -> list[int]:
        return [successor for _, successor in self.positions[number].moves]

    def value(self, number: int, horizon: float = math.inf) -> float:
        """By minimax, or by expectimax if each of an opponent's moves is as likely as any other."""
        position = self.positions[number]
        if horizon == 0 or not position.moves:
            return position.score
        if (number, horizon) not in self._values:
            values = [self.value(successor, horizon - 1) for _, successor in position.moves]
            if position.agent == 0:
                value = max(values)
            else:
                value = math.fsum(values) / len(values) if self.opponents_are_random else min(values)
            self._values[number, horizon] = value
        return self._values[number, horizon]

    def extent(self, number: int, horizon: float = math.inf) -> tuple[int, int]:
        """How many states a search without pruning visits, and how many moves its longest line has."""
        if horizon == 0 or not self.positions[number].moves:
            return 1, 0
        if (number, horizon) not in self._extents:
            sizes, heights = zip(*[self.extent(each, horizon - 1) for each in self.successors(number)], strict=True)
            self._extents[number, horizon] = 1 + sum(sizes), 1 + max(heights)
        return self._extents[number, horizon]

    def missed_cutoffs(
        self, number: int, entered: Mapping[int, int], alpha: float = -math.inf, beta: float = math.inf
    ) -> Iterator[Cutoff]:
        """The positions of a tree that a search entered, and that alpha-beta would not in the same order of moves.

        `entered` ranks positions by when the search first came to them. Equal bounds need no cut, so a search passes
        whether or not it prunes on ties.
        """
        for successor in sorted(filter(entered.__contains__, self.successors(number)), key=entered.__getitem__):
            if alpha > beta:
                yield Cutoff(successor, alpha, beta)
                continue
            yield from self.missed_cutoffs(successor, entered, alpha, beta)
            if self.positions[number].agent == 0:
                alpha = max(alpha, self.value(successor))
            else:
                beta = min(beta, self.value(successor))
