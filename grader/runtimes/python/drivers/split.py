"""Tells how many of a method's arguments go to its class's constructor."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(method: Any, case: None, settings: None) -> object:
    return method.split
