"""A tree, from the top down: the Prolog term in `term`, or the proof in `tree`.

A proof's nodes are {"label", "mark", "children"}; one that is marked "wrong" is drawn in red.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg
from grader.render.pictures._terms import arguments, name

MOST_NODES = 60
LONGEST_LABEL = 44
BOX_HEIGHT = 24
LEVEL = 50
GAP = 10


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


Reader = Callable[[Any], tuple[str, bool, list[Any]]]


def draw(data: dict[str, Any]) -> Markup:
    root = _grown(data["tree"], _proof) if "tree" in data else _grown(data.get("term"), _term)
    height = (root.depth - 1) * LEVEL + BOX_HEIGHT + 4
    return svg.canvas(root.width, height, f"A tree with {root.label} at its root.", _parts(root, root.width / 2, 2))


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
        node.label = svg.shortened(words, LONGEST_LABEL)
        shown = children[: MOST_NODES - len(waiting)]
        node.children = [Node("") for _ in shown]
        waiting += zip(node.children, shown, strict=True)
        if len(shown) < len(children):
            node.children.append(Node("…"))
    return root


def _parts(node: Node, x: float, y: float) -> Iterator[Markup]:
    left = x - sum(child.width for child in node.children) / 2
    for child in node.children:
        below = left + child.width / 2
        yield svg.line((x, y + BOX_HEIGHT), (below, y + LEVEL))
        yield from _parts(child, below, y + LEVEL)
        left += child.width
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
