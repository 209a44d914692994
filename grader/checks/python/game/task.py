"""What a game search is asked for, and the cases that it may be given."""

import math
from typing import Any, Literal, NamedTuple

from grader.oracles.games import Game, Position

Algorithm = Literal["minimax", "alpha_beta", "expectimax"]
Interface = Literal["berkeley", "aima", "plain"]
DepthUnit = Literal["none", "moves", "rounds"]
Returns = Literal["move", "value", "value_and_move", "move_and_value"]
Pruning = Literal["required", "below_root", "optional"]
Argument = Literal[
    "state", "depth", "alpha", "beta", "maximizing", "agents", "evaluate",
    "game", "actions", "result", "terminal_test", "utility",
]  # fmt: skip


class Tree(NamedTuple):
    """A generated game. The agents take turns, level by level."""

    score: int
    children: tuple["Tree", ...] = ()


class Case(NamedTuple):
    game: Game
    start: int
    players: tuple[str, ...]
    depth: int | None
    """As the program is told it. None if there is no limit."""
    horizon: float
    """The same in moves."""
    tree: Tree | None = None
    """What a generated game was made from."""

    @property
    def position(self) -> Position:
        return self.game.positions[self.start]

    @property
    def value(self) -> float:
        return self.game.value(self.start, self.horizon)

    @property
    def size(self) -> int:
        return self.game.extent(self.start, self.horizon)[0]

    @property
    def height(self) -> int:
        return self.game.extent(self.start, self.horizon)[1]

    def move_values(self) -> list[tuple[Any, float]]:
        return [(move, self.game.value(successor, self.horizon - 1)) for move, successor in self.position.moves]

    def reached(self, horizon: float = math.inf) -> list[int]:
        """The positions within so many moves, nearest first."""
        distances = {self.start: 0}
        found = [self.start]
        for number in found:
            for successor in self.game.successors(number) if distances[number] < horizon else ():
                if successor not in distances:
                    distances[successor] = distances[number] + 1
                    found.append(successor)
        return found


class Task(NamedTuple):
    name: str
    is_class: bool
    algorithm: Algorithm
    interface: Interface
    arguments: tuple[Argument, ...]
    returns: Returns
    pruning: Pruning
    unit: DepthUnit
    depths: tuple[int | None, ...]
    agents: tuple[int, ...]
    either_side: bool
    """In a game of two, the opponent may be the one to move."""
    finished: bool
    branching: tuple[int, int]
    ragged: bool
    scores: tuple[int, int]
    players: tuple[str, ...] = ()
    """Their names in an author's game."""

    def horizon(self, depth: int | None, agents: int) -> float:
        if depth is None:
            return math.inf
        return depth * agents if self.unit == "rounds" else depth

    def may_start(self, agent: int, agents: int) -> bool:
        return agent == 0 or (self.either_side and agents == 2)

    @property
    def values_are_the_movers(self) -> bool:
        """As in aima-python, whose searches maximise for whoever is to move."""
        return self.interface == "aima" and "maximizing" not in self.arguments

    def viewer(self, case: Case) -> int:
        """The agent for whom a returned value or an estimate counts."""
        return case.position.agent if self.values_are_the_movers else 0

    def call_text(self, depth: object = "depth", **values: str) -> str:
        """The call, with these texts in place of the arguments' names."""
        texts = {"depth": str(depth), **values}
        arguments = ", ".join(texts.get(name, name) for name in self.arguments)
        return f"{self.name}(depth={depth}).getAction({arguments})" if self.is_class else f"{self.name}({arguments})"


def depth_passed(case: Case) -> int:
    """Without a limit, a function that takes a depth gets one that reaches every end of the game."""
    return case.height if case.depth is None else case.depth
