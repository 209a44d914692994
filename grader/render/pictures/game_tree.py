"""A game tree, from the top down, with each state's value.

A node of `tree` is {"role", "value", "caption", "move", "marks", "children"}. Its role is `max`, `min`, `chance`, or
`end` where the search stops. Its marks are `expected` and `actual` for the move that leads to it, `needless`, `beyond`
for what lies past the depth limit, and `more` where its children are left out.
"""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg

Node = dict[str, Any]

LEVEL, TOP, HALF, GAP, ROW = 70, 26, 15, 12, 22
ROLES = {"max": "takes the most", "min": "takes the least", "chance": "takes the mean"}
FILLS = {"max": "#dbeafe", "min": "#fef3c7", "chance": "#ede9fe", "end": svg.PAPER}
MARKS = {"expected": "a best move", "actual": "yours", "needless": "searched without need", "beyond": "past the limit"}
LEGEND_COLUMN, LEGEND_WIDTH = 165, 390


def draw(data: dict[str, Any]) -> Markup:
    root = data["tree"]
    nodes = list(_placed(root, _width(root) / 2, TOP))
    edges = [part for node, x, y in nodes for part in _edges(node, x, y)]
    shapes = [part for node, x, y in nodes for part in _node(node, x, y)]
    bottom = max(y for _, _, y in nodes) + HALF + 30
    used = {word for node, _, _ in nodes for word in (node["role"], *node["marks"])}
    entries = [word for word in (*ROLES, *MARKS) if word in used]
    width = max(_width(root), LEGEND_WIDTH)
    legend = [
        part
        for index, word in enumerate(entries)
        for part in _legend(word, 6 + index % 2 * LEGEND_COLUMN, bottom + index // 2 * ROW + 8)
    ]
    tree = svg.element("g", Markup().join([*edges, *shapes]), transform=f"translate({(width - _width(root)) / 2:.1f})")
    height = bottom + (len(entries) + 1) // 2 * ROW
    return svg.canvas(width, height, f"A game tree whose value is {root['value']}.", [tree, *legend])


def _half_width(node: Node) -> float:
    room = 6 if node["role"] == "end" else 13
    return max(HALF, len(node["value"]) * svg.LETTER / 2 + room)


def _width(node: Node) -> float:
    caption = len(node["caption"]) * svg.LETTER
    own = 2 * (_half_width(node) + caption) if node["children"] else max(2 * _half_width(node), caption)
    below: float = sum(map(_width, node["children"]))
    return max(own + GAP, len(node["move"]) * svg.LETTER * 2 + GAP, below)


def _columns(node: Node, x: float) -> Iterator[tuple[Node, float]]:
    left = x - sum(map(_width, node["children"])) / 2
    for child in node["children"]:
        yield child, left + _width(child) / 2
        left += _width(child)


def _placed(node: Node, x: float, y: float) -> Iterator[tuple[Node, float, float]]:
    yield node, x, y
    for child, column in _columns(node, x):
        yield from _placed(child, column, y + LEVEL)


def _edges(node: Node, x: float, y: float) -> Iterator[Markup]:
    for child, column in _columns(node, x):
        yield from _edge(f"M{x:.1f} {y} L{column:.1f} {y + LEVEL}", child["marks"])
    for child, column in _columns(node, x):
        if child["move"]:
            yield svg.tag(child["move"], (x + (column - x) * 0.6, y + LEVEL * 0.53))


def _edge(path: str, marks: list[str]) -> Iterator[Markup]:
    if "expected" in marks:
        yield svg.expected_path(path)
    if "beyond" in marks:
        yield svg.element("path", d=path, stroke=svg.MUTED, stroke_dasharray="2 4")
    elif "needless" in marks:
        yield svg.element("path", d=path, stroke=svg.FAULT, stroke_width=2.5)
    else:
        yield svg.path(path, is_taken="actual" in marks)


def _node(node: Node, x: float, y: float) -> Iterator[Markup]:
    role, marks, half = node["role"], node["marks"], _half_width(node)
    fill, stroke = FILLS[role], svg.INK
    if "needless" in marks:
        fill, stroke = svg.FAULT_SHADE, svg.FAULT
    elif "beyond" in marks:
        fill, stroke = svg.SHADE, svg.RULE
    yield _shape(role, x, y, half, HALF, fill, stroke)
    yield svg.label(node["value"], x, y + {"max": 4, "min": -4}.get(role, 0))
    if node["children"] and node["caption"]:
        yield svg.tag(node["caption"], (x + half + 4 + len(node["caption"]) * svg.LETTER / 2, y), svg.MUTED)
    elif not node["children"]:
        yield svg.label("…" if "more" in marks else node["caption"], x, y + HALF + 9, svg.MUTED)


def _shape(role: str, x: float, y: float, across: float, up: float, fill: str, stroke: str) -> Markup:
    if role == "chance":
        return svg.element("ellipse", cx=x, cy=y, rx=across, ry=up, fill=fill, stroke=stroke)
    if role == "end":
        top, height = y - up + 3, 2 * up - 6
        return svg.element("rect", x=x - across, y=top, width=2 * across, height=height, fill=fill, stroke=stroke)
    rise = up if role == "max" else -up
    points = f"{x:.1f},{y - 1.2 * rise:.1f} {x - across:.1f},{y + rise * 0.8:.1f} {x + across:.1f},{y + rise * 0.8:.1f}"
    return svg.element("polygon", points=points, fill=fill, stroke=stroke)


def _legend(word: str, x: float, y: float) -> Iterator[Markup]:
    if word in ROLES:
        yield _shape(word, x + 12, y, 9, 7, FILLS[word], svg.INK)
    else:
        yield from _edge(f"M{x} {y} h24", [word])
    yield svg.label((ROLES | MARKS)[word], x + 34, y, svg.MUTED, "start")
