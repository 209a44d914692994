"""The names of a function's positional parameters."""

from __future__ import annotations

from inspect import signature

from ..methods import NO_INSTANCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(function: Any, case: None, settings: None) -> list[str]:
    if not hasattr(function, "split"):
        return _names(function)
    if function.split == NO_INSTANCE:
        return _names(function.method)
    return [*_names(function.owner)[: function.split], *_names(function.method)[1:]]


def _names(function: Any) -> list[str]:
    return [name for name, each in signature(function).parameters.items() if each.kind < each.VAR_POSITIONAL]
