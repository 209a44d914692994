"""The difference between two attempts."""

from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from itertools import pairwise, takewhile
from operator import eq
from typing import Literal, NamedTuple

from markupsafe import Markup

from grader.model.files import Files
from grader.render.html.code import Listing, listings

CONTEXT = 3
STEPS_PER_LINE = 30
FEWEST_STEPS = 50_000
"""Shared by the files of one page. They are enough for a program of 150 lines that was written anew."""


class Row(NamedTuple):
    kind: Literal["same", "removed", "added", "gap"]
    number: int | None
    """In the later file, or for a removed line in the earlier one."""
    code: Markup


def changes(before: Files, after: Files) -> dict[str, list[Row]]:
    """By the name of each file that differs. One that differs in no line, such as a picture, has no rows."""
    names = [name for name in {**after, **before} if before.get(name) != after.get(name)]
    old, new = ({each.name: each for each in listings(_only(files, names))} for files in (before, after))
    absent = Listing("", None, [], [], 0)
    return {
        name: list(_rows(old.get(name, absent), new.get(name, absent), FEWEST_STEPS // len(names))) for name in names
    }


def _only(files: Files, names: list[str]) -> Files:
    return {name: files[name] for name in names if name in files}


def _rows(old: Listing, new: Listing, steps: int) -> Iterator[Row]:
    for index, group in enumerate(_BoundedMatcher(old.plain, new.plain, steps).get_grouped_opcodes(CONTEXT)):
        if index:
            yield Row("gap", None, Markup("⋯"))
        for tag, old_start, old_end, new_start, new_end in group:
            if tag != "equal":
                yield from (Row("removed", line + 1, old.lines[line]) for line in range(old_start, old_end))
            kind: Literal["same", "added"] = "same" if tag == "equal" else "added"
            yield from (Row(kind, line + 1, new.lines[line]) for line in range(new_start, new_end))


class _BoundedMatcher(SequenceMatcher[str]):
    """difflib's own search can take cubic time. This is Myers's, which ends after a number of steps for each line.

    What it has not matched by then is shown as removed and added.
    """

    def __init__(self, old: list[str], new: list[str], steps: int) -> None:
        super().__init__(None, old, new)
        self._old, self._new = old, new
        self._steps = max(steps, STEPS_PER_LINE * (len(old) + len(new)))

    def get_matching_blocks(self) -> list[Match]:
        old, new = self._old, self._new
        tail = sum(takewhile(bool, map(eq, reversed(old), reversed(new))))
        old_end, new_end = len(old) - tail, len(new) - tail
        blocks = []
        path: _Path | None = _shortest_path(old[:old_end], new[:new_end], self._steps)
        while path:
            blocks.append(Match(path.old - path.run, path.new - path.run, path.run))
            path = path.before
        found = [*reversed(blocks), Match(old_end, new_end, tail)]
        return [*(block for block in found if block.size), Match(len(old), len(new), 0)]


class _Path(NamedTuple):
    """Edits that lead to these two line numbers, the last of them followed by a `run` of equal lines."""

    old: int
    new: int
    run: int
    before: "_Path | None"


def _shortest_path(old: list[str], new: list[str], steps_left: int) -> _Path:
    def follow(x: int, y: int, before: _Path | None) -> _Path:
        nonlocal steps_left
        start = x
        while x < len(old) and y < len(new) and old[x] == new[y]:
            x, y = x + 1, y + 1
        steps_left -= 1 + x - start
        return _Path(x, y, x - start, before)

    # The paths with the same number of edits that lead furthest, one on each diagonal.
    paths = [follow(0, 0, None)]
    while steps_left > 0 and not any(path.old >= len(old) and path.new >= len(new) for path in paths):
        longer = [follow(paths[0].old, paths[0].new + 1, paths[0])]
        for removing, adding in pairwise(paths):
            if removing.old < adding.old:
                longer.append(follow(adding.old, adding.new + 1, adding))
            else:
                longer.append(follow(removing.old + 1, removing.new, removing))
        paths = [*longer, follow(paths[-1].old + 1, paths[-1].new, paths[-1])]
    return max(paths, key=lambda path: min(path.old, len(old)) + min(path.new, len(new)))
