"""A game that the author has written in Python, turned into a table, and the positions that are asked about."""

import graphlib
import math
import random
from contextlib import closing
from functools import cached_property
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any

from grader.checks.base import Bench
from grader.checks.python._shared.author_code import authors_session, first_opaque, result_of
from grader.checks.python._shared.notation import is_number, shown, source
from grader.checks.python.game.task import Case, Task
from grader.engines.python import Call
from grader.engines.python.outcomes import read, write
from grader.model.errors import AuthorError
from grader.model.report import Value
from grader.oracles.games import Game, Position

MOST_POSITIONS = 50_000
LONGEST_PLAY = 150
"""In moves. A search recurses once or twice for each."""
CASES_OF_A_SIZE, STATES_OF_A_SIZE = 300, 15_000
"""The basic cases take so many from each doubling of the search's size, and at least one."""

Question = tuple[int, int | None]
"""The number of a position, and a depth."""


class AuthorsGame(Value):
    table: str
    players: tuple[str, ...]
    basic: tuple[Question, ...]
    further: tuple[Question, ...]
    too_large: int
    """How many questions were left out for their size."""

    @cached_property
    def positions(self) -> list[Position]:
        return [Position(*row) for row in read(self.table)]

    def fitted(self, task: Task) -> Task:
        """The task with this game's players and range of scores, on which a program may rely."""
        scores = [position.score for position in self.positions]
        bounds = math.floor(min(scores)), math.ceil(max(scores))
        return task._replace(players=self.players, agents=(len(self.players),), scores=bounds)

    def cases(self, task: Task) -> tuple[list[Case], list[Case]]:
        """The basic and the further ones, each from the smallest search to the largest."""
        game = Game(self.positions, task.algorithm == "expectimax")
        basic = [_case(task, game, self.players, *question) for question in self.basic]
        return basic, [_case(task, game, self.players, *question) for question in self.further]


def explore(bench: Bench, path: str, task: Task, largest: int) -> AuthorsGame:
    """Raises `AuthorError`."""
    players, rows, roots, starts = _explored(bench, path, task)
    positions = [Position(*row) for row in rows]
    _check(task, positions, len(players))
    game = Game(positions)
    if task.unit == "none":
        for number in _ends_first(game):
            game.extent(number)
    asked = [
        _case(task, game, players, number, depth)
        for number, position in enumerate(positions[:roots])
        for depth in task.depths
        if (position.moves or task.finished) and task.may_start(position.agent, len(players))
    ]
    fitting = [case for case in asked if case.size <= largest and case.height <= LONGEST_PLAY]
    if not any(case.position.moves for case in fitting):
        raise AuthorError("no position of the game has a move to choose and a search that fits `size`.", "game")
    basic, further = _split(fitting, starts)
    return AuthorsGame(
        table=write(rows), players=players, basic=basic, further=further, too_large=len(asked) - len(fitting)
    )


def _case(task: Task, game: Game, players: tuple[str, ...], number: int, depth: int | None) -> Case:
    return Case(game, number, players, depth, task.horizon(depth, len(players)))


def _explored(bench: Bench, path: str, task: Task) -> tuple[tuple[str, ...], list[Any], int, int]:
    """The players, the rows, and how many of the first rows can be searched from and are starts."""
    material, name = bench.material, PurePosixPath(path).name
    if path not in material.files:
        raise AuthorError(f"there is no file `{path}` in the assignment's folder.", "game")
    files = {**material.solution, name: material.files[path]}
    with closing(authors_session(material, bench.runner, files, [name], "game")) as session:

        def within(depth: int | None) -> Any:
            case = (depth, task.unit == "rounds", MOST_POSITIONS)
            return result_of(session, Call("game_table", None), case, f"Exploring `{path}`", "game")

        if whole := within(None):
            players, starts, rows = whole
            return players, rows, len(rows), starts
        if task.unit != "none" and (near := within(task.depths[-1])):
            players, starts, rows = near
            return players, rows, starts, starts
    remedy = "Start nearer to its end, or set `depth`" if task.unit == "none" else "Use fewer starts or lower `depths`"
    raise AuthorError(f"the game has over {MOST_POSITIONS:,} positions. {remedy}.", "game")


def _check(task: Task, positions: list[Position], agents: int) -> None:
    for state, agent, score, moves in positions:
        names = [move for move, _ in moves]
        if opaque := first_opaque([state, names]):
            complaint = f"the game holds a {opaque.type_name}. Make states and moves of numbers, strings and tuples."
        elif not is_number(score) or not math.isfinite(score):
            complaint = f"the score of `{shown(state)}` is `{shown(score)}`. Scores are finite numbers."
        elif len(set(map(source, names))) < len(names):
            complaint = f"`{shown(state)}` has the same move twice."
        elif task.interface != "plain" and not _is_hashable((state, *names)):
            complaint = f"under `{task.interface}`, states and moves must be hashable, unlike in `{shown(state)}`."
        elif task.interface == "berkeley" and any(
            positions[to].agent != (agent + 1) % agents for _, to in moves if positions[to].moves
        ):
            complaint = f"under `berkeley` the players take turns in order, and after `{shown(state)}` they do not."
        else:
            continue
        raise AuthorError(complaint, "game")


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _ends_first(game: Game) -> list[int]:
    """In this order no position's measure needs a deep recursion."""
    try:
        graph = {number: game.successors(number) for number in range(len(game.positions))}
        return list(graphlib.TopologicalSorter(graph).static_order())
    except graphlib.CycleError as cycle:
        state = shown(game.positions[cycle.args[1][0]].state)
        raise AuthorError(f"play can return to `{state}`, so a search needs a limit. Set `depth`.", "game") from None


def _split(cases: list[Case], starts: int) -> tuple[tuple[Question, ...], tuple[Question, ...]]:
    """Into basic and further cases. The basic ones have every size of search, and the author's starts go first."""
    random.Random(0).shuffle(cases)
    cases.sort(key=lambda case: (case.size.bit_length(), case.start >= starts))
    basic, further = [], []
    for _, alike in groupby(cases, key=lambda case: case.size.bit_length()):
        group = list(alike)
        count = max(1, min(CASES_OF_A_SIZE, STATES_OF_A_SIZE // group[0].size))
        basic += group[:count]
        further += group[count:]
    return _questions(basic), _questions(further)


def _questions(cases: list[Case]) -> tuple[Question, ...]:
    return tuple((case.start, case.depth) for case in sorted(cases, key=lambda case: case.size))
