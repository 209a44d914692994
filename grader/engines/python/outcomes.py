"""Reads the runtime's JSON. Submitted code can write any of it, so nothing here trusts its shape."""

import json
import re
from dataclasses import dataclass
from typing import Any

ENDLESS = frozenset({"steps", "cpu", "memory", "recursion", "blocked", "asking", "asleep", "disk", "output"})
"""Causes that count as not ending."""
FATAL = frozenset({"steps", "memory", "blocked", "asking", "undefined"})
"""Causes that a worker reports as its last act."""

ADDRESS = re.compile(r" at 0x[0-9a-f]+")


@dataclass(frozen=True)
class Opaque:
    """A value that is not plain data. It equals no expected value, whatever its `__eq__` would have said."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"


@dataclass(frozen=True)
class Trouble:
    """Why a call gave no result. `frames` are files and lines of the program, innermost last."""

    cause: str
    text: str = ""
    frames: tuple[tuple[str, int], ...] = ()

    @property
    def is_endless(self) -> bool:
        return self.cause in ENDLESS


@dataclass(frozen=True)
class Paused:
    """The worker met as many troubles as it was told to bear."""


class Garbled(Exception):
    """The sandbox said something that the runtime never says."""


def read(line: bytes | str) -> Any:
    try:
        return json.loads(line, object_hook=_untag)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise Garbled from error


def write(value: object) -> str:
    """What `read` turns back into this value; for plans, since JSON has no tuples or sets."""
    return json.dumps(_tag(value), separators=(",", ":"))


def _tag(value: object) -> object:
    match value:
        case list():
            return [_tag(item) for item in value]
        case tuple():
            return {"tuple": [_tag(item) for item in value]}
        case set() | frozenset():
            return {type(value).__name__: sorted((_tag(item) for item in value), key=repr)}
        case dict():
            return {"dict": [[_tag(key), _tag(item)] for key, item in value.items()]}
        case int() if value.bit_length() >= 64:
            return {"int": hex(value)}
    return value


def _untag(tagged: dict[str, Any]) -> object:
    [(tag, content)] = tagged.items()
    match tag:
        case "tuple":
            return tuple(content)
        case "dict":
            return dict(content)
        case "set":
            return set(content)
        case "frozenset":
            return frozenset(content)
        case "int":
            return int(content, 16)
        case "object":
            return Opaque(printable(content))
        case "trouble":
            cause, text, frames = content
            places = tuple((printable(file), line) for file, line in frames[:20] if type(line) is int)
            return Trouble(printable(cause), printable(text), places)
        case "paused":
            return Paused()
    raise KeyError(tag)


def printable(text: str) -> str:
    """Without control characters, and without addresses, which differ from run to run."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in ADDRESS.sub("", text[:1000]))
