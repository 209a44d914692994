"""Cost against size, on logarithmic axes, where a steeper line is a faster growth.

`sizes` and `solution` are equally long. `yours` may be shorter; with `stopped`, its last value is only a lower bound.
"""

import math
from typing import Any

from markupsafe import Markup

from grader.render.pictures import _svg as svg

LEFT, RIGHT, TOP, BOTTOM = 56, 330, 30, 190
MOST_RULES = 5


def draw(data: dict[str, Any]) -> Markup:
    sizes: list[int] = data["sizes"]
    logs = [math.log10(max(cost, 1)) for cost in data["solution"] + data["yours"]]
    low = math.floor(min(logs))
    high = max(math.ceil(max(logs)), low + 1)

    def across(size: int) -> float:
        return LEFT + (RIGHT - LEFT) * math.log(size / sizes[0]) / math.log(sizes[-1] / sizes[0])

    def up(cost: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (math.log10(max(cost, 1)) - low) / (high - low)

    parts = [svg.label(data["unit"], 0, 9, svg.MUTED, "start")]
    for power in range(low, high + 1, math.ceil((high - low) / MOST_RULES)):
        y = up(10**power)
        parts += [
            svg.line((LEFT, y), (RIGHT, y), svg.RULE, 1),
            svg.label(_power(power), LEFT - 10, y, svg.MUTED, "end"),
        ]
    parts += [svg.label(str(size), across(size), BOTTOM + 16, svg.MUTED) for size in sizes]
    parts.append(svg.label("size", (LEFT + RIGHT) / 2, BOTTOM + 34, svg.MUTED))

    for index, (key, colour, dashes) in enumerate((("yours", svg.FAULT, "none"), ("solution", svg.ACCENT, "6 4"))):
        points = [(across(size), up(cost)) for size, cost in zip(sizes, data[key], strict=False)]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        stroke: dict[str, str | float] = {"stroke": colour, "stroke_width": 2, "stroke_dasharray": dashes}
        parts.append(svg.element("polyline", "", points=path, fill="none", **stroke))
        parts += [svg.element("circle", cx=x, cy=y, r=3.5, fill=colour) for x, y in points]
        if key == "yours" and data.get("stopped"):
            parts.append(svg.element("circle", cx=points[-1][0], cy=points[-1][1], r=5, fill=svg.PAPER, stroke=colour))
        y = TOP + 20 * index
        parts.append(svg.element("line", "", x1=RIGHT + 16, y1=y, x2=RIGHT + 36, y2=y, **stroke))
        parts.append(svg.label(key, RIGHT + 42, y, colour, "start"))
    if data.get("stopped"):
        parts.append(svg.element("circle", cx=RIGHT + 26, cy=TOP + 40, r=5, fill=svg.PAPER, stroke=svg.FAULT))
        parts.append(svg.label("stopped", RIGHT + 42, TOP + 40, svg.FAULT, "start"))
    return svg.canvas(RIGHT + 110, BOTTOM + 44, f"Your {data['unit']} and the solution's, by size.", parts)


def _power(power: int) -> str:
    """10 ** power, as in 100k."""
    thousands = min(power // 3, 3)
    return f"{10 ** (power - 3 * thousands)}{('', 'k', 'M', 'G')[thousands]}"
