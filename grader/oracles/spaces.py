"""Finite state spaces, with the exact distance from every state to a goal."""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, permutations, product
from typing import Generic, TypeVar

from grader.oracles.queens import Board, is_solved

State = TypeVar("State", bound=Hashable)
Cell = tuple[int, int]
MazeState = tuple[Cell, Cell, frozenset[Cell]]
"""A position, the goal and the walls."""


class Space(ABC, Generic[State]):
    """Lists of numbers, such as `distances`, are in the order of `states`."""

    @abstractmethod
    def all_states(self) -> Iterable[State]: ...

    @abstractmethod
    def moves(self, state: State) -> Iterable[tuple[State, float]]:
        """Each successor with the cost of the move."""

    @abstractmethod
    def is_goal(self, state: State) -> bool: ...

    @cached_property
    def states(self) -> list[State]:
        return list(self.all_states())

    @cached_property
    def numbers(self) -> dict[State, int]:
        return {state: number for number, state in enumerate(self.states)}

    def distances(self) -> list[float]:
        """Infinite where no goal can be reached."""
        arrivals: list[list[tuple[int, float]]] = [[] for _ in self.states]
        for number, state in enumerate(self.states):
            for successor, cost in self.moves(state):
                arrivals[self.numbers[successor]].append((number, cost))
        found = [math.inf] * len(self.states)
        frontier: list[tuple[float, int]] = [(0, n) for n, state in enumerate(self.states) if self.is_goal(state)]
        while frontier:
            distance, number = heapq.heappop(frontier)
            if distance < found[number]:
                found[number] = distance
                for origin, cost in arrivals[number]:
                    if found[origin] == math.inf:
                        heapq.heappush(frontier, (distance + cost, origin))
        return found

    def ceilings(self, estimates: Sequence[float]) -> list[float]:
        """The most that each estimate may be if it is consistent: the least of a move's cost plus the next one."""
        numbers = self.numbers
        return [
            min((cost + estimates[numbers[successor]] for successor, cost in self.moves(state)), default=math.inf)
            for state in self.states
        ]

    def way_to_goal(self, state: State, distances: Sequence[float]) -> list[State]:
        """A cheapest path, both ends included. Breadth first, since moves may be free and lead in circles."""
        ways = [[state]]
        seen = {state}
        for way in ways:
            if self.is_goal(here := way[-1]):
                return way
            for successor, cost in self.moves(here):
                onward = cost + distances[self.numbers[successor]]
                if successor not in seen and math.isclose(onward, distances[self.numbers[here]]):
                    seen.add(successor)
                    ways.append([*way, successor])
        raise ValueError("no goal can be reached")


class ReversibleSpace(Space[State]):
    """Every move costs 1 and can be undone, so a search outward from the goals gives the distances."""

    @abstractmethod
    def successors(self, state: State) -> Iterable[State]: ...

    def moves(self, state: State) -> Iterable[tuple[State, float]]:
        return ((successor, 1) for successor in self.successors(state))

    def distances_from(self, goals: Iterable[State]) -> dict[State, int]:
        found = dict.fromkeys(goals, 0)
        frontier = list(found)
        for state in frontier:
            onward = found[state] + 1
            for successor in self.successors(state):
                if successor not in found:
                    found[successor] = onward
                    frontier.append(successor)
        return found

    def distances(self) -> list[float]:
        found = self.distances_from(filter(self.is_goal, self.states))
        return [found.get(state, math.inf) for state in self.states]


class QueensSwap(ReversibleSpace[Board]):
    """Permutations of the rows. A move swaps two columns."""

    def __init__(self, size: int) -> None:
        self.size = size

    def all_states(self) -> Iterable[Board]:
        return permutations(range(self.size))

    def successors(self, state: Board) -> Iterator[Board]:
        for i, j in combinations(range(self.size), 2):
            rows = list(state)
            rows[i], rows[j] = rows[j], rows[i]
            yield tuple(rows)

    def is_goal(self, state: Board) -> bool:
        return is_solved(state)


