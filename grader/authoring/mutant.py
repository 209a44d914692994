"""A mutant: the solution with one small change."""

from dataclasses import dataclass
from enum import IntEnum

from grader.model.files import Files


class Slip(IntEnum):
    """The kinds of change, from the likeliest to be wrong though it gets full marks."""

    MEANING = 0
    DROPPED_CUT = 1
    SWAPPED_GOALS = 2
    ADDED_CUT = 3


@dataclass(frozen=True)
class Change:
    name: str
    """Says where and what without a line number, so that it outlasts edits elsewhere in the file."""
    subject: str
    """The predicate or function that it is in."""
    line: int
    text: str
    """The whole file, changed."""
    slip: Slip = Slip.MEANING


@dataclass(frozen=True)
class Mutant:
    name: str
    subject: str
    file: str
    line: int
    files: Files
    slip: Slip
