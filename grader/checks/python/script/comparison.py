"""When two texts are the same output."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal

from grader.checks._floats import Closeness
from grader.model.report import Value

Comparison = Literal["lines", "words", "bag", "exact"]

NUMBER = re.compile(r"(-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)")
UNROUNDED = 14
"""A float of this many characters was printed with all its digits, and its last ones are noise."""


class TextEquality(Value):
    how: Comparison = "lines"
    ignored: tuple[str, ...] = ()
    """Lines that hold any of these do not count."""
    closeness: Closeness = Closeness()
    has_tolerance: bool = False
    """The author set one, so floats are compared by value however they are written."""

    def units(self, text: str) -> list[str]:
        """The lines or words that count, in the order in which they are compared."""
        lines = [line for line in text.split("\n") if not any(part in line for part in self.ignored)]
        if self.how == "exact":
            return lines
        if self.how == "words":
            return [word for line in lines for word in line.split()]
        lines = [line.rstrip() for line in lines]
        if self.how == "bag":
            return sorted(filter(None, lines))
        return "\n".join(lines).strip("\n").split("\n") if any(lines) else []

    def same(self, expected: str | None, actual: str | None) -> bool:
        """`None` is a file that was not written."""
        if expected == actual or expected is None or actual is None:
            return expected == actual
        return self.first_difference(self.units(expected), self.units(actual)) is None

    def first_difference(self, expected: list[str], actual: list[str]) -> int | None:
        pairs = enumerate(zip_longest(expected, actual))
        return next((place for place, pair in pairs if None in pair or not self._same_unit(*pair)), None)

    def floats_in(self, text: str) -> Iterator[float]:
        numbers = (number for unit in self.units(text) for number in NUMBER.findall(unit))
        return (float(number) for number in numbers if _is_float(number))

    def _same_unit(self, expected: str, actual: str) -> bool:
        if expected == actual or (self.how == "exact" and not self.has_tolerance):
            return expected == actual
        right, found = NUMBER.split(expected), NUMBER.split(actual)
        return right[::2] == found[::2] and all(map(self._same_number, right[1::2], found[1::2]))

    def _same_number(self, expected: str, actual: str) -> bool:
        floats = list(filter(_is_float, (expected, actual)))
        if not floats:
            return expected == actual
        has_same_digits = expected.lstrip("-") == actual.lstrip("-")  # -0.00 is 0.00
        is_free = self.has_tolerance or has_same_digits or max(map(len, floats)) >= UNROUNDED
        return expected == actual or (is_free and self.closeness.accepts(float(expected), float(actual)))


def _is_float(number: str) -> bool:
    """`12e5` may as well be part of a hash."""
    return "." in number or "e-" in number
