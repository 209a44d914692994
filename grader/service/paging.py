"""Long lists on the site, a page at a time."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self, TypeVar

PAGE_SIZE = 100

Row = TypeVar("Row")


class Page(NamedTuple):
    number: int
    items: int
    """On all pages."""
    size: int

    @classmethod
    def of(cls, items: int, wanted: int, size: int | None = None) -> Self:
        """A number past the end gives the last page."""
        page = cls(wanted, items, size or PAGE_SIZE)
        return page._replace(number=min(wanted, page.last))

    @property
    def last(self) -> int:
        return max(1, math.ceil(self.items / self.size))

    @property
    def start(self) -> int:
        return (self.number - 1) * self.size

    @property
    def stop(self) -> int:
        return self.number * self.size

    def rows(self, everything: Sequence[Row]) -> Sequence[Row]:
        return everything[self.start : self.stop]
