"""The names of a function's positional parameters."""

from __future__ import annotations

from inspect import signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(function: Any, case: None, settings: None) -> list[str]:
    return [name for name, each in signature(function).parameters.items() if each.kind < each.VAR_POSITIONAL]
