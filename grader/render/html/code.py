"""Source code, coloured."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import pygments
from markupsafe import Markup, escape
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Text

from grader.model.cells import Place, places
from grader.model.files import Files, is_attachment
from grader.model.text import source_text

LANGUAGES = {".pl": "prolog", ".plt": "prolog", ".py": "python"}

COLOURING_SECONDS = 0.15
"""CPU time for one `Colouring`. The lexers' cost depends too much on the text for a limit on its length to do."""
MOST_COLOURED = 50_000
"""Characters. Longer text is shown plain."""
LONGEST_COLOURED_LINE = 1_000
"""Some of the lexers' patterns take time that grows with the square of a line's length."""
MOST_LINES, MOST_CHARACTERS = 5_000, 500_000
"""For all the files of one report together."""

_formatter = HtmlFormatter(nowrap=True)


@dataclass(frozen=True)
class Listing:
    name: str
    language: str | None
    plain: list[str]
    lines: list[Markup]
    left_out: int

    @cached_property
    def places(self) -> dict[int, Place]:
        """Of its lines, if it was made from a notebook."""
        return places(self.plain)


class Colouring:
    """Colours the pieces of code on one page until its time is spent, and leaves the rest plain."""

    def __init__(self) -> None:
        self._seconds_left = COLOURING_SECONDS

    def __call__(self, text: str, language: str | None) -> Markup:
        """No tag in the result spans two lines."""
        too_long = len(text) > MOST_COLOURED or max(map(len, text.split("\n"))) > LONGEST_COLOURED_LINE
        if not language or language not in LANGUAGES.values() or too_long or self._seconds_left <= 0:
            return escape(text)
        lexer = get_lexer_by_name(language)
        ends = time.thread_time() + self._seconds_left
        coloured = pygments.format(_tokens(lexer, text.removesuffix("\n") + "\n", ends), _formatter)
        self._seconds_left = ends - time.thread_time()
        return Markup(coloured if text.endswith("\n") else coloured.removesuffix("\n"))


def highlighted(text: str, language: str | None) -> Markup:
    return Colouring()(text, language)


def _tokens(lexer: Lexer, text: str, ends: float) -> Iterator[tuple[Any, str]]:
    done = 0
    for _, kind, token in lexer.get_tokens_unprocessed(text):
        yield kind, token
        done += len(token)
        if time.thread_time() > ends:
            yield Text, text[done:]
            return


def spans(lines: Iterable[int]) -> list[tuple[int, int]]:
    """The first and the last of each run of lines that follow one another."""
    known = set(lines)
    firsts, lasts = (sorted(line for line in known if line + step not in known) for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def listings(files: Files) -> list[Listing]:
    """Every file that is text, line by line, as far as there is room."""
    found, colour = [], Colouring()
    lines_left, characters_left = MOST_LINES, MOST_CHARACTERS
    for name, data in files.items():
        if is_attachment(name):
            continue
        language = LANGUAGES.get(PurePosixPath(name).suffix.lower())
        text = source_text(name, data).removesuffix("\n")
        fitting = text if len(text) <= characters_left else text[:characters_left] + "…"
        shown = fitting.split("\n", lines_left)[:lines_left] if characters_left > 0 else []
        lines_left -= len(shown)
        characters_left -= sum(map(len, shown))
        # With a final line feed, a last line that is empty stays a line.
        coloured = colour("\n".join(shown) + "\n", language).split("\n")[:-1] if shown else []
        found.append(Listing(name, language, shown, coloured, text.count("\n") + 1 - len(shown)))
    return found
