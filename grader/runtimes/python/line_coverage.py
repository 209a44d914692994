"""Traces which lines of the student's files a case runs, and in which order."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_EVENTS = 150_000
"""Tracing is slow, so it ends here."""
EVENTS_A_LIBRARY_CALL = 8
"""The lines of a library are not traced. A call stands for about so many."""


class Coverage:
    def __init__(self, paths: list[str]) -> None:
        self._files = {path: number for number, path in enumerate(paths)}
        self._jumps: set[tuple[int, int, int]] = set()
        self._events = 0

    def start(self) -> None:
        self._jumps, self._events = set(), 0
        sys.settrace(self._on_call)

    def stop(self) -> bytes:
        """JSON: the lines run, with libraries' calls; and each jump's file and two lines. Line 0 is the caller."""
        sys.settrace(None)
        return b"%d,[%s]" % (self._events, b",".join(b"[%d,%d,%d]" % jump for jump in self._jumps))

    def _on_call(self, frame: Any, event: str, argument: object) -> Any:
        if (file := self._files.get(frame.f_code.co_filename)) is None:
            self._count(EVENTS_A_LIBRARY_CALL)
            return None
        previous = 0

        def on_line(frame: Any, event: str, argument: object) -> Any:
            nonlocal previous
            if event != "exception":
                self._jumps.add((file, previous, previous := (frame.f_lineno or 0) if event == "line" else 0))
                self._count(1)
            return on_line

        return on_line

    def _count(self, events: int) -> None:
        self._events += events
        if self._events > MOST_EVENTS:
            sys.settrace(None)
