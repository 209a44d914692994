"""Boards, each above its conflict graph. `boards` have a `title`, `rows` counted from 0, and `attacks`."""

from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg
from grader.render.pictures.board import CROWN

SQUARE, MARGIN, GAP, NODE = 28, 20, 20, 10
WIDEST = 440


def draw(data: dict[str, Any]) -> Markup:
    parts, words = [], []
    x = y = width = bottom = 0.0
    for board in data["boards"]:
        side = len(board["rows"]) * SQUARE
        wide = max(MARGIN + side, len(board["title"]) * svg.LETTER)
        if x and x + wide > WIDEST:
            x, y = 0, bottom + GAP / 2
        top = MARGIN + 20 * any(each["title"] for each in data["boards"])
        drawn = [svg.label(board["title"], 0, 9, anchor="start"), *_board(board, top), *_graph(board, top + side + 18)]
        parts.append(svg.element("g", Markup().join(drawn), transform=f"translate({x:g} {y:g})"))
        deepest = max((_sag(*attack) for attack in board["attacks"]), default=0)
        width, bottom, x = max(width, x + wide), max(bottom, y + top + side + 22 + NODE + deepest), x + wide + GAP
        attacks = ", ".join(f"{i} and {j}" for i, j in board["attacks"]) or "none"
        words.append(f"A board with queens on rows {board['rows']}. Columns that attack each other: {attacks}.")
    return svg.canvas(width + 2, bottom, " ".join(words), parts)


def _across(column: float) -> float:
    return MARGIN + (column + 0.5) * SQUARE


def _board(board: dict[str, Any], top: float) -> list[Markup]:
    rows = board["rows"]
    places = [(_across(column), top + (row + 0.5) * SQUARE) for column, row in enumerate(rows)]
    parts = []
    for n in range(len(rows)):
        parts.append(svg.label(str(n), _across(n), top - MARGIN / 2, svg.MUTED))
        parts.append(svg.label(str(n), MARGIN / 2 - 1, top + (n + 0.5) * SQUARE, svg.MUTED))
        for row in range(len(rows)):
            fill, x, y = svg.SHADE if (n + row) % 2 else svg.PAPER, MARGIN + n * SQUARE, top + row * SQUARE
            parts.append(svg.element("rect", x=x, y=y, width=SQUARE, height=SQUARE, fill=fill, stroke=svg.RULE))
    parts += [svg.line(places[i], places[j], svg.FAULT, 2) for i, j in board["attacks"]]
    for column, (across, down) in enumerate(places):
        parts.append(
            svg.element("path", d=CROWN, transform=f"translate({across:g} {down:g})", fill=_colour(board, column))
        )
    return parts


def _graph(board: dict[str, Any], y: float) -> list[Markup]:
    """A node under each column, with an arc for each attack."""
    parts = []
    for i, j in board["attacks"]:
        low = y + NODE
        arc = f"M{_across(i):g} {low:g} Q{_across((i + j) / 2):g} {low + 2 * _sag(i, j):g} {_across(j):g} {low:g}"
        parts.append(svg.element("path", d=arc, fill="none", stroke=svg.FAULT, stroke_width=1.5))
    for column in range(len(board["rows"])):
        x = _across(column)
        parts.append(svg.element("circle", cx=x, cy=y, r=NODE, fill=svg.PAPER, stroke=_colour(board, column)))
        parts.append(svg.label(str(column), x, y))
    return parts


def _sag(i: int, j: int) -> float:
    return 8 * (j - i)


def _colour(board: dict[str, Any], column: int) -> str:
    return svg.FAULT if any(column in attack for attack in board["attacks"]) else svg.INK
