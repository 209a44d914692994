"""The collections among plain values, and their items in a fixed order."""

from typing import Any

from grader.checks.python._shared.notation import source

COLLECTIONS = (list, tuple, set, frozenset)


def parts_of(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=source)
    return list(value.items() if isinstance(value, dict) else value)
