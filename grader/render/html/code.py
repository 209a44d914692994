"""Source code, coloured."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

import pygments
from markupsafe import Markup, escape
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from grader.model.files import Files, is_attachment
from grader.model.text import text_of

LANGUAGES = {".pl": "prolog", ".plt": "prolog", ".py": "python"}

MOST_COLOURED = 50_000
"""Characters. Longer text is shown plain."""
LONGEST_COLOURED_LINE = 1_000
"""Some of the lexers' patterns take time that grows with the square of a line's length."""
MOST_LINES = 5_000
"""For all the files of one report together."""

_formatter = HtmlFormatter(nowrap=True)


@dataclass(frozen=True)
class Listing:
    name: str
    language: str | None
    lines: list[Markup]
    left_out: int


def highlighted(text: str, language: str | None) -> Markup:
    """No tag in the result spans two lines."""
    too_long = len(text) > MOST_COLOURED or max(map(len, text.split("\n"))) > LONGEST_COLOURED_LINE
    if not language or language not in LANGUAGES.values() or too_long:
        return escape(text)
    lexer = get_lexer_by_name(language, stripnl=False)
    coloured = pygments.highlight(text, lexer, _formatter)
    return Markup(coloured if text.endswith("\n") else coloured.removesuffix("\n"))


def spans(lines: Iterable[int]) -> list[tuple[int, int]]:
    """The first and the last of each run of lines that follow one another."""
    known = set(lines)
    firsts, lasts = (sorted(line for line in known if line + step not in known) for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def listings(files: Files) -> list[Listing]:
    """Every file that is text, line by line."""
    found = []
    room = MOST_LINES
    for name, data in files.items():
        if is_attachment(name):
            continue
        language = LANGUAGES.get(PurePosixPath(name).suffix.lower())
        lines = text_of(data).removesuffix("\n").split("\n")
        shown = lines[:room]
        room -= len(shown)
        coloured = highlighted("\n".join(shown), language).split("\n") if shown else []
        found.append(Listing(name, language, coloured, len(lines) - len(shown)))
    return found