class QueensColumn(ReversibleSpace[Board]):
    """One queen in each column. A move puts one of them on another row."""

    def __init__(self, size: int) -> None:
        self.size = size

    def all_states(self) -> Iterable[Board]:
        return product(range(self.size), repeat=self.size)

    def successors(self, state: Board) -> Iterator[Board]:
        for column, row in product(range(self.size), repeat=2):
            if row != state[column]:
                yield (*state[:column], row, *state[column + 1 :])

    def is_goal(self, state: Board) -> bool:
        return is_solved(state)

    def distances(self) -> list[float]:
        # A queen never has to move twice, so one pass over the columns is enough.
        found = [0 if is_solved(state) else math.inf for state in self.states]
        for column in range(self.size):
            self._lower(found, found, column)
        return found

    def ceilings(self, estimates: Sequence[float]) -> list[float]:
        # This counts staying put as a move, whose ceiling an estimate always meets.
        found = [math.inf] * len(estimates)
        for column in range(self.size):
            self._lower(found, estimates, column)
        return found

    def _lower(self, found: list[float], values: Sequence[float], column: int) -> None:
        """Cap each of `found` at 1 more than the least value among the boards that differ only in this column."""
        stride = self.size ** (self.size - 1 - column)
        span = stride * self.size
        for block in range(0, len(found), span):
            for first in range(block, block + stride):
                line = slice(first, block + span, stride)
                cap = min(values[line]) + 1
                found[line] = [value if value < cap else cap for value in found[line]]


class SlidingPuzzle(ReversibleSpace[tuple[int, ...]]):
    """Tiles row by row, with 0 for the blank, which is last in the goal. Only solvable states belong."""

    def __init__(self, side: int) -> None:
        self.goal = (*range(1, side * side), 0)
        cells = list(product(range(side), range(side)))
        self._beside = [[cells.index(near) for near in adjacent_cells(cell) if near in cells] for cell in cells]

    @cached_property
    def _reached(self) -> dict[tuple[int, ...], int]:
        return self.distances_from([self.goal])

    def all_states(self) -> Iterable[tuple[int, ...]]:
        return self._reached

    def distances(self) -> list[float]:
        return list(self._reached.values())

    def successors(self, state: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        blank = state.index(0)
        for place in self._beside[blank]:
            tiles = list(state)
            tiles[blank], tiles[place] = tiles[place], 0
            yield tuple(tiles)

    def is_goal(self, state: tuple[int, ...]) -> bool:
        return state == self.goal


class Mazes(ReversibleSpace[MazeState]):
    """Every cell from which the goal can be reached, in each of some mazes. Walls close each maze on all sides."""

    def __init__(self, mazes: Iterable[tuple[Cell, frozenset[Cell]]]) -> None:
        self._goals = [(goal, goal, walls) for goal, walls in mazes]

    def all_states(self) -> Iterable[MazeState]:
        return self.distances_from(self._goals)

    def successors(self, state: MazeState) -> Iterator[MazeState]:
        position, goal, walls = state
        return ((near, goal, walls) for near in adjacent_cells(position) if near not in walls)

    def is_goal(self, state: MazeState) -> bool:
        return state[0] == state[1]


class TabulatedSpace(Space[Hashable]):
    """A space that is given as a table: for each state, whether it is a goal, and its moves by number."""

    def __init__(self, rows: Sequence[tuple[Hashable, bool, Sequence[tuple[int, float]]]]) -> None:
        self._rows = rows

    def all_states(self) -> Iterable[Hashable]:
        return (state for state, _, _ in self._rows)

    def moves(self, state: Hashable) -> Iterable[tuple[Hashable, float]]:
        return ((self.states[number], cost) for number, cost in self._rows[self.numbers[state]][2])

    def is_goal(self, state: Hashable) -> bool:
        return self._rows[self.numbers[state]][1]


def adjacent_cells(cell: Cell) -> list[Cell]:
    """North, south, west and east of a row and column."""
    row, column = cell
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
