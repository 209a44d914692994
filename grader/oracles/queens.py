"""Which queens on a board attack each other."""

from collections.abc import Sequence
from itertools import combinations

Board = tuple[int, ...]
"""Each column's row."""
Edge = tuple[int, int]
"""Two columns, the lower first."""


def is_attack(columns_apart: int, rows_apart: int) -> bool:
    """Whether two queens in different columns attack each other."""
    return abs(rows_apart) in (0, abs(columns_apart))


def attacks(board: Sequence[int]) -> list[Edge]:
    return [(i, j) for i, j in combinations(range(len(board)), 2) if is_attack(j - i, board[j] - board[i])]


def is_solved(board: Sequence[int]) -> bool:
    size = len(board)
    return (
        len(set(board)) == size
        and len({row + column for column, row in enumerate(board)}) == size
        and len({row - column for column, row in enumerate(board)}) == size
    )
