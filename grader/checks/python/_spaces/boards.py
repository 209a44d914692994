"""The state spaces that are built in, and their states as text and as pictures."""

import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import product, zip_longest
from typing import Any, Literal

from grader.checks.python._shared.notation import shown
from grader.model.report import Exhibit, Picture
from grader.oracles.conflicts import Board, attacks
from grader.oracles.spaces import Cell, Mazes, MazeState, QueensColumn, QueensSwap, SlidingPuzzle, Space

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
        chance = random.Random(size)
        return Mazes(_maze(size, number / MAZES_OF_A_SIZE * 0.35, chance) for number in range(MAZES_OF_A_SIZE))
    if name == "eight_puzzle":
        return SlidingPuzzle(size)
    return QueensColumn(size) if name == "queens_column" else QueensSwap(size)


def _maze(side: int, density: float, chance: random.Random) -> tuple[Cell, frozenset[Cell]]:
    inside = list(product(range(1, side + 1), range(1, side + 1)))
    goal = chance.choice(inside)
    open_ = {cell for cell in inside if chance.random() >= density or cell[0] == goal[0]}
    return goal, frozenset(product(range(side + 2), range(side + 2))) - open_


def move_in_words(name: str, before: Any, after: Any) -> str:
    if name not in STATES:
        return f"move to {shown(after)}"
    if name == "maze":
        return f"go to {after[0]}"
    changed = [place for place, (a, b) in enumerate(zip(before, after, strict=True)) if a != b]
    if name == "queens_column":
        return f"put column {changed[0]}'s queen on row {after[changed[0]]}"
    if name == "queens_swap":
        return f"swap columns {changed[0]} and {changed[1]}"
    return f"slide tile {max(before[place] for place in changed)}"


def states_exhibit(name: str, title: str, states: Sequence[tuple[str, Any]]) -> Exhibit:
    """Captioned states side by side."""
    if name.startswith("queens"):
        return queens_exhibit(title, states)
    cells = _maze_cells if name == "maze" else _tile_cells
    grids = [{"title": caption, "rows": cells(state)} for caption, state in states]
    columns = [[caption, *(" ".join(_sign(cell) for cell in row) for row in cells(state))] for caption, state in states]
    return Exhibit(title=title, text=_side_by_side(columns), picture=Picture(shape="cells", data={"grids": grids}))


def queens_exhibit(title: str, boards: Sequence[tuple[str, Board]]) -> Exhibit:
    columns, drawn = [], []
    for caption, board in boards:
        size, edges = len(board), attacks(board)
        rows = [f"{row} " + " ".join("Q" if queen == row else "·" for queen in board) for row in range(size)]
        listed = " ".join(f"{i}–{j}" for i, j in edges) if len(edges) <= 10 else f"{len(edges)} pairs"
        heading = "  " + " ".join(str(column % 10) for column in range(size))
        columns.append([caption, heading, *rows, f"attacks: {listed or 'none'}"])
        drawn.append({"title": caption, "rows": list(board), "attacks": [list(edge) for edge in edges]})
    return Exhibit(title=title, text=_side_by_side(columns), picture=Picture(shape="queens", data={"boards": drawn}))


def _tile_cells(tiles: Sequence[int]) -> list[list[dict[str, str]]]:
    cells = [
        {"text": str(tile or ""), "tone": "good" if tile == place else "plain" if tile else "empty"}
        for place, tile in enumerate(tiles, start=1)
    ]
    return [cells[:3], cells[3:6], cells[6:]]


def _maze_cells(state: MazeState) -> list[list[dict[str, str]]]:
    position, goal, walls = state
    marks = {goal: {"text": "G", "tone": "good"}, position: {"text": "P", "tone": "bad"}}
    side = range(max(walls)[0] + 1)
    return [
        [
            marks.get((row, column), {"text": "", "tone": "wall" if (row, column) in walls else "plain"})
            for column in side
        ]
        for row in side
    ]


def _sign(cell: dict[str, str]) -> str:
    return cell["text"] or ("#" if cell["tone"] == "wall" else "·")


def _side_by_side(columns: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in columns]
    return "\n".join("     ".join(map(str.ljust, row, widths)).rstrip() for row in zip_longest(*columns, fillvalue=""))
