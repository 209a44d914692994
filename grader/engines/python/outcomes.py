"""Reads the runtime's JSON. Submitted code can write any of it, so nothing here trusts its shape."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from grader.engines.python.probe import Jumps, Trace

OUT_OF_BUDGET = frozenset({"steps", "cpu", "loop"})
"""Causes that a larger budget might remove."""
ENDLESS = OUT_OF_BUDGET | {"slow", "no_way_out", "memory", "recursion", "blocked", "asking", "asleep", "disk", "output"}
"""Causes that count as not ending."""
FATAL = OUT_OF_BUDGET | {"no_way_out", "memory", "blocked", "asking", "output", "undefined"}
"""Causes after which the worker exits."""

DEEPEST = 128
"""Levels of JSON. The runtime writes fewer, and code that walks a value by recursion can take this many."""
MOST_EQUAL_HASHES = 256
"""A set takes quadratic time to build from items that hash alike."""
MOST_JUMPS, MOST_CALLS = 2000, 50

STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
AS_BRACKETS = bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b"[]{}"))
ADDRESS = re.compile(r" at 0x[0-9a-f]+")


@dataclass(frozen=True)
class Opaque:
    """A value that is not plain data. It equals no expected value, whatever its `__eq__` would have said."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"


@dataclass(frozen=True)
class Failure:
    """Why a call gave no result. `frames` are files and lines of the program, innermost last."""

    cause: str
    text: str = ""
    frames: tuple[tuple[str, int], ...] = ()

    @property
    def is_endless(self) -> bool:
        return self.cause in ENDLESS

    @property
    def is_stuck(self) -> bool:
        """Whether it ran out of budget in one run of a loop, or in one call of a library."""
        return self.cause == "loop" or (self.cause in OUT_OF_BUDGET and self.text == "stuck")


@dataclass(frozen=True)
class Paused:
    """The worker ended its batch early, after too many exceptions or at the batch's time limit."""


@dataclass(frozen=True)
class Cost:
    """The cost of the case whose outcome comes next."""

    steps: int
    cpu_seconds: float
    trace: Trace | None = None


class MalformedReply(Exception):
    """The sandbox sent something that the runtime never writes."""


def read(line: bytes | str) -> Any:
    try:
        return json.loads(line, object_hook=_untag)
    except (ValueError, TypeError, KeyError, RecursionError, OverflowError) as error:
        raise MalformedReply from error


def read_reply(line: bytes) -> Any:
    """`read`, for a line from a sandbox."""
    if not line.isascii():
        raise MalformedReply
    value = read(line)
    brackets = STRING.sub(b"", line).translate(*AS_BRACKETS)
    for _ in range(DEEPEST):
        if not (brackets := brackets.replace(b"[]", b"")):
            return value
    raise MalformedReply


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
            _refuse_equal_hashes([key for key, _ in content])
            return dict(content)
        case "set":
            _refuse_equal_hashes(content)
            return set(content)
        case "frozenset":
            _refuse_equal_hashes(content)
            return frozenset(content)
        case "int":
            return int(content, 16)
        case "object":
            return Opaque(printable(content))
        case "failure":
            cause, text, frames = content
            places = tuple((printable(file), line) for file, line in frames[:20] if type(line) is int)
            return Failure(printable(cause), printable(text), places)
        case "paused":
            return Paused()
        case "cost":
            steps, cpu_seconds, *traced = content
            trace = _trace(*traced) if traced else None
            return Cost(min(max(0, int(steps)), 10**12), min(max(0, float(cpu_seconds)), 10**6), trace)
    raise KeyError(tag)


def _trace(events: Any, jumps: Any, calls: Any) -> Trace:
    return Trace(min(max(0, int(events)), 10**12), _jumps(jumps), tuple(map(_jumps, calls[-MOST_CALLS:])))


def _jumps(jumps: Any) -> Jumps:
    return frozenset((int(file), int(line), int(following)) for file, line, following in jumps[:MOST_JUMPS])


def _refuse_equal_hashes(items: list[Any]) -> None:
    if len(items) > MOST_EQUAL_HASHES and max(Counter(map(hash, items)).values()) > MOST_EQUAL_HASHES:
        raise ValueError("too many items hash alike")


def printable(text: str) -> str:
    """Without control characters, and without addresses, which differ from run to run."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in ADDRESS.sub("", text[:1000]))
