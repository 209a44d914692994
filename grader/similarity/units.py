"""Source code with its names, comments and layout taken away."""

from typing import NamedTuple


class Token(NamedTuple):
    """`chosen` marks a name that the author was free to pick: only where it recurs is compared."""

    text: str
    line: int
    chosen: bool = False


Unit = list[Token]
"""A clause, a function or a top-level statement: what can be moved without changing the program."""
