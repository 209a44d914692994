"""Regions joined by their borders. A border with one colour on both sides is drawn in red.

`term` is a list of borders, `[p-q]`, or a colouring, `[p-red, q-blue]`. The other, if there is one, is found among the
arguments of `goal`.
"""

import math
from typing import Any

from markupsafe import Markup

from grader.model.wording import shortened
from grader.render.pictures import _svg as svg
from grader.render.pictures._terms import arguments, pairs

Pairs = list[tuple[str, str]]

MOST_REGIONS = 16
RADIUS = 20
LONGEST_NAME = 12
PAINTS = {
    "red": "#fca5a5",
    "green": "#86efac",
    "blue": "#93c5fd",
    "yellow": "#fde68a",
    "orange": "#fdba74",
    "purple": "#d8b4fe",
    "pink": "#fbcfe8",
    "grey": "#d1d5db",
}


def draw(data: dict[str, Any]) -> Markup:
    """Nothing, if the term is not a list of pairs."""
    drawn = pairs(data.get("term"))
    if not drawn:
        return Markup()
    others = [found for argument in arguments(data.get("goal")) if (found := pairs(argument)) and found != drawn]
    borders, colouring = _roles([drawn, *others[:1]])
    colours = {region: colour for region, colour in colouring if colour != "_"}
    regions = sorted({region for border in borders for region in border} | {region for region, _ in colouring})
    if len(regions) > MOST_REGIONS:
        return Markup()

    ring = max(60, 15 * len(regions))
    middle = (ring + RADIUS + 8 + LONGEST_NAME * svg.LETTER * bool(colours), ring + RADIUS + 4)
    places = {
        region: (middle[0] + ring * math.sin(angle), middle[1] - ring * math.cos(angle))
        for index, region in enumerate(regions)
        for angle in [2 * math.pi * (index - 0.5) / len(regions)]
    }
    clashes = [(a, b) for a, b in borders if a in colours and colours[a] == colours.get(b)]
    parts = [svg.line(places[a], places[b]) for a, b in borders]
    parts += [svg.line(places[a], places[b], svg.FAULT, 5) for a, b in clashes]
    paints = _paints(set(colours.values()))
    for region, (x, y) in places.items():
        fill = paints[colours[region]] if region in colours else svg.PAPER
        parts.append(svg.element("circle", cx=x, cy=y, r=RADIUS, fill=fill, stroke=svg.INK))
        parts.append(svg.label(shortened(region, 4), x, y))
        if region in colours:
            side, anchor = (-1, "end") if x < middle[0] - 1 else (1, "start")
            words = shortened(colours[region], LONGEST_NAME)
            parts.append(svg.label(words, x + side * (RADIUS + 5), y, svg.MUTED, anchor))
    description = f"A map of {', '.join(regions)}." + "".join(f" {a} and {b} clash." for a, b in clashes)
    return svg.canvas(2 * middle[0], 2 * middle[1], description, parts)


def _roles(lists: list[Pairs]) -> tuple[Pairs, Pairs]:
    """The borders and the colouring, out of one list or two."""
    if len(lists) == 1:
        return ([], lists[0]) if any(right in PAINTS for _, right in lists[0]) else (lists[0], [])
    a, b = lists

    def painted(colouring: Pairs, borders: Pairs) -> int:
        # A colouring names regions on the left, and on the right things that are not regions.
        regions = {region for border in borders for region in border}
        return sum((right in PAINTS) + (left in regions and right not in regions) for left, right in colouring)

    return (b, a) if painted(a, b) >= painted(b, a) else (a, b)


def _paints(colours: set[str]) -> dict[str, str]:
    """A colour that we know looks like its name; the others take what is left."""
    spare = iter(paint for name, paint in PAINTS.items() if name not in colours)
    return {colour: PAINTS.get(colour) or next(spare, svg.SHADE) for colour in sorted(colours)}
