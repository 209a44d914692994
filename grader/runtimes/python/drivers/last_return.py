"""Runs another driver, and tells on which line the student's code last returned to its caller."""

from __future__ import annotations

import sys

from ..program import FOLDER
from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(target: Any, case: object, settings: tuple[str, object, list[str]]) -> object:
    """The file and the line, or None."""
    driver, inner_settings, own = settings
    files = {f"{FOLDER}/{path}": path for path in own}
    places: dict[bool, tuple[str, int]] = {}
    is_inside = False

    def on_call(frame: Any, event: str, argument: object) -> Any:
        nonlocal is_inside
        if is_inside or frame.f_code.co_filename not in files:
            return None
        is_inside, frame.f_trace_lines = True, False
        return on_return

    def on_return(frame: Any, event: str, argument: object) -> None:
        nonlocal is_inside
        if event == "return":
            is_inside = False
            # A `__hash__` or `__len__` that runs afterwards has not made the result.
            is_special = frame.f_code.co_name.startswith("__")
            places[is_special] = files[frame.f_code.co_filename], frame.f_lineno

    inner = load(driver)
    sys.settrace(on_call)
    try:
        inner.call(target, case, inner_settings)
    except Exception:
        pass
    finally:
        sys.settrace(None)
    return places.get(False) or places.get(True)
