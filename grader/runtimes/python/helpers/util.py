"""The containers that search homework in the Berkeley style imports as `util`."""

from __future__ import annotations

import heapq
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any, NoReturn


class Stack:
    """Last in, first out."""

    def __init__(self) -> None:
        self.list: list[Any] = []

    def push(self, item: Any) -> None:
        self.list.append(item)

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list


class Queue:
    """First in, first out. The oldest item is the last of `list`."""

    def __init__(self) -> None:
        self.list: list[Any] = []

    def push(self, item: Any) -> None:
        self.list[:0] = [item]

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list


class PriorityQueue:
    """Lowest priority first, and the oldest among equals. `heap` holds `(priority, count, item)`."""

    def __init__(self) -> None:
        self.heap: list[tuple[Any, int, Any]] = []
        self.count = 0

    def push(self, item: Any, priority: Any) -> None:
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self) -> Any:
        return heapq.heappop(self.heap)[2]

    def isEmpty(self) -> bool:
        return not self.heap

    def update(self, item: Any, priority: Any) -> None:
        """Push an item that is not there. One that is there keeps the lower of its two priorities."""
        place = next((place for place, entry in enumerate(self.heap) if entry[2] == item), None)
        if place is None:
            self.push(item, priority)
        elif priority < self.heap[place][0]:
            self.heap.append((priority, self.heap.pop(place)[1], item))
            heapq.heapify(self.heap)


class PriorityQueueWithFunction(PriorityQueue):
    """A priority queue that works out each priority, and so is used like a stack or a queue."""

    def __init__(self, priorityFunction: Callable[[Any], Any]) -> None:
        super().__init__()
        self.priorityFunction = priorityFunction

    def push(self, item: Any) -> None:  # type: ignore[override]
        super().push(item, self.priorityFunction(item))


class Counter(dict["Any", "Any"]):
    """A dict in which a key that is read for the first time gets the value 0."""

    def __missing__(self, key: Any) -> int:
        self[key] = 0
        return 0

    def incrementAll(self, keys: Iterable[Any], count: float) -> None:
        for key in keys:
            self[key] += count

    def argMax(self) -> Any:
        return max(self, key=self.__getitem__, default=None)

    def sortedKeys(self) -> list[Any]:
        return sorted(self, key=self.__getitem__, reverse=True)

    def totalCount(self) -> Any:
        return sum(self.values())

    def copy(self) -> Counter:
        return Counter(self)


def manhattanDistance(xy1: Sequence[float], xy2: Sequence[float]) -> float:
    return sum(abs(a - b) for a, b in zip(xy1[:2], xy2[:2], strict=True))


def raiseNotDefined() -> NoReturn:
    raise NotImplementedError(f"{sys._getframe(1).f_code.co_name} is not written yet")
