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
MOST_CALLS = 40
GENERATOR = 0x20
"""The flag of a generator's code, which is entered again for each item."""


class Coverage:
    """With `by_call`, a case that calls one function many times also reports those calls apart."""

    def __init__(self, paths: list[str], by_call: bool) -> None:
        self._files = {path: number for number, path in enumerate(paths)}
        self._by_call = by_call
        self._clear()

    def start(self) -> None:
        self._clear()
        sys.settrace(self._on_call)

    def stop(self) -> bytes:
        """JSON: the fields of the engine's `Trace`."""
        sys.settrace(None)
        is_whole = self._events <= MOST_EVENTS and len(self._called) == 1
        calls = [*self._earlier, self._jumps] if is_whole and self._earlier else []
        every = _json(self._jumps | self._earlier_jumps)
        return b"%d,%s,[%s]" % (self._events, every, b",".join(map(_json, calls)))

    def _clear(self) -> None:
        self._jumps: set[tuple[int, int, int]] = set()
        self._earlier_jumps: set[tuple[int, int, int]] = set()
        self._earlier: list[set[tuple[int, int, int]]] = []
        self._called: set[object] = set()
        self._events = self._depth = 0

    def _on_call(self, frame: Any, event: str, argument: object) -> Any:
        if (file := self._files.get(frame.f_code.co_filename)) is None:
            self._count(EVENTS_A_LIBRARY_CALL)
            return None
        if self._by_call and not self._depth:
            self._begin_call(frame.f_code)
        self._depth += 1
        previous = 0

        def on_line(frame: Any, event: str, argument: object) -> Any:
            nonlocal previous
            if event != "exception":
                self._jumps.add((file, previous, previous := (frame.f_lineno or 0) if event == "line" else 0))
                self._depth -= event == "return"
                self._count(1)
            return on_line

        return on_line

    def _begin_call(self, code: Any) -> None:
        if code.co_name.startswith(("__", "<")) or code.co_flags & GENERATOR:
            return
        if self._called:
            self._earlier = [*self._earlier[1 - MOST_CALLS :], self._jumps]
            self._earlier_jumps |= self._jumps
            self._jumps = set()
        self._called.add(code)

    def _count(self, events: int) -> None:
        self._events += events
        if self._events > MOST_EVENTS:
            sys.settrace(None)


def _json(jumps: set[tuple[int, int, int]]) -> bytes:
    return b"[%s]" % b",".join(b"[%d,%d,%d]" % jump for jump in jumps)
