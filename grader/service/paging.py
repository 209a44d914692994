"""Long lists, a page at a time."""

from typing import NamedTuple, Self

PAGE_SIZE = 100


class Page(NamedTuple):
    number: int
    last: int
    items: int
    """On all pages."""

    @classmethod
    def of(cls, items: int, wanted: int) -> Self:
        last = max(1, -(-items // PAGE_SIZE))
        return cls(min(wanted, last), last, items)

    @property
    def start(self) -> int:
        return (self.number - 1) * PAGE_SIZE

    @property
    def stop(self) -> int:
        return self.number * PAGE_SIZE
