"""Calls the solution's function while the processor rounds one way, to show which results are rounding noise."""

from __future__ import annotations

import ctypes
import os

from . import function

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FESETROUND = ctypes.CDLL(None).fesetround
FE_TONEAREST = 0
DIRECTIONS = {"x86_64": {"up": 0x800, "down": 0x400}, "aarch64": {"up": 0x400000, "down": 0x800000}}
"""`FE_UPWARD` and `FE_DOWNWARD` of <fenv.h>."""


def call(target: Any, case: bytes, settings: tuple[str, Any]) -> object:
    direction, inner_settings = settings
    set_rounding(direction)
    try:
        return function.call(target, case, inner_settings)
    finally:
        FESETROUND(FE_TONEAREST)


def set_rounding(direction: str) -> None:
    FESETROUND(DIRECTIONS[os.uname().machine][direction])
