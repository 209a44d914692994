"""A weighted graph with two paths: the expected one as a wide green band, and the student's as a red dashed line."""

import math
from collections import Counter
from itertools import combinations, permutations
from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg
from grader.render.pictures._ring import Point, ring

RADIUS, SPACING, BEND, MARGIN = 19, 125, 30, 66
LEGEND = 26


def draw(data: dict[str, Any]) -> Markup:
    states = _untangled(data["states"], {(edge["from"], edge["to"]) for edge in data["edges"]})
    places, (width, height) = ring(states, SPACING if len(states) < 7 else 85, (MARGIN, MARGIN))
    middle = (sum(x for x, _ in places.values()) / len(places), sum(y for _, y in places.values()) / len(places))
    pairs = Counter((edge["from"], edge["to"]) for edge in data["edges"])
    seen: Counter[tuple[str, str]] = Counter()
    bands, lines, labels = [], [], []
    for edge in data["edges"]:
        a, b = pair = edge["from"], edge["to"]
        if a == b:
            curve = _loop(places[a], _direction(middle, places[a]), seen[pair])
        else:  # with edges both ways, each keeps to its own side
            lane = seen[pair] + 0.5 if pairs[b, a] else seen[pair] - (pairs[pair] - 1) / 2
            curve = _arc(places[a], places[b], lane * BEND)
        seen[pair] += 1
        path = "M{:.1f} {:.1f} C{:.1f} {:.1f} {:.1f} {:.1f} {:.1f} {:.1f}".format(
            *(n for point in curve for n in point)
        )
        bands += [svg.expected_path(path)] if edge["expected"] else []
        lines += [svg.path(path, edge["actual"])]
        if not data.get("undirected"):
            lines.append(_head(curve[2], curve[3], svg.FAULT if edge["actual"] else svg.MUTED))
        labels.append(svg.tag(edge["label"], _along(curve, 0.5 if a == b else 0.42)))
    nodes = [part for state, place in places.items() for part in _node(data, state, place, middle)]
    y = height + LEGEND / 2 - 6
    legend = [svg.expected_path(f"M8 {y} h24"), svg.label("expected", 42, y, svg.MUTED, "start")]
    legend += [svg.path(f"M122 {y} h28", True), svg.label("yours", 156, y, svg.MUTED, "start")]
    description = f"A graph from {data['start']} to {' or '.join(data['goals'])}, with the expected path and yours."
    return svg.canvas(max(width, 200), height + LEGEND, description, [*bands, *lines, *labels, *nodes, *legend])


def _untangled(states: list[str], edges: set[tuple[str, str]]) -> list[str]:
    """The order round the ring in which the fewest edges cross, if there are few enough orders to try."""

    def crossings(order: list[str]) -> int:
        chords = sorted(sorted(map(order.index, edge)) for edge in edges)
        return sum(a < c < b < d for (a, b), (c, d) in combinations(chords, 2))

    return min(([states[0], *rest] for rest in permutations(states[1:])), key=crossings) if len(states) < 7 else states


def _node(data: dict[str, Any], state: str, place: Point, middle: Point) -> list[Markup]:
    """The start is shaded, and a goal has a double ring."""
    x, y = place
    fill = "#dbeafe" if state == data["start"] else svg.PAPER
    radii = (RADIUS, RADIUS - 3.5) if state in data["goals"] else (RADIUS,)
    parts = [svg.element("circle", cx=x, cy=y, r=radius, fill=fill, stroke=svg.INK) for radius in radii]
    parts.append(svg.label(state, x, y))
    if state in data["estimates"]:
        outside = y + (RADIUS + 9) * (-1 if y < middle[1] - 1 else 1)
        parts.append(svg.tag(f"h={data['estimates'][state]}", (x, outside), svg.ACCENT))
    return parts


def _head(behind: Point, tip: Point, colour: str) -> Markup:
    angle = math.degrees(math.atan2(tip[1] - behind[1], tip[0] - behind[0]))
    turned = f"translate({tip[0]:.1f} {tip[1]:.1f}) rotate({angle:.0f})"
    return svg.element("path", d="M1 0 L-10 5 L-10 -5 Z", transform=turned, fill=colour)


def _arc(a: Point, b: Point, bend: float) -> list[Point]:
    dx, dy = _direction(a, b)
    first, second = (
        (a[0] + (b[0] - a[0]) * share + dy * bend, a[1] + (b[1] - a[1]) * share - dx * bend) for share in (1 / 3, 2 / 3)
    )
    return [_step(a, _direction(a, first), RADIUS), first, second, _step(b, _direction(b, second), RADIUS + 1)]


def _loop(centre: Point, outward: Point, number: int) -> list[Point]:
    angle = math.atan2(outward[1], outward[0]) + 0.9 * number
    leaving, arriving = ((math.cos(angle + turn), math.sin(angle + turn)) for turn in (-0.45, 0.45))
    reaches = ((leaving, RADIUS), (leaving, 70), (arriving, 70), (arriving, RADIUS + 1))
    return [_step(centre, direction, reach) for direction, reach in reaches]


def _along(curve: list[Point], t: float) -> Point:
    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
    x, y = (sum(weight * n for weight, n in zip(weights, axis, strict=True)) for axis in zip(*curve, strict=True))
    return x, y


def _direction(a: Point, b: Point) -> Point:
    length = math.dist(a, b)
    return ((b[0] - a[0]) / length, (b[1] - a[1]) / length) if length > 1 else (0, -1)


def _step(start: Point, direction: Point, length: float) -> Point:
    return start[0] + direction[0] * length, start[1] + direction[1] * length
