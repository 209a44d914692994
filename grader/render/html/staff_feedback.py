"""What staff have written about a student's work, for a feedback file."""

from collections.abc import Sequence
from typing import NamedTuple


class StaffComment(NamedTuple):
    author: str
    text: str
    about: str | None = None
    """Such as a problem, a line or another attempt."""
    place: tuple[str, int] | None = None
    """The file and line of the report's own submission under which it also stands."""


class HandMark(NamedTuple):
    problem: str
    points: float
    most: float
    lines: Sequence[tuple[str, float, float | None]]
    """Each line of the rubric, its points, and its most points if the rubric still has it."""
    remark: str
    marker: str
    about: str | None = None
    former_most: float | None = None
    """What the problem was worth when it was marked, if that differs."""


class StaffFeedback(NamedTuple):
    comments: Sequence[StaffComment] = ()
    marks: Sequence[HandMark] = ()
