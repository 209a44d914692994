"""When two plain values are the same answer."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from grader.checks._floats import Closeness
from grader.checks.python._shared.notation import is_number, source
from grader.checks.python.function.values import COLLECTIONS, parts_of
from grader.model.report import Value

Comparison = Literal["equal", "bag", "set"]


class Equality(Value):
    """As `==`, but a float matches any number that is close to it."""

    closeness: Closeness = Closeness()
    has_floats: bool = False
    """The problem is about floats, so a float may also stand for a whole number: the solution may write `return 0`."""

    def same(self, expected: Any, actual: Any, how: Comparison = "equal") -> bool:
        if expected == actual:
            return True
        if how != "equal" and isinstance(expected, COLLECTIONS) and isinstance(actual, COLLECTIONS):
            return (self._same_bag if how == "bag" else self._same_set)(list(expected), list(actual))
        if isinstance(expected, float):
            return (isinstance(actual, float) or is_number(actual)) and self.closeness.accepts(expected, actual)
        if type(expected) is int and isinstance(actual, float):
            return self.has_floats and is_number(expected) and self.closeness.accepts(expected, actual)
        if isinstance(expected, set | frozenset):
            return isinstance(actual, set | frozenset) and self._same_set(list(expected), list(actual))
        if type(expected) is not type(actual):
            return False
        if isinstance(expected, dict):
            return self._same_dict(expected, actual)
        return isinstance(expected, list | tuple) and self._same_sequence(expected, actual)

    def _same_sequence(self, expected: Any, actual: Any) -> bool:
        return len(expected) == len(actual) and all(map(self.same, expected, actual))

    def _same_dict(self, expected: dict[Any, Any], actual: dict[Any, Any]) -> bool:
        if expected.keys() == actual.keys():
            return all(self.same(item, actual[key]) for key, item in expected.items())
        return self.has_floats and self._same_bag(list(expected.items()), list(actual.items()))

    def _same_bag(self, expected: list[Any], actual: list[Any]) -> bool:
        if len(expected) != len(actual):
            return False
        with suppress(TypeError):  # in order, floats that lie close together meet their own partners
            if self._same_sequence(sorted(expected), sorted(actual)):
                return True
        if sorted(map(source, expected)) == sorted(map(source, actual)):
            return True
        for item in expected:
            place = next((place for place, other in enumerate(actual) if self.same(item, other)), None)
            if place is None:
                return False
            del actual[place]
        return True

    def _same_set(self, expected: list[Any], actual: list[Any]) -> bool:
        wanted, found = ({source(item): item for item in items} for items in (expected, actual))
        extra, missing = found.keys() - wanted.keys(), wanted.keys() - found.keys()
        return all(any(self.same(item, found[key]) for item in wanted.values()) for key in extra) and all(
            any(self.same(wanted[key], other) for other in found.values()) for key in missing
        )


def floats_in(value: Any) -> Iterator[float]:
    if isinstance(value, float):
        yield value
    elif isinstance(value, (*COLLECTIONS, dict)):
        for part in parts_of(value):
            yield from floats_in(part)
