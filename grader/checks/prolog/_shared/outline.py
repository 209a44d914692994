"""The clauses of a program's files, with their lines. Always taken from the sandbox without hidden facts."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ValidationError

from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Program
from grader.engines.prolog import atom, items

SECONDS = 2
LAYOUT = re.compile(r"(?:\s+|%.*|/\*[\s\S]*?\*/)*")

Shape = Literal["fact", "renaming", "rule"]
"""A fact may have tokens or a cut as its body. A renaming passes its arguments to one goal, as they are."""


class _Extent(BaseModel):
    file: str
    start: int
    end: int
    name: str = ""
    indicator: str = ""
    shape: Shape = "rule"


class Reach(BaseModel):
    """A predicate's name, and every name that it leads to."""

    name: str = ""
    names: frozenset[str] = frozenset()


@dataclass(frozen=True)
class SourceClause:
    file: str
    first: int
    last: int
    start: int
    """Where it begins, in characters."""
    text: str
    indent: int
    """The blanks before it, if nothing else stands there."""
    name: str
    indicator: str
    """Empty, as the name is, if Prolog cannot read the clause."""
    shape: Shape

    def has(self, file: str | None, line: int) -> bool:
        return file == self.file and self.first <= line <= self.last


class Outline:
    """Get it with `bench.tool(Outline)`."""

    def __init__(self, bench: Bench) -> None:
        self._program = bench.tool(Program)
        self._database = self._program.first_visible

    def close(self) -> None:
        pass

    @cached_property
    def clauses(self) -> list[SourceClause]:
        return list(self._read())

    def reach(self, indicator: str) -> Reach:
        reply = self._program.call(f"grader_outline:names_reached({indicator})", self._database, cpu_seconds=SECONDS)
        return Reach.model_validate(next(reply.dicts(), {}))

    def _read(self) -> Iterator[SourceClause]:
        texts = self._program.texts
        goal = f"catch(grader_outline:outline({items(map(atom, texts))}),_,true)"
        counted: dict[str, tuple[int, int]] = {}
        for record in self._program.call(goal, self._database, cpu_seconds=SECONDS).dicts():
            with suppress(ValidationError, KeyError):
                extent = _Extent.model_validate(record)
                text = texts[extent.file]
                layout = LAYOUT.match(text, extent.start)
                start = layout.end() if layout else extent.start
                offset, line = counted.get(extent.file, (0, 1))
                first = line + text.count("\n", offset, start)
                counted[extent.file] = (start, first)
                own = text[start : extent.end].rstrip()
                before = text[text.rfind("\n", 0, start) + 1 : start]
                indent, last = 0 if before.strip() else len(before), first + own.count("\n")
                yield SourceClause(
                    extent.file, first, last, start, own, indent, extent.name, extent.indicator, extent.shape
                )
