"""Runs some code among the solution's names, and records the calls of its functions. For drafting an assignment."""

from __future__ import annotations

import marshal
from contextlib import suppress
from functools import wraps
from inspect import signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_WRITTEN = 300
LARGEST_VALUE = 5000
"""In marshalled bytes."""


class Enough(BaseException):
    """Not an `Exception`, which the solution might catch."""


class Recorder:
    def __init__(self, most_calls: int) -> None:
        self._calls_left = most_calls
        self._depth = 0
        self.records: dict[str, dict[bytes, tuple[Any, ...]]] = {}

    def watched(self, name: str, function: Any) -> Any:
        records = self.records.setdefault(name, {})

        @wraps(function)
        def watched(*arguments: object, **keywords: object) -> object:
            self._calls_left -= 1
            if self._calls_left < 0:
                raise Enough
            given = _positional(function, arguments, keywords) if keywords else arguments
            before, is_nested = None if given is None else _snapshot(given), self._depth > 0
            self._depth += 1
            result = ending = None
            try:
                result, ending = function(*arguments, **keywords), ""
                return result
            except Exception as error:
                ending = type(error).__name__
                raise
            finally:
                self._depth -= 1
                if before and ending is not None and (before not in records or not is_nested):
                    records[before] = is_nested, ending, _snapshot(result), _snapshot(given) != before

        return watched


def call(modules: Any, case: tuple[list[str], int, int], names: list[str]) -> object:
    """For each call that ended: its function, arguments, whether it was nested, its exception, result and changes."""
    statements, most_calls, most_kept = case
    scope, recorder = modules[0].__dict__, Recorder(most_calls)
    scope.update({name: recorder.watched(name, scope[name]) for name in names if name in scope})
    for statement in statements:
        with suppress(BaseException):
            exec(statement, scope)
    return [
        (name, marshal.loads(arguments), is_nested, raised, result and marshal.loads(result), has_changed)
        for name, records in recorder.records.items()
        for arguments, (is_nested, raised, result, has_changed) in _sample(records, most_kept)
    ]


def _sample(records: dict[bytes, tuple[Any, ...]], most: int) -> list[tuple[bytes, tuple[Any, ...]]]:
    nested = [each for each in records.items() if each[1][0]]
    return [each for each in records.items() if not each[1][0]][:MOST_WRITTEN] + nested[:: 1 + len(nested) // most]


def _positional(function: Any, arguments: Any, keywords: Any) -> tuple[object, ...] | None:
    bound = signature(function).bind(*arguments, **keywords)
    return None if bound.kwargs else bound.args


def _snapshot(value: Any) -> bytes | None:
    """None for an object, and for what is too large to write down."""
    try:
        data = marshal.dumps(value, 2)
    except ValueError:
        return None
    return data if len(data) <= LARGEST_VALUE else None
