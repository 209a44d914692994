"""Declared types: the values that belong to each, and ways to draw, vary and list them."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, islice, product
from typing import Any

from grader.checks.python._shared.notation import source
from grader.checks.python.function.values import parts_of

DEEPEST = 40
DENOMINATORS = (1, 2, 4, 10)


class NoFiniteValue(Exception):
    """A type has no finite value, or none that fits its bounds."""


class TooManyValues(Exception):
    """A type has more values than can be listed."""


@dataclass(frozen=True)
class DrawLimits:
    """How large a value may be, and how many names of types have been unfolded on the way to it."""

    size: int
    depth: int = 0
    notable: tuple[int, ...] = ()
    """Numbers that the solution mentions, near which its behaviour may change."""

    def halved(self) -> "DrawLimits":
        return DrawLimits(self.size // 2, self.depth, self.notable)


class Type(ABC):
    is_recursive = False
    """Whether it leads to a named type, which might be the one that it is part of."""

    @abstractmethod
    def draw(self, rng: random.Random, limits: DrawLimits) -> Any: ...

    @abstractmethod
    def contains(self, value: Any) -> bool: ...

    @abstractmethod
    def all_values(self, size: int, most: int) -> list[Any]:
        """All the values that are drawn at this size. Raises `TooManyValues` if there are over `most`."""

    def mutated(self, value: Any, rng: random.Random, limits: DrawLimits) -> Any:
        """A value that differs from this one in one part."""
        return self.draw(rng, limits)


@dataclass(frozen=True)
class Constant(Type):
    value: object

    def draw(self, rng: random.Random, limits: DrawLimits) -> Any:
        return self.value

    def contains(self, value: Any) -> bool:
        return type(value) is type(self.value) and value == self.value

    def all_values(self, size: int, most: int) -> list[Any]:
        return [self.value]


@dataclass(frozen=True)
class Integer(Type):
    low: float = -math.inf
    high: float = math.inf

    def draw(self, rng: random.Random, limits: DrawLimits) -> int:
        """Mostly near zero, so that values repeat and meet."""
        if limits.notable and math.isfinite(self.high - self.low) and rng.random() < 0.2:
            number = rng.choice(limits.notable) * rng.choice((1, 1, 1, -1, 2, 3, 5)) + rng.randint(-1, 1)
            if self.contains(number):
                return number
        centre = min(max(0, self.low), self.high)
        reach = rng.choice((1 + limits.size // 3, 1 + limits.size, 1 + 2 * limits.size))
        if math.isfinite(self.high - self.low) and limits.size > 2 and rng.random() < 0.5:
            low, high = int(self.low), int(self.high)
            return rng.choice((low, high)) if rng.random() < 0.2 else rng.randint(low, high)
        return rng.randint(int(max(self.low, centre - reach)), int(min(self.high, centre + reach)))

    def contains(self, value: Any) -> bool:
        return type(value) is int and self.low <= value <= self.high

    def all_values(self, size: int, most: int) -> list[Any]:
        if math.isfinite(self.high - self.low):
            return _listed(range(int(self.low), int(self.high) + 1), most)
        return _listed(range(-1 - 2 * size, 2 + 2 * size), most)


class Float(Type):
    def draw(self, rng: random.Random, limits: DrawLimits) -> float:
        return rng.randint(-4 * limits.size - 2, 4 * limits.size + 2) / rng.choice(DENOMINATORS)

    def contains(self, value: Any) -> bool:
        return type(value) is float

    def all_values(self, size: int, most: int) -> list[Any]:
        numerators = range(-4 * size - 2, 4 * size + 3)
        return _listed(sorted({above / below for above in numerators for below in DENOMINATORS}), most)


@dataclass(frozen=True)
class Text(Type):
    alphabet: str
    shortest: int = 0
    longest: float = math.inf

    def draw(self, rng: random.Random, limits: DrawLimits) -> str:
        letters = rng.sample(self.alphabet, rng.randint(1, len(self.alphabet)))
        return "".join(rng.choices(letters, k=_length(self.shortest, self.longest, rng, limits)))

    def contains(self, value: Any) -> bool:
        return type(value) is str and self.shortest <= len(value) <= self.longest and set(value) <= set(self.alphabet)

    def all_values(self, size: int, most: int) -> list[Any]:
        letters, lengths = dict.fromkeys(self.alphabet), _lengths(self.shortest, self.longest, size)
        return _listed(("".join(word) for length in lengths for word in product(letters, repeat=length)), most)

    def mutated(self, value: Any, rng: random.Random, limits: DrawLimits) -> Any:
        word = "".join(_edited(list(value), rng.choice(self.alphabet), rng))
        return word if len(word) <= max(len(value), limits.size) and self.contains(word) else value


class Record(Type):
    """A tuple with a type for each place."""

    def __init__(self, fields: Sequence[Type]) -> None:
        self.fields = fields
        self.is_recursive = any(field.is_recursive for field in fields)

    def draw(self, rng: random.Random, limits: DrawLimits) -> tuple[Any, ...]:
        return tuple(field.draw(rng, limits) for field in self.fields)

    def contains(self, value: Any) -> bool:
        is_shaped = type(value) is tuple and len(value) == len(self.fields)
        return is_shaped and all(field.contains(item) for field, item in zip(self.fields, value, strict=True))

    def all_values(self, size: int, most: int) -> list[Any]:
        choices = []
        for field in self.fields:
            choices.append(field.all_values(size, most))
            most //= max(1, len(choices[-1]))
        return list(product(*choices))

    def mutated(self, value: Any, rng: random.Random, limits: DrawLimits) -> Any:
        if not self.fields:
            return value
        place = rng.randrange(len(self.fields))
        return (*value[:place], self.fields[place].mutated(value[place], rng, limits), *value[place + 1 :])


class DictRecord(Type):
    """A dict with fixed keys, and a type for each."""

    def __init__(self, fields: Mapping[Any, Type]) -> None:
        self._keys, self._values = list(fields), Record(list(fields.values()))
        self.is_recursive = self._values.is_recursive

    def draw(self, rng: random.Random, limits: DrawLimits) -> Any:
        return self._as_dict(self._values.draw(rng, limits))

    def contains(self, value: Any) -> bool:
        return type(value) is dict and list(value) == self._keys and self._values.contains(tuple(value.values()))

    def all_values(self, size: int, most: int) -> list[Any]:
        return list(map(self._as_dict, self._values.all_values(size, most)))

    def mutated(self, value: Any, rng: random.Random, limits: DrawLimits) -> Any:
        return self._as_dict(self._values.mutated(tuple(value.values()), rng, limits))

    def _as_dict(self, values: Sequence[Any]) -> dict[Any, Any]:
        return dict(zip(self._keys, values, strict=True))


class Collection(Type):
    """A list, tuple, set or frozenset of items; or a dict, whose items are records of a key and a value."""

    def __init__(self, kind: type, item: Type, shortest: int, longest: float, is_sorted: bool = False) -> None:
        self.kind, self.item, self.shortest, self.longest, self.is_sorted = kind, item, shortest, longest, is_sorted
        self.is_recursive = item.is_recursive

    def draw(self, rng: random.Random, limits: DrawLimits) -> Any:
        for attempt in range(100):  # repeats can leave a set too small
            length = _length(self.shortest, self.longest, rng, limits)
            inner = self._limits_of_item(limits)
            inner = DrawLimits(inner.size + attempt // 5, inner.depth, inner.notable)
            items = [self.item.draw(rng, inner) for _ in range(length)]
            if self.is_sorted:
                items.sort()
            elif rng.random() < 0.2:  # for preconditions that ask for order
                with suppress(TypeError):
                    items = sorted(items)
            if len(value := self.kind(items)) >= self.shortest:
                return value
        raise NoFiniteValue

    def contains(self, value: Any) -> bool:
        is_kind = type(value) is self.kind
        if not is_kind or not self.shortest <= len(value) <= self.longest:
            return False
        items = value.items() if self.kind is dict else value
        return all(map(self.item.contains, items)) and (not self.is_sorted or value == sorted(value))

    def all_values(self, size: int, most: int) -> list[Any]:
        lengths = _lengths(self.shortest, self.longest, size)
        items = self.item.all_values(self._limits_of_item(DrawLimits(size)).size, most) if lengths[-1] else []
        choices = (chosen for length in lengths for chosen in self._choices(items, length))
        return list(map(self.kind, _listed(choices, most)))

    def mutated(self, value: Any, rng: random.Random, limits: DrawLimits) -> Any:
        items = _edited(parts_of(value), self.item.draw(rng, self._limits_of_item(limits)), rng)
        changed = self.kind(sorted(items) if self.is_sorted else items)
        return changed if len(changed) <= max(len(value), limits.size) and self.contains(changed) else value

    def _limits_of_item(self, limits: DrawLimits) -> DrawLimits:
        return limits if isinstance(self.item, Integer | Float) else limits.halved()

    def _choices(self, items: list[Any], length: int) -> Iterator[Iterable[Any]]:
        if self.kind is dict:
            keys, values = {key: None for key, _ in items}, [value for key, value in items if key == items[0][0]]
            return (
                zip(chosen, filling, strict=True)
                for chosen in combinations(keys, length)
                for filling in product(values, repeat=length)
            )
        if self.kind in (set, frozenset):
            return combinations(dict.fromkeys(items), length)
        return combinations_with_replacement(sorted(items), length) if self.is_sorted else product(items, repeat=length)


class Either(Type):
    def __init__(self, alternatives: Sequence[Type]) -> None:
        self.alternatives = alternatives
        self.is_recursive = any(alternative.is_recursive for alternative in alternatives)

    def draw(self, rng: random.Random, limits: DrawLimits) -> Any:
        if limits.size == 0 and limits.depth > 2:
            leaves = [alternative for alternative in self.alternatives if not alternative.is_recursive]
            return rng.choice(leaves or self.alternatives).draw(rng, limits)
        weights = [1 + alternative.is_recursive * limits.size / 2 for alternative in self.alternatives]
        return rng.choices(self.alternatives, weights)[0].draw(rng, limits)

    def contains(self, value: Any) -> bool:
        return any(alternative.contains(value) for alternative in self.alternatives)

    def all_values(self, size: int, most: int) -> list[Any]:
        values = (value for alternative in self.alternatives for value in alternative.all_values(size, most))
        return list({source(value): value for value in _listed(values, most)}.values())

    def mutated(self, value: Any, rng: random.Random, limits: DrawLimits) -> Any:
        own = next((alternative for alternative in self.alternatives if alternative.contains(value)), None)
        return own.mutated(value, rng, limits) if own and rng.random() < 0.7 else self.draw(rng, limits)


class Recursion(Type):
    """A named type, met inside its own definition."""

    is_recursive = True

    def __init__(self, name: str, types: Mapping[str, Type]) -> None:
        self._name, self._types = name, types

    def draw(self, rng: random.Random, limits: DrawLimits) -> Any:
        if limits.depth > DEEPEST:
            raise NoFiniteValue
        return self._types[self._name].draw(rng, replace(limits.halved(), depth=limits.depth + 1))

    def contains(self, value: Any) -> bool:
        return self._types[self._name].contains(value)

    def all_values(self, size: int, most: int) -> list[Any]:
        raise TooManyValues

    def mutated(self, value: Any, rng: random.Random, limits: DrawLimits) -> Any:
        return self._types[self._name].mutated(value, rng, limits.halved())


def _length(shortest: int, longest: float, rng: random.Random, limits: DrawLimits) -> int:
    return rng.randint(shortest, _lengths(shortest, longest, limits.size)[-1])


def _lengths(shortest: int, longest: float, size: int) -> range:
    return range(shortest, 1 + int(min(longest, max(shortest + size // 2, size))))


def _listed(values: Iterable[Any], most: int) -> list[Any]:
    if len(found := list(islice(values, most + 1))) > most:
        raise TooManyValues
    return found


def _edited(items: list[Any], new: Any, rng: random.Random) -> list[Any]:
    """With one item put in, replaced, repeated or left out."""
    place = rng.randint(0, len(items))
    middle = rng.choice(([new, *items[place : place + 1]], [new], [new], items[place : place + 1] * 2, []))
    return [*items[:place], *middle, *items[place + 1 :]]
