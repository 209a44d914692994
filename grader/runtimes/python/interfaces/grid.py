"""A maze as a list of rows, in which a cell is `(row, column)`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def adapt(function: Any, problem: Any, cells: tuple[object, object]) -> object:
    (free, wall), places = cells, set(problem.positions.values())
    height, width = (max(axis) + 1 for axis in zip(*places, strict=True))
    grid = [[free if (row, column) in places else wall for column in range(width)] for row in range(height)]
    start, goal = problem.positions[problem.start], problem.positions[problem.goal]
    if problem.estimates:
        return function(grid, start, goal, lambda a, b=goal: abs(a[0] - b[0]) + abs(a[1] - b[1]))
    return function(grid, start, goal)
