"""A chess board, from `term`: the row of each column's queen, counted from 1. Attacks are drawn in red."""

from itertools import combinations
from typing import Any

from markupsafe import Markup

from grader.oracles.queens import is_attack
from grader.render.pictures import _svg as svg
from grader.render.pictures._chessboard import Chessboard

SQUARE = 30
MARGIN = 22
LARGEST = 16


def draw(data: dict[str, Any]) -> Markup:
    """Nothing, if the term is no such list. A column whose row is unbound stays empty."""
    rows = data.get("term")
    if not isinstance(rows, list) or not 0 < len(rows) <= LARGEST:
        return Markup()
    if not all(row is None or (type(row) is int and 1 <= row <= LARGEST) for row in rows):
        return Markup()
    queens = {column: row - 1 for column, row in enumerate(rows) if row is not None}
    height = max([len(rows), *filter(None, rows)])
    attacks = [(i, j) for i, j in combinations(queens, 2) if is_attack(j - i, queens[j] - queens[i])]
    board = Chessboard(SQUARE, MARGIN, top=MARGIN, first_label=1)
    parts = [*board.squares(len(rows), height), *board.queens(queens, attacks)]
    description = f"A board. Queens: {len(queens)}. Pairs that attack each other: {len(attacks)}."
    return svg.canvas(MARGIN + len(rows) * SQUARE + 1, MARGIN + height * SQUARE + 1, description, parts)
