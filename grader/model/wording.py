"""Small pieces of English for messages: plurals, lists, shortened text, suggestions and text tables."""

import difflib
from collections.abc import Callable, Iterable, Sequence

MOST_CHOICES = 20
LONGEST_COMPARED = 200
"""Comparing two words takes time that grows with the product of their lengths."""


def counted(number: float, noun: str, plural: str | None = None) -> str:
    """`1 case`, `2,000 cases`, `0.5 points`."""
    figure = f"{number:,}" if isinstance(number, int) else f"{number:,.10g}"
    return f"{figure} {noun if number == 1 else plural or f'{noun}s'}"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """`a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def as_code(names: Iterable[str]) -> list[str]:
    """Each name between the backticks that mark code in a message."""
    return [f"`{name}`" for name in names]


def shortened(text: str, longest: int) -> str:
    """At most `longest` characters, the last of which is `…` if any were cut."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def first_lines(lines: Sequence[str], most: int) -> list[str]:
    """The first `most` lines, and a line `…` if there are more."""
    return [*lines[:most], "…"] if len(lines) > most else list(lines)


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` is most likely a misspelling of, in any letter case."""
    spellings = {option.lower()[:LONGEST_COMPARED]: option for option in known}
    matches = difflib.get_close_matches(word.lower()[:LONGEST_COMPARED], spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown word: the closest known one, or else all of them."""
    choices = list(dict.fromkeys(known))
    if match := closest(word, choices):
        return f"; did you mean `{match}`?"
    if 0 < len(choices) <= MOST_CHOICES:
        return f"; choose from {', '.join(as_code(choices))}."
    return "."


def text_table(rows: Sequence[Sequence[str]], gap: int = 2, align: Callable[[str, int], str] = str.ljust) -> str:
    """Rows of equal length, in aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join((" " * gap).join(map(align, row, widths)).rstrip() for row in rows)
