"""A tree, from the top down: the Prolog term in `term`, or the proof in `tree`.

A proof's nodes are {"label", "mark", "children"}; one that is marked "wrong" is drawn in red. A page shrinks a
wide picture until it cannot be read, so a wide proof keeps only its wrong nodes and their premises, and whatever is
still too wide is drawn as an outline.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from grader.model.wording import shortened
from grader.render.pictures import _svg as svg
from grader.render.pictures._terms import arguments, name

MOST_NODES = 60
LONGEST_LABEL = 52
WIDEST = 620
BOX_HEIGHT = 24
LEVEL = 50
GAP = 10
INDENT = 18
ROW = 30


@dataclass
class Node:
    label: str
    wrong: bool = False
    children: list["Node"] = field(default_factory=list)

    @property
    def box(self) -> float:
        return len(self.label) * svg.LETTER + 14

    @property
    def width(self) -> float:
        return max(self.box + GAP, sum(child.width for child in self.children))

    @property
    def depth(self) -> int:
        return 1 + max((child.depth for child in self.children), default=0)

    @property
    def leads_to_wrong(self) -> bool:
        return self.wrong or any(child.leads_to_wrong for child in self.children)


Reader = Callable[[Any], tuple[str, bool, list[Any]]]


def draw(data: dict[str, Any]) -> Markup:
    root = _grown(data["tree"], _proof) if "tree" in data else _grown(data.get("term"), _term)
    description = f"A tree with {root.label} at its root."
    if root.width > WIDEST and root.leads_to_wrong:
        root = _pruned(root)
    if root.width > WIDEST:
        return _outline(root, description)
    height = (root.depth - 1) * LEVEL + BOX_HEIGHT + 4
    return svg.canvas(root.width, height, description, _parts(root, root.width / 2, 2))


def _term(term: Any) -> tuple[str, bool, list[Any]]:
    return name(term), False, arguments(term)


def _proof(proof: Any) -> tuple[str, bool, list[Any]]:
    if not isinstance(proof, dict):
        return _term(proof)
    return str(proof.get("label", "")), proof.get("mark") == "wrong", arguments(proof.get("children"))


def _grown(source: Any, read: Reader) -> Node:
    """Level by level, so that what is left out of a large tree is its deepest part."""
    root = Node("")
    waiting = [(root, source)]
    for node, item in waiting:
        words, node.wrong, children = read(item)
        node.label = shortened(words, LONGEST_LABEL)
        shown = children[: MOST_NODES - len(waiting)]
        node.children = [Node("") for _ in shown]
        waiting += zip(node.children, shown, strict=True)
        if len(shown) < len(children):
            node.children.append(Node("…"))
    return root


def _pruned(node: Node) -> Node:
    return Node(node.label, node.wrong, list(map(_pruned, node.children)) if node.leads_to_wrong else [])


def _outline(root: Node, description: str) -> Markup:
    """One node a row, each indented under its parent."""
    rows: list[tuple[Node, float]] = []
    parts: list[Markup] = []

    def add(node: Node, left: float) -> None:
        stem = (left + INDENT / 2, 2 + len(rows) * ROW + BOX_HEIGHT)
        rows.append((node, left))
        for child in node.children:
            corner = (stem[0], 2 + len(rows) * ROW + BOX_HEIGHT / 2)
            parts.extend([svg.line(stem, corner), svg.line(corner, (left + INDENT, corner[1]))])
            add(child, left + INDENT)

    add(root, 2)
    for row, (node, left) in enumerate(rows):
        parts += _box(node, left + node.box / 2, 2 + row * ROW)
    return svg.canvas(max(left + node.box for node, left in rows) + 2, len(rows) * ROW, description, parts)


def _parts(node: Node, x: float, y: float) -> Iterator[Markup]:
    left = x - sum(child.width for child in node.children) / 2
    for child in node.children:
        below = left + child.width / 2
        yield svg.line((x, y + BOX_HEIGHT), (below, y + LEVEL))
        yield from _parts(child, below, y + LEVEL)
        left += child.width
    yield from _box(node, x, y)


def _box(node: Node, x: float, y: float) -> Iterator[Markup]:
    yield svg.element(
        "rect",
        x=x - node.box / 2,
        y=y,
        width=node.box,
        height=BOX_HEIGHT,
        rx=5,
        fill=svg.FAULT_SHADE if node.wrong else svg.PAPER,
        stroke=svg.FAULT if node.wrong else svg.MUTED,
        stroke_width=2.5 if node.wrong else 1,
    )
    yield svg.label(node.label, x, y + BOX_HEIGHT / 2, svg.FAULT if node.wrong else svg.INK)
