"""A mutant: the solution with one small change."""

from dataclasses import dataclass

from grader.model.edits import Slip
from grader.model.files import Files


@dataclass(frozen=True)
class Mutant:
    name: str
    subject: str
    file: str
    line: int
    files: Files
    slip: Slip
