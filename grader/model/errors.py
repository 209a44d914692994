"""The two ways that a call can go wrong. A student's mistake is neither: it is a finding."""

from collections.abc import Sequence
from dataclasses import dataclass


class BadInput(Exception):
    """The caller's file or argument cannot be used; the message names the cause and the remedy."""


class GraderFault(Exception):
    """The grader cannot work here, or not now. Never a reason for a score."""


@dataclass(frozen=True)
class Mistake:
    """One thing that an assignment's author has to change."""

    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.message}"


class BadAssignment(BadInput):
    """An assignment cannot be used as it is written."""

    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__(mistakes)
        self.mistakes = tuple(mistakes)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


class AuthorError(Exception):
    """Raised by a check while it compiles; the caller adds the file and line.

    `key` is the problem's own key that is at fault, or a path from the top of assignment.yaml.
    """

    def __init__(self, message: str, key: str | tuple[str, ...] | None = None) -> None:
        super().__init__(message)
        self.key = key
