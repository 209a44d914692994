"""Declared types: the values that belong to each, and a way to draw them."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

DEEPEST = 40


class Endless(Exception):
    """A type has no finite value, or none that fits its bounds."""


@dataclass(frozen=True)
class Room:
    """How large a value may be, and how many names of types have been unfolded on the way to it."""

    size: int
    depth: int = 0

    def halved(self) -> "Room":
        return Room(self.size // 2, self.depth)


class Type(ABC):
    is_recursive = False
    """Whether it leads to a named type, which might be the one that it is part of."""

    @abstractmethod
    def draw(self, chance: random.Random, room: Room) -> Any: ...

    @abstractmethod
    def holds(self, value: Any) -> bool: ...


@dataclass(frozen=True)
class Constant(Type):
    value: object

    def draw(self, chance: random.Random, room: Room) -> Any:
        return self.value

    def holds(self, value: Any) -> bool:
        return type(value) is type(self.value) and value == self.value


@dataclass(frozen=True)
class Integer(Type):
    low: float = -math.inf
    high: float = math.inf

    def draw(self, chance: random.Random, room: Room) -> int:
        """Mostly near zero, so that values repeat and meet."""
        centre = min(max(0, self.low), self.high)
        reach = chance.choice((1 + room.size // 3, 1 + room.size, 1 + 2 * room.size))
        if math.isfinite(self.high - self.low) and room.size > 2 and chance.random() < 0.5:
            low, high = int(self.low), int(self.high)
            return chance.choice((low, high)) if chance.random() < 0.2 else chance.randint(low, high)
        return chance.randint(int(max(self.low, centre - reach)), int(min(self.high, centre + reach)))

    def holds(self, value: Any) -> bool:
        return type(value) is int and self.low <= value <= self.high


class Float(Type):
    def draw(self, chance: random.Random, room: Room) -> float:
        return chance.randint(-4 * room.size - 2, 4 * room.size + 2) / chance.choice((1, 2, 4, 10))

    def holds(self, value: Any) -> bool:
        return type(value) is float


@dataclass(frozen=True)
class Text(Type):
    alphabet: str
    shortest: int = 0
    longest: float = math.inf

    def draw(self, chance: random.Random, room: Room) -> str:
        letters = chance.sample(self.alphabet, chance.randint(1, len(self.alphabet)))
        return "".join(chance.choices(letters, k=_length(self.shortest, self.longest, chance, room)))

    def holds(self, value: Any) -> bool:
        return type(value) is str and self.shortest <= len(value) <= self.longest and set(value) <= set(self.alphabet)


class Record(Type):
    """A tuple with a type for each place."""

    def __init__(self, fields: Sequence[Type]) -> None:
        self.fields = fields
        self.is_recursive = any(field.is_recursive for field in fields)

    def draw(self, chance: random.Random, room: Room) -> tuple[Any, ...]:
        return tuple(field.draw(chance, room) for field in self.fields)

    def holds(self, value: Any) -> bool:
        is_shaped = type(value) is tuple and len(value) == len(self.fields)
        return is_shaped and all(field.holds(item) for field, item in zip(self.fields, value, strict=True))


class Collection(Type):
    """A list, tuple, set or frozenset of items; or a dict, whose items are records of a key and a value."""

    def __init__(self, kind: type, item: Type, shortest: int, longest: float, is_sorted: bool = False) -> None:
        self.kind, self.item, self.shortest, self.longest, self.is_sorted = kind, item, shortest, longest, is_sorted
        self.is_recursive = item.is_recursive

    def draw(self, chance: random.Random, room: Room) -> Any:
        for attempt in range(100):  # repeats can leave a set too small
            length = _length(self.shortest, self.longest, chance, room)
            inner = room if isinstance(self.item, Integer | Float) else room.halved()
            items = [self.item.draw(chance, Room(inner.size + attempt // 5, inner.depth)) for _ in range(length)]
            if self.is_sorted:
                items.sort()
            elif chance.random() < 0.2:  # for preconditions that ask for order
                with suppress(TypeError):
                    items = sorted(items)
            if len(value := self.kind(items)) >= self.shortest:
                return value
        raise Endless

    def holds(self, value: Any) -> bool:
        is_kind = type(value) is self.kind
        if not is_kind or not self.shortest <= len(value) <= self.longest:
            return False
        items = value.items() if self.kind is dict else value
        return all(map(self.item.holds, items)) and (not self.is_sorted or value == sorted(value))


class Either(Type):
    def __init__(self, alternatives: Sequence[Type]) -> None:
        self.alternatives = alternatives
        self.is_recursive = any(alternative.is_recursive for alternative in alternatives)

    def draw(self, chance: random.Random, room: Room) -> Any:
        if room.size == 0 and room.depth > 2:
            leaves = [alternative for alternative in self.alternatives if not alternative.is_recursive]
            return chance.choice(leaves or self.alternatives).draw(chance, room)
        weights = [1 + alternative.is_recursive * room.size / 2 for alternative in self.alternatives]
        return chance.choices(self.alternatives, weights)[0].draw(chance, room)

    def holds(self, value: Any) -> bool:
        return any(alternative.holds(value) for alternative in self.alternatives)


class Recursion(Type):
    """A named type, met inside its own definition."""

    is_recursive = True

    def __init__(self, name: str, types: Mapping[str, Type]) -> None:
        self._name, self._types = name, types

    def draw(self, chance: random.Random, room: Room) -> Any:
        if room.depth > DEEPEST:
            raise Endless
        return self._types[self._name].draw(chance, Room(room.size // 2, room.depth + 1))

    def holds(self, value: Any) -> bool:
        return self._types[self._name].holds(value)


def _length(shortest: int, longest: float, chance: random.Random, room: Room) -> int:
    return chance.randint(shortest, int(min(longest, max(shortest + room.size // 2, room.size))))
