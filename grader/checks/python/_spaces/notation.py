"""States and moves as text and as pictures."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from grader.checks.python._shared.notation import shown
from grader.checks.python._spaces.built_in import STATES
from grader.model.report import Exhibit, Picture
from grader.model.wording import text_table
from grader.oracles.queens import Board, attacks
from grader.oracles.spaces import MazeState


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
    cells = [{"text": str(tile or ""), "tone": _tile_tone(tile, place)} for place, tile in enumerate(tiles, start=1)]
    return [cells[:3], cells[3:6], cells[6:]]


def _tile_tone(tile: int, place: int) -> str:
    if tile == place:
        return "good"
    return "plain" if tile else "empty"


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
    return text_table(list(zip_longest(*columns, fillvalue="")), gap=5)
