"""Values as a student would write them, the same on every run."""

import math
from collections.abc import Iterable

from grader.model.wording import shortened

LONGEST = 300


def source(value: object) -> str:
    """Python source that evaluates to a plain value."""
    match value:
        case list():
            return f"[{_items(value)}]"
        case tuple():
            return f"({_items(value)},)" if len(value) == 1 else f"({_items(value)})"
        case set() | frozenset():
            items = f"{{{', '.join(sorted(map(source, value)))}}}" if value else ""
            return items if items and isinstance(value, set) else f"{type(value).__name__}({items})"
        case dict():
            return "{" + ", ".join(f"{source(key)}: {source(item)}" for key, item in value.items()) + "}"
        case int() if value.bit_length() > 4000:
            return f"<a number of {value.bit_length():,} bits>"
        case float() if not math.isfinite(value):
            return f"float('{value}')"
    return repr(value)


def shown(value: object, longest: int = LONGEST) -> str:
    """`source`, shortened, and without backticks, which mark code in messages."""
    return shortened(source(value).replace("`", "'"), longest)


def call(name: str, *arguments: object) -> str:
    return f"{name}({_items(arguments)})"


def number(value: float) -> str:
    return f"{value:.10g}"


def is_number(value: object) -> bool:
    """An int or a float that can be compared with any other."""
    return (isinstance(value, int) and value.bit_length() < 1000) or (isinstance(value, float) and value == value)


def _items(values: Iterable[object]) -> str:
    return ", ".join(map(source, values))
