"""Lists, a page at a time. A page starts after a key, so rows that arrive meanwhile make none repeat or go missing."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from flask import request
from pydantic import BaseModel, ConfigDict, Field

from grader.web.templating import here

Row = TypeVar("Row")


class Paging(BaseModel):
    # A misspelt filter must not pass for no filter.
    model_config = ConfigDict(extra="forbid")

    limit: int = Field(100, ge=1, le=1000)


class ByName(Paging):
    after: str = Field("", description="Only those whose login or id sorts after this.")

    def of(self, rows: Iterable[Row], key: Callable[[Row], str]) -> list[Row]:
        """This page's rows, and one more if there is one."""
        return sorted((row for row in rows if key(row) > self.after), key=key)[: self.limit + 1]


class Page(BaseModel):
    next: str | None = Field(description="The path of the next page, or null on the last.")


PageModel = TypeVar("PageModel", bound=Page)


def page(model: type[PageModel], items: Sequence[BaseModel], key: str, limit: int) -> PageModel:
    """`items` has more than `limit` entries if another page follows. `key` is the field that they are sorted by."""
    following = None
    if len(items) > limit:
        following = request.script_root + request.path + here(after=getattr(items[limit - 1], key))
    return model.model_validate({"items": items[:limit], "next": following})
