"""Judges where one run of a local search has ended."""

import random
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from grader.checks.python._shared import csp_text
from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.notation import call, shown
from grader.checks.python._shared.program import Fault
from grader.checks.python._spaces.built_in import QueensSpace, space_of
from grader.checks.python._spaces.notation import move_in_words, queens_exhibit
from grader.engines.python import Call
from grader.model.wording import counted
from grader.oracles import csp as oracle
from grader.oracles.queens import Board, attacks, is_solved

SMALL_TRIES = 12
MOST_STARTS = 1000
EASY_QUEENS = 5
"""A number of queens that min-conflicts solves in a few steps."""


class Run(NamedTuple):
    """The seed gives both the start and the program's own random numbers."""

    size: int
    seed: int
    is_queens: bool = True
    """If not, it is a random problem of this many variables."""
    start: Board | None = None
    """A start board that replaces the one drawn from the seed."""

    @property
    def is_counted(self) -> bool:
        """Whether it counts towards the rate of success. Two or three queens have no solution."""
        return self.is_queens and self.size > 3

    def rng(self) -> random.Random:
        return random.Random(f"start {self.size} {self.seed}")


class LocalTrial(Trial[Run]):
    quick_steps = 500_000
    case_noun = "runs"
    weakness_hint: str

    @abstractmethod
    def is_solution(self, run: Run, value: Any) -> bool: ...

    def example(self, case: Run) -> object:
        start = {"start": case.start} if case.start else {}
        return {"size": case.size, "seed": case.seed, **start} if case.is_counted else None

    def easy_size(self, smallest: int) -> int:
        """The cheapest size at which a program can be run, given the smallest of the problem."""
        return smallest

    def every_start(self, size: int) -> Sequence[Board]:
        """All the starts, if they are few and the program does not draw its own."""
        return ()

    def simpler(self, case: Run) -> Iterator[Run]:
        sizes = range(4 if case.is_queens else 2, case.size)
        return (Run(size, seed, case.is_queens) for size in sizes for seed in range(SMALL_TRIES))


class HillClimbingTrial(LocalTrial):
    weakness_hint = "Which of a board's neighbours does it go to, and when does it give up?"

    def __init__(self, name: str, space: QueensSpace, budget: int | None) -> None:
        super().__init__(name, Call("seeded", name), budget)
        self._space = space

    def sent(self, case: Run) -> object:
        return case.seed, (self._start(case),)

    def every_start(self, size: int) -> Sequence[Board]:
        starts = list(islice(space_of(self._space, size).all_states(), MOST_STARTS + 1))
        return starts if len(starts) <= MOST_STARTS else ()

    def is_solution(self, run: Run, value: Any) -> bool:
        return (board := self._board(run, value)) is not None and is_solved(board)

    def fault(self, case: Run, value: Any) -> Fault | None:
        if (board := self._board(case, value)) is None:
            rule = "each row once" if self._space == "queens_swap" else "a row for each column"
            message = f"`{self.name}` returns something that is not a board with {rule}."
            return Fault("wrong_answer", message)
        if _attack_count(board) > _attack_count(self._start(case)):
            message = f"`{self.name}` returns a board with more attacks than the one that it was given."
            return Fault("wrong_answer", message, "Is a higher number of attacks better, or worse?")
        if self._better(board):
            message = f"`{self.name}` stops on a board that one move would improve."
            return Fault("wrong_answer", message, "Has it looked at every move from the board that it returns?")
        return None

    def evidence(self, case: Run, outcome: Any) -> Evidence:
        start, board = self._start(case), self._board(case, outcome)
        boards = [("the start", start), *([("yours", board)] if board else [])]
        expected = f"a board with at most {counted(len(attacks(start)), 'attack')} that no move improves"
        if board and (better := self._better(board)):
            boards.append((move_in_words(self._space, board, better), better))
        return Evidence(
            query=call(self.name, start),
            expected=expected,
            actual=f"{board}, with {counted(len(attacks(board)), 'attack')}" if board else shown(outcome),
            exhibits=[queens_exhibit("The boards", boards)],
            snippet=["import random", f"random.seed({case.seed})", f"print({call(self.name, start)})"],
        )

    def _start(self, run: Run) -> Board:
        if run.start:
            return run.start
        draw = run.rng().sample if self._space == "queens_swap" else run.rng().choices
        return tuple(draw(range(run.size), k=run.size))

    def _board(self, run: Run, value: Any) -> Board | None:
        if type(value) not in (tuple, list) or len(value) != run.size:
            return None
        if not all(type(row) is int and 0 <= row < run.size for row in value):
            return None
        return tuple(value) if self._space == "queens_column" or len(set(value)) == run.size else None

    def _better(self, board: Board) -> Board | None:
        return _better_neighbour(self._space, board)


