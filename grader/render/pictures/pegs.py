"""The Towers of Hanoi, after a program's moves, or just before its first illegal one.

In `query` or `goal`, the integer is the number of disks and the three atoms are the pegs, the tower's own first. A move
is a line of `text`, or an item of the list `term`, that names two pegs: from the first to the second.
"""

import re
from typing import Any

from markupsafe import Markup

from grader.model.wording import counted, shortened
from grader.render.pictures import _svg as svg
from grader.render.pictures._terms import arguments, name

Towers = dict[str, list[int]]

MOST_DISKS = 10
PEG_WIDTH = 150
DISK_HEIGHT = 13
PLACES = {"left": 0, "centre": 1, "center": 1, "middle": 1, "right": 2}


def draw(data: dict[str, Any]) -> Markup:
    """Nothing, if the query does not name a number of disks and three pegs."""
    given = arguments(data.get("query") or data.get("goal"))
    disks = next((value for value in given if type(value) is int), 0)
    pegs = list(dict.fromkeys(value for value in given if isinstance(value, str) and value))
    if not 1 <= disks <= MOST_DISKS or len(pegs) != 3:
        return Markup()
    towers: Towers = {peg: [] for peg in sorted(pegs, key=lambda peg: (PLACES.get(peg, 0), peg))}
    towers[pegs[0]] = list(range(disks, 0, -1))
    lines = [" ".join(map(name, arguments(move))) for move in arguments(data.get("term"))]
    caption, blamed = _play(towers, _moves(lines or str(data.get("text", "")).splitlines(), pegs))

    ground = 40 + (disks + 1) * DISK_HEIGHT
    width = 3 * PEG_WIDTH
    parts = [svg.label(caption, width / 2, 14, svg.FAULT if blamed else svg.INK)]
    for index, (peg, tower) in enumerate(towers.items()):
        x = (index + 0.5) * PEG_WIDTH
        parts.append(svg.line((x, 40), (x, ground), svg.FAULT if peg == blamed else svg.RULE, 5))
        parts.append(svg.label(shortened(peg, 16), x, ground + 14, svg.MUTED))
        for level, disk in enumerate(tower, 1):
            half = 10 + 55 * disk / disks
            fill = svg.FAULT if peg == blamed and level == len(tower) else svg.ACCENT
            y = ground - level * DISK_HEIGHT
            parts.append(svg.element("rect", x=x - half, y=y, width=2 * half, height=DISK_HEIGHT - 2, rx=5, fill=fill))
    parts.append(svg.line((0, ground), (width, ground), svg.INK, 2))
    return svg.canvas(width, ground + 28, f"Three pegs. {caption}", parts)


def _moves(lines: list[str], pegs: list[str]) -> list[list[str]]:
    peg = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, pegs))})(?!\w)")
    return [named for line in lines if len(named := peg.findall(line)) == 2]


def _play(towers: Towers, moves: list[list[str]]) -> tuple[str, str | None]:
    """Make the moves while they are legal. Returns a caption, and the peg that an illegal move starts from."""
    for number, (source, target) in enumerate(moves, 1):
        if not towers[source]:
            return f"Move {number} takes a disk from an empty peg.", source
        if towers[target] and towers[target][-1] < towers[source][-1]:
            return f"Move {number} puts the red disk on a smaller one.", source
        towers[target].append(towers[source].pop())
    return f"After {counted(len(moves), 'move')}.", None
