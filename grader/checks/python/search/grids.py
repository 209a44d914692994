"""Mazes as graphs: how they are drawn at random, made simpler and shown."""

import random
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from grader.model.report import Exhibit, Picture
from grader.oracles.graphs import Graph, Move
from grader.oracles.spaces import Cell, adjacent_cells

Directions = tuple[str, str, str, str]
COMPASS: Directions = ("North", "South", "West", "East")
MOST_DRAWN_CELLS = 400


def name_of(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def maze(free: Collection[Cell], start: Cell, goal: Cell, directions: Directions) -> Graph:
    """Its estimates are Manhattan distances. It ends at the last row and column that have a free cell."""
    positions = {name_of(cell): cell for cell in sorted(free)}
    moves: dict[str, tuple[Move, ...]] = {}
    for name, cell in positions.items():
        steps = zip(adjacent_cells(cell), directions, strict=True)
        moves[name] = tuple((name_of(near), way, 1) for near, way in steps if near in free)
    estimates = {name: abs(row - goal[0]) + abs(column - goal[1]) for name, (row, column) in positions.items()}
    return Graph(name_of(start), (name_of(goal),), moves, dict(estimates), positions)


def fixed_mazes(directions: Directions) -> Iterator[Graph]:
    """A single cell, and corridors in each direction, some of them long."""
    yield maze({(0, 0)}, (0, 0), (0, 0), directions)
    for length in (2, 3, 12, 112):
        for cells in ([(0, n) for n in range(length)], [(n, 0) for n in range(length)]):
            yield maze(set(cells), cells[0], cells[-1], directions)
            yield maze(set(cells), cells[-1], cells[0], directions)


def random_maze(rng: random.Random, directions: Directions) -> Graph:
    """Larger ones have more walls, or brute force could not get through them."""
    height, width = rng.randint(2, 6), rng.randint(2, 6)
    cells = list(product(range(height), range(width)))
    density = rng.choice((0.1, 0.25, 0.35) if len(cells) < 16 else (0.25, 0.3, 0.4))
    start, goal = rng.sample(cells, 2) if rng.random() < 0.98 else [rng.choice(cells)] * 2
    return maze({start, goal, *(cell for cell in cells if rng.random() > density)}, start, goal, directions)


def size_of(graph: Graph) -> tuple[int, int]:
    rows, columns = zip(*graph.positions.values(), strict=True)
    return max(rows) + 1, max(columns) + 1


def complexity(graph: Graph) -> tuple[float, ...]:
    height, width = size_of(graph)
    (row, column), goal = graph.positions[graph.start], graph.positions[graph.goals[0]]
    return height * width, height * width - len(graph.moves), abs(row - goal[0]) + abs(column - goal[1])


def variations(graph: Graph, directions: Directions) -> Iterator[Graph]:
    """Without a row or a column, without a wall, and with the start or the goal moved by a step."""
    free, size = set(graph.positions.values()), size_of(graph)
    start, goal = graph.positions[graph.start], graph.positions[graph.goals[0]]
    for axis in (0, 1):
        for line in sorted(set(range(size[axis])) - {start[axis], goal[axis]}):
            moved = {cell: _closed_up(cell, axis, line) for cell in free if cell[axis] != line}
            yield maze(set(moved.values()), moved[start], moved[goal], directions)
    for wall in product(range(size[0]), range(size[1])):
        if wall not in free:
            yield maze(free | {wall}, start, goal, directions)
    yield from (maze(free, near, goal, directions) for near in adjacent_cells(start) if near in free)
    yield from (maze(free, start, near, directions) for near in adjacent_cells(goal) if near in free)


def _closed_up(cell: Cell, axis: int, removed: int) -> Cell:
    if cell[axis] < removed:
        return cell
    return (cell[0] - 1, cell[1]) if axis == 0 else (cell[0], cell[1] - 1)


def maze_exhibit(graph: Graph, right: Sequence[Move], taken: Sequence[Move]) -> Exhibit:
    height, width = size_of(graph)

    def rows(path: Sequence[Move], tone: str) -> list[list[dict[str, str]]]:
        marks = {state: "*" for state, _, _ in path} | {graph.goals[0]: "G", graph.start: "S"}
        names = ([name_of((row, column)) for column in range(width)] for row in range(height))
        tones = dict.fromkeys(graph.moves, "plain") | {state: tone for state, _, _ in path}
        return [[{"text": marks.get(name, ""), "tone": tones.get(name, "wall")} for name in row] for row in names]

    def line(row: list[dict[str, str]]) -> str:
        return " ".join("#" if cell["tone"] == "wall" else cell["text"] or "." for cell in row)

    expected, yours = rows(right, "good"), rows(taken, "bad")
    lines = [f"{line(left)}     {line(other)}" for left, other in zip(expected, yours, strict=True)]
    data = {"grids": [{"title": "expected", "rows": expected}, {"title": "yours", "rows": yours}]}
    return Exhibit(
        title="The grid, with the expected path and then yours",
        text="\n".join([*lines, "S start   G goal   * path   # wall"]),
        picture=Picture(shape="cells", data=data) if height * width <= MOST_DRAWN_CELLS else None,
    )
