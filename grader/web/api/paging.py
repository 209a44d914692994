"""Lists, a page at a time. A page starts after a key, so rows that arrive meanwhile make none repeat or go missing."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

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


def page(items: Sequence[dict[str, Any]], key: str, limit: int) -> dict[str, Any]:
    """`items` has more than `limit` entries if another page follows."""
    following = here(after=items[limit - 1][key]) if len(items) > limit else None
    return {"items": items[:limit], "next": following and request.script_root + request.path + following}
