"""A mutant: the solution with one small change."""

from dataclasses import dataclass

from grader.model.edits import Slip
from grader.model.files import Files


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
