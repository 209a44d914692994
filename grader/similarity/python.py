"""The functions and top-level statements of a Python file, as tokens."""

import builtins
import keyword
import tokenize
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from grader.similarity.units import Token, Unit

SUFFIXES = (".py",)
_BUILT_IN = frozenset(name for holder in (builtins, list, set, dict, str, deque) for name in dir(holder))
_TEXT = '""'


def units(source: str) -> list[Unit]:
    lines = source.split("\n")
    found: list[Unit] = []
    for statement in _statements(lines):
        if all(token.text in (_TEXT, "pass") for token in statement):
            continue
        first = statement[0]
        if not found or first.text in ("def", "class") or not lines[first.line - 1][:1].isspace():
            found.append([])
        found[-1] += statement
    return found


def _statements(lines: list[str]) -> Iterator[list[Token]]:
    # Without its indentation, a file that mixes tabs and spaces can be read to the end.
    flat = (line.lstrip() + "\n" for line in lines)
    statement: list[Token] = []
    with suppress(tokenize.TokenError, SyntaxError):
        for kind, text, (line, _), _, _ in tokenize.generate_tokens(lambda: next(flat, "")):
            if kind == tokenize.NEWLINE or text == ";":
                yield statement
                statement = []
            elif kind == tokenize.NAME:
                statement.append(Token(text, line, chosen=not keyword.iskeyword(text)))
            elif kind == tokenize.STRING:
                statement.append(Token(_TEXT, line))
            elif text == "(" and statement and statement[-1].text in _BUILT_IN:
                # A call of a built-in cannot be renamed, so its name is evidence.
                statement[-1] = statement[-1]._replace(chosen=False)
            elif kind in (tokenize.NUMBER, tokenize.OP) and text not in ("(", ")", ","):
                # Formatters add and drop brackets and commas.
                statement.append(Token(text, line))
    yield statement
