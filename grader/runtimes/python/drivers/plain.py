"""A function of plain values. The case is its arguments."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(function: Any, case: tuple[object, ...], settings: None) -> object:
    return function(*case)
