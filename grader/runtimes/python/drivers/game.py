"""Offers a game through the Berkeley or the aima-python interface, or as a plain value."""

from __future__ import annotations

import marshal

from ..wire import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Positions = dict[Any, tuple[int, float, dict[Any, Any]]]
    """For each state: the agent to move, the score, and where each move leads."""

INFINITY = float("inf")


class Table:
    """With `is_remote`, the scores of finished games stay with the grader, which notes the order of the questions."""

    def __init__(self, positions: Positions, players: tuple[str, ...], is_remote: bool) -> None:
        self._positions, self.players, self._is_remote = positions, players, is_remote
        self._asked: dict[str, float] = {}

    def __deepcopy__(self, memo: object) -> Table:
        return self

    def row(self, state: Any) -> tuple[int, float, dict[Any, Any]]:
        try:
            return self._positions[state]
        except (KeyError, TypeError):
            raise ValueError(f"{state!r:.80} is not a state of this game") from None

    def successor(self, state: Any, move: Any) -> Any:
        moves = self.row(state)[2]
        try:
            return moves[move]
        except (KeyError, TypeError):
            raise ValueError(f"{move!r:.80} is not a legal move in the state {state!r:.80}") from None

    def score(self, state: Any) -> float:
        _, score, moves = self.row(state)
        if moves or not self._is_remote:
            return score
        if state not in self._asked:
            self._asked[state] = ask(state)
        return self._asked[state]


class GameState:
    def __init__(self, table: Table, state: Any) -> None:
        self._table, self.data = table, state
        self._agent, self._score, self._moves = table.row(state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameState) and self.data == other.data

    def __hash__(self) -> int:
        return hash(self.data)

    def __repr__(self) -> str:
        return f"GameState({self.data!r})"

    def getNumAgents(self) -> int:
        return len(self._table.players)

    def getLegalActions(self, agentIndex: int = 0) -> list[Any]:
        """Out of turn there is a move too, so that asking whether the game is over works with any index."""
        if agentIndex == self._agent or not self._moves:
            return list(self._moves)
        return [f"a move of agent {agentIndex}"]

    def generateSuccessor(self, agentIndex: int, action: Any) -> GameState:
        if agentIndex != self._agent:
            raise ValueError(f"it is the turn of agent {self._agent}, not of agent {agentIndex!r:.80}")
        return GameState(self._table, self._table.successor(self.data, action))

    def generatePacmanSuccessor(self, action: Any) -> GameState:
        return self.generateSuccessor(0, action)

    def isWin(self) -> bool:
        return not self._moves and self._score > 0

    def isLose(self) -> bool:
        return not self._moves and self._score <= 0

    def getScore(self) -> float:
        return float(self._table.score(self.data))

    def deepCopy(self) -> GameState:
        return GameState(self._table, self.data)


class State(str):
    """A state of a generated tree. Some editions of aima-python ask it, and not the game, whose turn it is."""

    to_move: str


class Game:
    def __init__(self, table: Table, start: Any, viewer: str, is_generated: bool, hides_estimates: bool) -> None:
        self._table, self._viewer = table, viewer
        self._is_generated, self._hides_estimates = is_generated, hides_estimates
        self.players = table.players
        self.initial = self._offered(start)

    def actions(self, state: Any) -> list[Any]:
        return list(self._table.row(state)[2])

    def result(self, state: Any, move: Any) -> Any:
        return self._offered(self._table.successor(state, move))

    def terminal_test(self, state: Any) -> bool:
        return not self._table.row(state)[2]

    def to_move(self, state: Any) -> str:
        return self.players[self._table.row(state)[0]]

    def utility(self, state: Any, player: str | None = None) -> float:
        if self._hides_estimates and self._table.row(state)[2]:
            return 0
        return self.evaluate(state, self.players[0] if player is None else player)

    def evaluate(self, state: Any, player: str | None = None) -> float:
        player = self._viewer if player is None else player
        if player not in self.players:
            raise ValueError(f"{player!r:.80} is not a player of this game")
        return self._table.score(state) if player == self.players[0] else -self._table.score(state)

    def _offered(self, state: Any) -> Any:
        if self._is_generated:
            state = State(state)
            state.to_move = self.to_move(state)
        return state


def call(target: Any, case: Any, settings: Any) -> object:
    """A case without positions is one of the author's game, whose positions come once, with the settings."""
    interface, is_class, arguments, aliases, authors_positions = settings
    positions, start, agent, depth, players, viewer, is_remote = case
    values = {"depth": depth, "alpha": -INFINITY, "beta": INFINITY, "maximizing": agent == 0, "agents": len(players)}
    table = Table(positions or authors_positions, players, is_remote)
    for alias, name in aliases.items():
        offered = GameState if interface == "berkeley" else Game
        setattr(offered, alias, getattr(offered, name))
    if interface == "berkeley":
        values |= {"state": GameState(table, start), "evaluate": GameState.getScore}
    elif interface == "aima":
        game = Game(table, start, players[viewer], positions is not None, "evaluate" in arguments)
        values |= {"state": game.initial, "game": game}
        values |= {name: getattr(game, name) for name in arguments if name not in values}
    else:
        values["state"] = marshal.loads(marshal.dumps(start))  # so that no two cases share a list
    if is_class:
        player = target(depth=depth)
        target = getattr(player, "get_action", None) or player.getAction
    return target(*[values[name] for name in arguments])
