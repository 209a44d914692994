"""The protocol with the grader: marshalled requests come in, and only JSON goes out."""

from __future__ import annotations

import marshal
import os
from _json import encode_basestring_ascii as quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FROM_GRADER, TO_GRADER = 200, 201
"""The grader's pipes, moved out of the way of `input` and `print`."""

LARGEST = 1 << 22
"""The most characters in one result."""
DEEPEST = 40
NOT_FINITE = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}


def receive() -> Any:
    return marshal.loads(_read(int.from_bytes(_read(4), "big")))


def send(line: bytes) -> None:
    rest = memoryview(line + b"\n")
    while rest:
        rest = rest[os.write(TO_GRADER, rest) :]


def ask(*question: object) -> Any:
    """Put a question to the grader, which holds the problem and counts what is asked."""
    send(b"?" + encode(question).encode())
    return receive()


def _read(size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        if not (more := os.read(FROM_GRADER, size - len(data))):
            raise EOFError
        data += more
    return bytes(data)


class TooLarge(Exception):
    pass


def encode(value: object) -> str:
    """JSON for a value's content. Objects are tags, such as `{"tuple": [1, 2]}`; a value's `__eq__` stays behind."""
    try:
        return _encode(value, 0)
    except TooLarge:
        return f'{{"object":{quoted("very large " + type(value).__name__)}}}'


def _encode(value: Any, depth: int) -> str:
    kind = type(value)
    if issubclass(kind, str):
        return _capped(quoted(value))
    if kind is bool:
        return "true" if value else "false"
    if issubclass(kind, int):
        return int.__repr__(value) if int.bit_length(value) < 64 else _capped(f'{{"int":"{hex(value)}"}}')
    if issubclass(kind, float):
        digits = float.__repr__(value)
        return NOT_FINITE.get(digits, digits)
    if value is None:
        return "null"
    if issubclass(kind, list):
        return _items(value, depth)
    if issubclass(kind, tuple):
        return f'{{"tuple":{_items(value, depth)}}}'
    if issubclass(kind, set):
        return f'{{"set":{_items(value, depth)}}}'
    if issubclass(kind, frozenset):
        return f'{{"frozenset":{_items(value, depth)}}}'
    if issubclass(kind, dict):
        return f'{{"dict":{_items(map(list, value.items()), depth)}}}'
    return _encode_other(value, depth)


def _encode_other(value: Any, depth: int) -> str:
    """Stand-ins for the built-in types count as those: NumPy's values, fractions, deques, mapping proxies."""
    from collections import deque
    from collections.abc import Mapping, Set
    from numbers import Complex, Number, Real

    if depth < DEEPEST:
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            return _encode(value.tolist(), depth + 1)
        if isinstance(value, Real) or (isinstance(value, Number) and not isinstance(value, Complex)):
            return _encode(float(value), depth + 1)  # type: ignore[arg-type]
        if isinstance(value, Mapping):
            return _encode(dict(value), depth + 1)
        if isinstance(value, Set):
            return f'{{"set":{_items(value, depth)}}}'
        if isinstance(value, (deque, range)):
            return _items(value, depth)
    return f'{{"object":{quoted(type(value).__name__[:80])}}}'


def _items(values: Any, depth: int) -> str:
    if depth >= DEEPEST:
        raise TooLarge
    parts, size = [], 0
    for value in values:
        part = quoted(value) if type(value) is str else _encode(value, depth + 1)
        if (size := size + len(part) + 1) > LARGEST:
            raise TooLarge
        parts.append(part)
    return f"[{','.join(parts)}]"


def _capped(text: str) -> str:
    if len(text) > LARGEST:
        raise TooLarge
    return text