@lru_cache(maxsize=4096)
def _attack_count(board: Board) -> int:
    return len(attacks(board))


@lru_cache(maxsize=4096)
def _better_neighbour(space: QueensSpace, board: Board) -> Board | None:
    if not (now := _attack_count(board)):
        return None
    nearby = (near for near, _ in space_of(space, len(board)).moves(board))
    return next((near for near in nearby if _attack_count(near) < now), None)


class MinConflictsTrial(LocalTrial):
    weakness_hint = "Which variable is repaired next, and what happens when several values tie?"

    def __init__(self, name: str, max_steps: int, budget: int | None) -> None:
        super().__init__(name, Call("csp", name, False), budget)
        self._max_steps = max_steps

    def sent(self, case: Run) -> object:
        return tuple(_problem(case)), (self._max_steps,), case.seed

    def easy_size(self, smallest: int) -> int:
        return min(smallest, EASY_QUEENS)

    def is_solution(self, run: Run, value: Any) -> bool:
        return type(value) is dict and not csp_text.flaw(_problem(run), value)

    def fault(self, case: Run, value: Any) -> Fault | None:
        return None if value is None else csp_text.fault_of_solution(self.name, _problem(case), value)

    def evidence(self, case: Run, outcome: Any) -> Evidence:
        csp, run = _problem(case), f"{self.name}(csp, {self._max_steps})"
        seeded = [f"random.seed({case.seed})", f"print({run})"]
        if not case.is_queens:
            snippet = ["import random", *csp_text.snippet(csp), *seeded]
            return Evidence(run, snippet, "a solution, or None", shown(outcome), [csp_text.problem_exhibit(csp)])
        rows = [outcome.get(column) if type(outcome) is dict else None for column in range(case.size)]
        values = range(_first_value(case), _first_value(case) + case.size)
        board = tuple(values.index(row) for row in rows if type(row) is int and row in values)
        title = f"Your board, on which the value {values[0]} is row 0"
        return Evidence(
            query=f"{run}  # on {case.size} queens",
            expected="a solution, or None",
            actual=shown(outcome),
            exhibits=[queens_exhibit(title, [("", board)])] if len(board) == case.size else [],
            snippet=["import random", *csp_text.snippet(csp, "a != b and abs(a - b) != abs(A - B)"), *seeded],
        )


def _first_value(run: Run) -> int:
    return run.seed % 3 * 10


@lru_cache(maxsize=2048)
def _problem(run: Run) -> oracle.CSP:
    """N-queens in an order of its own, and not always with rows from 0."""
    if not run.is_queens:
        return oracle.random_binary(dict.fromkeys("ABCDEF"[: run.size], range(3)), 0.7, 0.3, run.rng())
    csp, rng = _queens(run.size, _first_value(run)), run.rng()
    domains = [(x, tuple(rng.sample(values, len(values)))) for x, values in csp.domains]
    return csp._replace(domains=tuple(rng.sample(domains, len(domains))))


@lru_cache(maxsize=48)
def _queens(size: int, first: int) -> oracle.CSP:
    return oracle.queens(size, first)
