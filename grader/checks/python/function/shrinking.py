"""Simpler arguments that may show the same fault."""

import math
from collections.abc import Iterator
from typing import Any

from grader.checks.python.function.values import COLLECTIONS, parts_of


def complexity(value: Any) -> tuple[int, float]:
    """The sort key for "simpler": fewer parts, then smaller ones."""
    if isinstance(value, (*COLLECTIONS, dict)):
        parts = [complexity(item) for item in parts_of(value)]
        return 1 + sum(count for count, _ in parts), sum(size for _, size in parts)
    if isinstance(value, str):
        return 1 + len(value), sum(abs(ord(letter) - ord("a")) for letter in value)
    if isinstance(value, float) and not math.isfinite(value):
        return 1, 1e300
    return (0, 0) if value is None else (1, 2 * min(abs(value), 1e300) + (value < 0) + 3 * (value != int(value)))


def variations(value: Any) -> Iterator[Any]:
    """Candidates for shrinking, the largest cuts first. Not all are simpler, or of the value's type."""
    yield None
    if isinstance(value, bool):
        yield False
    elif isinstance(value, float) and not math.isfinite(value):
        yield 0.0
    elif isinstance(value, int | float):
        whole = int(value)
        toward_zero = (whole - (whole > 0) * step + (whole < 0) * step for step in _halvings(abs(whole)))
        yield from map(type(value), dict.fromkeys((0, 1, -whole, *toward_zero, whole)))
    elif isinstance(value, str):
        yield from ("".join(rest) for rest in _shorter(list(value)))
        for letter in sorted(set(value)):
            yield from (value.replace(letter, plainer) for plainer in "ab")
    elif value is not None:
        items, make = parts_of(value), type(value)
        yield from items
        yield from map(make, _shorter(items))
        for place, item in enumerate(items):
            for other in variations(item):
                try:
                    yield make([*items[:place], other, *items[place + 1 :]])
                except (TypeError, ValueError):  # not a pair for a dict, or not hashable
                    continue


def _shorter(items: list[Any]) -> Iterator[list[Any]]:
    for cut in _halvings(len(items)):
        yield from (items[:start] + items[start + cut :] for start in range(0, len(items), cut))


def _halvings(number: int) -> Iterator[int]:
    while number:
        yield number
        number //= 2
