"""A chess board, from `term`: the row of each column's queen, counted from 1. Attacks are drawn in red."""

from itertools import combinations
from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg

SQUARE = 30
MARGIN = 22
LARGEST = 16
CROWN = "M-9 8 L-11 -6 L-5 0 L0 -9 L5 0 L11 -6 L9 8 Z"


def draw(data: dict[str, Any]) -> Markup:
    """Nothing, if the term is no such list. A column whose row is unbound stays empty."""
    rows = data.get("term")
    if not isinstance(rows, list) or not 0 < len(rows) <= LARGEST:
        return Markup()
    queens = [(column, row) for column, row in enumerate(rows, 1) if row is not None]
    if not all(type(row) is int and 1 <= row <= LARGEST for _, row in queens):
        return Markup()
    height = max([len(rows), *(row for _, row in queens)])
    attacks = [(a, b) for a, b in combinations(queens, 2) if abs(a[1] - b[1]) in (0, b[0] - a[0])]
    attacked = {queen for pair in attacks for queen in pair}

    parts = _squares(len(rows), height)
    parts += [svg.line(_centre(*a), _centre(*b), svg.FAULT, 2) for a, b in attacks]
    for queen in queens:
        x, y = _centre(*queen)
        colour = svg.FAULT if queen in attacked else svg.INK
        parts.append(svg.element("path", d=CROWN, transform=f"translate({x} {y})", fill=colour))
    description = f"A board. Queens: {len(queens)}. Pairs that attack each other: {len(attacks)}."
    return svg.canvas(MARGIN + len(rows) * SQUARE + 1, MARGIN + height * SQUARE + 1, description, parts)


def _centre(column: int, row: int) -> tuple[float, float]:
    return MARGIN + (column - 0.5) * SQUARE, MARGIN + (row - 0.5) * SQUARE


def _squares(columns: int, rows: int) -> list[Markup]:
    parts = [svg.label(str(n), _centre(n, 1)[0], MARGIN / 2, svg.MUTED) for n in range(1, columns + 1)]
    parts += [svg.label(str(n), MARGIN / 2, _centre(1, n)[1], svg.MUTED) for n in range(1, rows + 1)]
    for column in range(columns):
        for row in range(rows):
            x, y = MARGIN + column * SQUARE, MARGIN + row * SQUARE
            fill = svg.SHADE if (column + row) % 2 else svg.PAPER
            parts.append(svg.element("rect", x=x, y=y, width=SQUARE, height=SQUARE, fill=fill, stroke=svg.RULE))
    return parts
