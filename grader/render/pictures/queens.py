"""Boards, each above its conflict graph. `boards` have a `title`, `rows` counted from 0, and `attacks`."""

from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg
from grader.render.pictures._chessboard import Chessboard, colour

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
        chessboard, size = Chessboard(SQUARE, MARGIN, top, first_label=0), len(board["rows"])
        drawn = [
            svg.label(board["title"], 0, 9, anchor="start"),
            *chessboard.squares(size, size),
            *chessboard.queens(dict(enumerate(board["rows"])), board["attacks"]),
            *_graph(board, chessboard, top + side + 18),
        ]
        parts.append(svg.element("g", Markup().join(drawn), transform=f"translate({x:g} {y:g})"))
        deepest = max((_sag(*attack) for attack in board["attacks"]), default=0)
        width, bottom, x = max(width, x + wide), max(bottom, y + top + side + 22 + NODE + deepest), x + wide + GAP
        attacks = ", ".join(f"{i} and {j}" for i, j in board["attacks"]) or "none"
        words.append(f"A board with queens on rows {board['rows']}. Columns that attack each other: {attacks}.")
    return svg.canvas(width + 2, bottom, " ".join(words), parts)


def _graph(board: dict[str, Any], chessboard: Chessboard, y: float) -> list[Markup]:
    """A node under each column, with an arc for each attack."""
    parts = []
    for i, j in board["attacks"]:
        low = y + NODE
        left, middle, right = (chessboard.centre(column)[0] for column in (i, (i + j) / 2, j))
        arc = f"M{left:g} {low:g} Q{middle:g} {low + 2 * _sag(i, j):g} {right:g} {low:g}"
        parts.append(svg.element("path", d=arc, fill="none", stroke=svg.FAULT, stroke_width=1.5))
    for column in range(len(board["rows"])):
        x, stroke = chessboard.centre(column)[0], colour(column, board["attacks"])
        parts.append(svg.element("circle", cx=x, cy=y, r=NODE, fill=svg.PAPER, stroke=stroke))
        parts.append(svg.label(str(column), x, y))
    return parts


def _sag(i: int, j: int) -> float:
    return 8 * (j - i)
