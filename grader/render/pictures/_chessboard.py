"""A chess board with queens and their attacks, for the `board` and `queens` pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from grader.render.pictures import _svg as svg

CROWN = "M-9 8 L-11 -6 L-5 0 L0 -9 L5 0 L11 -6 L9 8 Z"


@dataclass(frozen=True)
class Chessboard:
    """Columns and rows count from 0. Their labels start at `first_label`, and lie within `margin` of the squares."""

    square: int
    margin: int
    top: float
    first_label: int

    def centre(self, column: float, row: float = 0) -> tuple[float, float]:
        return self.margin + (column + 0.5) * self.square, self.top + (row + 0.5) * self.square

    def squares(self, columns: int, rows: int) -> list[Markup]:
        first, side, aside = self.first_label, self.square, self.margin / 2
        parts = [svg.label(str(first + n), self.centre(n)[0], self.top - aside, svg.MUTED) for n in range(columns)]
        parts += [svg.label(str(first + n), aside, self.centre(0, n)[1], svg.MUTED) for n in range(rows)]
        for column in range(columns):
            for row in range(rows):
                x, y = self.margin + column * side, self.top + row * side
                fill = svg.SHADE if (column + row) % 2 else svg.PAPER
                parts.append(svg.element("rect", x=x, y=y, width=side, height=side, fill=fill, stroke=svg.RULE))
        return parts

    def queens(self, rows: Mapping[int, int], attacks: Sequence[Sequence[int]]) -> list[Markup]:
        """`rows` has the row of each column's queen, and `attacks` has pairs of columns."""
        places = {column: self.centre(column, row) for column, row in rows.items()}
        parts = [svg.line(places[i], places[j], svg.FAULT, 2) for i, j in attacks]
        for column, (x, y) in places.items():
            parts.append(svg.element("path", d=CROWN, transform=f"translate({x} {y})", fill=colour(column, attacks)))
        return parts


def colour(column: int, attacks: Sequence[Sequence[int]]) -> str:
    return svg.FAULT if any(column in attack for attack in attacks) else svg.INK
