"""What search homework in the style of aima-python imports from `utils`. That course chose the name."""

from __future__ import annotations

import collections  # noqa: F401 - `from utils import *` is expected to bring these modules
import functools
import heapq
import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


def identity(x: Any) -> Any:
    return x


def is_in(elt: object, seq: Iterable[object]) -> bool:
    return id(elt) in map(id, seq)


def first(iterable: Iterable[Any], default: Any = None) -> Any:
    for item in iterable:
        return item
    return default


def count(seq: Iterable[object]) -> int:
    return len(list(filter(None, seq)))


def shuffled(iterable: Iterable[Any]) -> list[Any]:
    items = list(iterable)
    return random.sample(items, len(items))


def argmin_random_tie(seq: Iterable[Any], key: Callable[[Any], Any] = identity) -> Any:
    return sorted(shuffled(seq), key=key)[0]


def argmax_random_tie(seq: Iterable[Any], key: Callable[[Any], Any] = identity) -> Any:
    return sorted(shuffled(seq), key=key)[-1]


def memoize(fn: Callable[..., Any], slot: str | None = None, maxsize: int = 32) -> Callable[..., Any]:
    """Remember results: in the attribute `slot` of the first argument, or else in a cache."""
    if not slot:
        return functools.lru_cache(maxsize)(fn)

    def remembering(holder: object, *more: object) -> Any:
        if not hasattr(holder, slot):
            setattr(holder, slot, fn(holder, *more))
        return getattr(holder, slot)

    return remembering


class _Entry(tuple["Any", "Any"]):
    def __lt__(self, other: tuple[Any, ...]) -> Any:
        try:
            return tuple.__lt__(self, other)
        except TypeError:  # a tie between items that have no order
            return False


class PriorityQueue:
    """Gives out the item with the least `f`, or the greatest. `heap` holds `(rank, item)`."""

    def __init__(self, order: str = "min", f: Callable[[Any], Any] = identity) -> None:
        if order not in ("min", "max"):
            raise ValueError(f"the order is 'min' or 'max', not {order!r}")
        self.f = f if order == "min" else lambda item: -f(item)
        self.heap: list[tuple[Any, Any]] = []

    def append(self, item: Any) -> None:
        heapq.heappush(self.heap, _Entry((self.f(item), item)))

    def extend(self, items: Iterable[Any]) -> None:
        for item in items:
            self.append(item)

    def pop(self) -> Any:
        return heapq.heappop(self.heap)[1]

    def __len__(self) -> int:
        return len(self.heap)

    def __contains__(self, key: object) -> bool:
        return key in (item for _, item in self.heap)

    def __getitem__(self, key: object) -> Any:
        return self.heap[self._place(key)][0]

    def __delitem__(self, key: object) -> None:
        del self.heap[self._place(key)]
        heapq.heapify(self.heap)

    def _place(self, key: object) -> int:
        for place, (_, item) in enumerate(self.heap):
            if item == key:
                return place
        raise KeyError(key)
