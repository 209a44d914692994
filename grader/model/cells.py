"""Where a line of a program that was made from a notebook lies in that notebook. A comment heads each cell."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from grader.model.wording import listed

_HEADING = re.compile(r"(?:# )?%% \[cell (\d{1,9})\]")


class Place(NamedTuple):
    cell: int
    """From 1, with text cells counted too."""
    line: int
    """From 1; the heading is 0."""

    def __str__(self) -> str:
        return f"cell {self.cell}, line {self.line}" if self.line else f"cell {self.cell}"


def heading(cell: int, language: str) -> str:
    return f"{'# ' if language == 'python' else ''}%% [cell {cell}]"


def places(lines: Sequence[str]) -> dict[int, Place]:
    """By the program's line numbers. Empty unless the program was made from a notebook."""
    if not lines or not _HEADING.fullmatch(lines[0]):
        return {}
    found: dict[int, Place] = {}
    for number, line in enumerate(lines, 1):
        head = _HEADING.fullmatch(line)
        found[number] = Place(int(head[1]), 0) if head else Place(found[number - 1].cell, found[number - 1].line + 1)
    return found


def described(own: Sequence[Place]) -> str:
    """As in `cell 2, lines 1 and 3, and cell 5, line 4`."""
    cells = [(cell, [str(each.line) for each in alike]) for cell, alike in groupby(own, lambda each: each.cell)]
    return ", and ".join(f"cell {cell}, line{'s' if lines[1:] else ''} {listed(lines)}" for cell, lines in cells)
