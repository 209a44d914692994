"""The difference between two attempts."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from markupsafe import Markup

from grader.model.files import Files, is_attachment
from grader.render.html.code import listings

CONTEXT = 3


class Row(NamedTuple):
    kind: Literal["same", "removed", "added", "gap"]
    number: int | None
    """In the later file, or for a removed line in the earlier one."""
    code: Markup


def changes(before: Files, after: Files) -> dict[str, list[Row]]:
    """By the name of each file that differs. One that differs in no line, such as a picture, has no rows."""
    names = [name for name in {**after, **before} if before.get(name) != after.get(name)]
    old, new = ({each.name: each.lines for each in listings(_only(files, names))} for files in (before, after))
    return {name: [] if is_attachment(name) else list(_rows(old.get(name, []), new.get(name, []))) for name in names}


def _only(files: Files, names: list[str]) -> Files:
    return {name: files[name] for name in names if name in files}


def _rows(old: list[Markup], new: list[Markup]) -> Iterator[Row]:
    for index, group in enumerate(SequenceMatcher(None, old, new).get_grouped_opcodes(CONTEXT)):
        if index:
            yield Row("gap", None, Markup("⋯"))
        for tag, old_start, old_end, new_start, new_end in group:
            if tag != "equal":
                yield from (Row("removed", line + 1, old[line]) for line in range(old_start, old_end))
            yield from (Row("same" if tag == "equal" else "added", n + 1, new[n]) for n in range(new_start, new_end))
