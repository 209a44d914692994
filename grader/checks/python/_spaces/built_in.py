"""The state spaces that are built in."""

import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any, Literal

from grader.oracles.spaces import Cell, Mazes, QueensColumn, QueensSwap, SlidingPuzzle, Space

QueensSpace = Literal["queens_column", "queens_swap"]

SIZES = {"queens_column": (1, 4, 5, 6, 7), "queens_swap": (1, *range(4, 10)), "maze": tuple(range(3, 21))}
"""Two or three queens have no solution, and larger spaces have too many states to check them all."""
STATES = {
    "queens_column": "a tuple with each column's row, counted from 0. A move puts one queen elsewhere in its column",
    "queens_swap": "a permutation as a tuple with each column's row, counted from 0. A move swaps two columns",
    "eight_puzzle": "a tuple of the nine tiles row by row, with 0 for the blank. A move slides one tile, and the goal "
    "is `(1, 2, 3, 4, 5, 6, 7, 8, 0)`",
    "maze": "`(position, goal, walls)`: two `(row, column)` cells and a frozenset of cells. A move goes one cell "
    "north, south, east or west",
}
MAZES_OF_A_SIZE = 8


def check_sizes(name: str, sizes: Sequence[int]) -> None:
    allowed = SIZES[name]
    if odd := [size for size in sizes if size not in allowed]:
        why = " With 2 or 3 queens there is no goal." if name != "maze" and odd[0] in (2, 3) else ""
        least = allowed[0] if name == "maze" else allowed[1]
        raise ValueError(f"`{name}` has no size {odd[0]}.{why} Use sizes from {least} to {allowed[-1]}.")


@lru_cache(maxsize=16)
def space_of(name: str, size: int) -> Space[Any]:
    if name == "maze":
        rng = random.Random(size)
        return Mazes(_maze(size, number / MAZES_OF_A_SIZE * 0.35, rng) for number in range(MAZES_OF_A_SIZE))
    if name == "eight_puzzle":
        return SlidingPuzzle(size)
    return QueensColumn(size) if name == "queens_column" else QueensSwap(size)


def _maze(side: int, density: float, rng: random.Random) -> tuple[Cell, frozenset[Cell]]:
    inside = list(product(range(1, side + 1), range(1, side + 1)))
    goal = rng.choice(inside)
    open_ = {cell for cell in inside if rng.random() >= density or cell[0] == goal[0]}
    return goal, frozenset(product(range(side + 2), range(side + 2))) - open_
