"""Places nodes on a circle, where no straight edge passes through a third node."""

import math
from collections.abc import Sequence

Point = tuple[float, float]


def ring(names: Sequence[str], spacing: float, margin: Point) -> tuple[dict[str, Point], Point]:
    """Each name's place, the first at the left and then clockwise; and the size of the whole."""
    step = 2 * math.pi / len(names)
    radius = spacing / 2 / math.sin(step / 2) if len(names) > 1 else 0
    points = [(-radius * math.cos(step * n), -radius * math.sin(step * n)) for n in range(len(names))]
    left, top = (min(axis) for axis in zip(*points, strict=True))
    places = {name: (x - left + margin[0], y - top + margin[1]) for name, (x, y) in zip(names, points, strict=True)}
    right, bottom = (max(axis) for axis in zip(*places.values(), strict=True))
    return places, (right + margin[0], bottom + margin[1])
