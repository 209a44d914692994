"""Plain values: when two are the same answer, and which are simpler than another."""

import math
from collections.abc import Iterator
from typing import Any, Literal

from grader.checks.python._notation import is_number, source

Comparison = Literal["equal", "bag", "set"]
COLLECTIONS = (list, tuple, set, frozenset)


def same(expected: Any, actual: Any, how: Comparison = "equal") -> bool:
    """As `==`, but a float matches any number that is close to it."""
    if how != "equal" and isinstance(expected, COLLECTIONS) and isinstance(actual, COLLECTIONS):
        return (_same_bag if how == "bag" else _same_set)(list(expected), list(actual))
    if expected == actual:
        return True
    if isinstance(expected, float):
        if math.isnan(expected):
            return isinstance(actual, float) and math.isnan(actual)
        return is_number(actual) and math.isclose(expected, actual, rel_tol=1e-9, abs_tol=1e-12)
    if isinstance(expected, set | frozenset):
        return isinstance(actual, set | frozenset) and _same_set(list(expected), list(actual))
    if type(expected) is not type(actual):
        return False
    if isinstance(expected, dict):
        return expected.keys() == actual.keys() and all(same(item, actual[key]) for key, item in expected.items())
    return isinstance(expected, list | tuple) and len(expected) == len(actual) and all(map(same, expected, actual))


def _same_bag(expected: list[Any], actual: list[Any]) -> bool:
    if len(expected) != len(actual):
        return False
    if sorted(map(source, expected)) == sorted(map(source, actual)):
        return True
    for item in expected:
        place = next((place for place, other in enumerate(actual) if same(item, other)), None)
        if place is None:
            return False
        del actual[place]
    return True


def _same_set(expected: list[Any], actual: list[Any]) -> bool:
    wanted, found = ({source(item): item for item in items} for items in (expected, actual))
    extra, missing = found.keys() - wanted.keys(), wanted.keys() - found.keys()
    return all(any(same(item, found[key]) for item in wanted.values()) for key in extra) and all(
        any(same(wanted[key], other) for other in found.values()) for key in missing
    )


def complexity(value: Any) -> tuple[int, float]:
    """The one meaning of "simpler": fewer parts, then smaller ones."""
    if isinstance(value, (*COLLECTIONS, dict)):
        parts = [complexity(item) for item in _items(value)]
        return 1 + sum(count for count, _ in parts), sum(size for _, size in parts)
    if isinstance(value, str):
        return 1 + len(value), sum(abs(ord(letter) - ord("a")) for letter in value)
    return (0, 0) if value is None else (1, 2 * abs(value) + (value < 0) + 3 * (value != int(value)))


def variations(value: Any) -> Iterator[Any]:
    """The boldest first. Not all are simpler, or of the value's type."""
    yield None
    if isinstance(value, bool):
        yield False
    elif isinstance(value, int | float):
        whole = int(value)
        toward_zero = (whole - (whole > 0) * step + (whole < 0) * step for step in _halvings(abs(whole)))
        yield from map(type(value), dict.fromkeys((0, 1, -whole, *toward_zero, whole)))
    elif isinstance(value, str):
        yield from ("".join(rest) for rest in _shorter(list(value)))
        for letter in sorted(set(value)):
            yield from (value.replace(letter, plainer) for plainer in "ab")
    elif value is not None:
        items, make = _items(value), type(value)
        yield from items
        yield from map(make, _shorter(items))
        for place, item in enumerate(items):
            for other in variations(item):
                try:
                    yield make([*items[:place], other, *items[place + 1 :]])
                except (TypeError, ValueError):  # not a pair for a dict, or not hashable
                    continue


def _items(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=source)
    return list(value.items() if isinstance(value, dict) else value)


def _shorter(items: list[Any]) -> Iterator[list[Any]]:
    for cut in _halvings(len(items)):
        yield from (items[:start] + items[start + cut :] for start in range(0, len(items), cut))


def _halvings(number: int) -> Iterator[int]:
    while number:
        yield number
        number //= 2
