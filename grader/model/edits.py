"""A small change to a program: a mutant's slip, or a candidate for a repair."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple


class Slip(IntEnum):
    """The kinds of change, from the likeliest to be wrong though it gets full marks."""

    MEANING = 0
    DROPPED_CUT = 1
    SWAPPED_GOALS = 2
    ADDED_CUT = 3


class Splice(NamedTuple):
    """`text` takes the place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Edit:
    name: str
    """Says where and what without a line number, so that it outlasts changes elsewhere in the file."""
    subject: str
    """The predicate or function that it is in."""
    line: int
    splices: tuple[Splice, ...]
    kind: str
    """The change without the program's own names, such as "`<` changed to `<=`". Equal slips are grouped by it."""
    slip: Slip = Slip.MEANING
    likelihood: float = 1
    """From 0 to 1: how early it is tried as a repair. At 0 it comes after all the others."""
    is_addition: bool = False
    """It adds a case or a step, so `line` is only the nearest one."""

    def overlaps(self, other: "Edit") -> bool:
        return any(a.start <= b.end and b.start <= a.end for a in self.splices for b in other.splices)


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits, which were all made for it and do not overlap."""
    for start, end, replacement in sorted((splice for edit in edits for splice in edit.splices), reverse=True):
        text = text[:start] + replacement + text[end:]
    return text
