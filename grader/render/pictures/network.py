"""A constraint graph: `nodes`, the `links` between them, and `notes` such as their domains."""

from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg
from grader.render.pictures._ring import ring

HEIGHT = 40


def draw(data: dict[str, Any]) -> Markup:
    notes = data["notes"]
    width = max(len(words) for words in (*data["nodes"], *notes.values())) * svg.LETTER + 14
    places, size = ring(data["nodes"], max(width, HEIGHT) + 30, (width / 2 + 2, HEIGHT / 2 + 2))
    parts = [svg.line(places[a], places[b]) for a, b in data["links"]]
    for name, (x, y) in places.items():
        box = {"x": x - width / 2, "y": y - HEIGHT / 2, "width": width, "height": HEIGHT}
        parts.append(svg.element("rect", "", **box, rx=8, fill=svg.PAPER, stroke=svg.INK))
        parts += [svg.label(name, x, y - 9), svg.label(notes[name], x, y + 8, svg.MUTED)]
    links = ", ".join(f"{a} and {b}" for a, b in data["links"]) or "none"
    return svg.canvas(*size, f"A constraint graph. Neighbours: {links}.", parts)
