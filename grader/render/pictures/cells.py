"""Grids of toned cells, side by side: mazes, tiles, domains and doors.

`grids` each have `rows` of `{text, tone}`, and perhaps a `title` and `labels` for the rows. `legend` names tones.
"""

from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg

SIDE, GAP, LINE = 26, 18, 22
WIDEST = 420
TONES = {"plain": svg.PAPER, "good": "#bbf7d0", "bad": "#fca5a5", "wall": svg.MUTED, "empty": svg.SHADE}


def draw(data: dict[str, Any]) -> Markup:
    parts: list[Markup] = []
    x = y = width = bottom = 0.0
    for grid in data["grids"]:
        drawn, wide, high = _grid(grid)
        if x and x + wide > WIDEST:
            x, y = 0, bottom + GAP
        parts.append(svg.element("g", Markup().join(drawn), transform=f"translate({x + 1:g} {y + 1:g})"))
        width, bottom, x = max(width, x + wide), max(bottom, y + high), x + wide + GAP
    for tone, words in data.get("legend", {}).items():
        bottom += LINE
        parts.append(svg.element("rect", x=1, y=bottom - 13, width=13, height=13, fill=TONES[tone], stroke=svg.MUTED))
        parts.append(svg.label(words, 20, bottom - 6.5, svg.MUTED, "start"))
        width = max(width, 20 + len(words) * svg.LETTER)
    titles = ", ".join(grid["title"] for grid in data["grids"] if grid.get("title"))
    return svg.canvas(width + 2, bottom + 3, f"Grids: {titles}." if titles else "A grid.", parts)


def _grid(grid: dict[str, Any]) -> tuple[list[Markup], float, float]:
    title, labels, rows = grid.get("title", ""), grid.get("labels", []), grid["rows"]
    top = LINE if title else 0
    left = max((len(label) * svg.LETTER + 6 for label in labels), default=0)
    wide = max(SIDE, *(len(cell["text"]) * svg.LETTER + 8 for row in rows for cell in row))
    parts = [svg.label(title, 0, LINE / 2 - 2, anchor="start")] if title else []
    parts += [svg.label(label, left - 6, top + (n + 0.5) * SIDE, svg.MUTED, "end") for n, label in enumerate(labels)]
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            x, y = left + across * wide, top + down * SIDE
            parts.append(
                svg.element("rect", x=x, y=y, width=wide, height=SIDE, fill=TONES[cell["tone"]], stroke=svg.RULE)
            )
            if cell["text"]:
                parts.append(svg.label(cell["text"], x + wide / 2, y + SIDE / 2))
    return parts, max(left + len(rows[0]) * wide, len(title) * svg.LETTER), top + len(rows) * SIDE
