"""Runs another driver on the solution, and tells what the case costs and which paths it takes."""

from __future__ import annotations

import sys

from . import csp, function, seeded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DRIVERS: dict[str, Any] = {"csp": csp, "function": function, "seeded": seeded}
MOST_LINES = 30_000
"""Tracing is slow, so it ends here."""


def call(target: Any, case: object, settings: tuple[str, object]) -> object:
    """The number of lines run, a number for each jump between lines with about how often it ran, and the result."""
    driver, inner_settings = settings
    jumps: dict[tuple[int, int], int] = {}
    lines = previous = 0

    def trace(frame: Any, event: str, argument: object) -> Any:
        nonlocal lines, previous
        if event == "line":
            jump = (previous, previous := frame.f_lineno)
            jumps[jump] = jumps.get(jump, 0) + 1
            if (lines := lines + 1) == MOST_LINES:
                sys.settrace(None)
        return trace

    sys.settrace(trace)
    try:
        result = DRIVERS[driver].call(target, case, inner_settings)
    finally:
        sys.settrace(None)
    return lines, [hash((*jump, times.bit_length())) % 2**31 for jump, times in jumps.items()], result
