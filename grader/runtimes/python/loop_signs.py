"""Looks for signs that a running program is in an endless loop, and not only slow.

Only some loops can be endless: a `while`, and a `for` over an endless iterator or over a list that its body extends.
A program that stays in one run of such a loop shows a sign. A loop that cannot be left is a proof.
"""

from __future__ import annotations

import _ast as ast
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

    from .instrumentation import Source

ENTER = "__loop__"
"""The built-in that such a loop calls with its key as it begins. It returns `None`."""

MOST_FRAMES = 5000
RECENT_SAMPLES = 4
"""A generator's loop is on the stack only part of the time."""

WAYS_OUT = {ast.Break, ast.Return, ast.Raise, ast.Assert, ast.Yield, ast.YieldFrom, ast.Await, ast.Import}
PLAIN_FUNCTIONS = {"print", "len", "str", "abs", "min", "max", "range", "__step__", ENTER}
PLAIN_METHODS = {"append", "add", "extend", "sleep"}


class Loop:
    def __init__(self, path: str, node: Any, first: int, last: int) -> None:
        self.key = f"{path}:{first}"
        self.first, self.last = first, last
        self._node = node
        self._has_no_way_out: bool | None = None
        self.is_guarded = False
        """Whether it is in a `try` or a `with`, where an exception is a way out."""

    def has_no_way_out(self) -> bool:
        """Whether it is a `while` that nothing leaves, and whose condition nothing in it changes."""
        if self._has_no_way_out is None:
            self._has_no_way_out = self._is_closed()
        return self._has_no_way_out

    def _is_closed(self) -> bool:
        if type(self._node) is not ast.While or self.is_guarded:
            return False
        changed: set[str] = set()
        deciding = _names(self._node.test)
        for node in _walk([self._node.test, self._node.body]):
            if type(node) in WAYS_OUT or (type(node) is ast.Call and not _is_plain(node.func)):
                return False
            if type(node) is ast.Call and type(node.func) is ast.Attribute:
                changed |= _names(node.func)
            elif type(getattr(node, "ctx", None)) in (ast.Store, ast.Del):
                changed |= _names(node)
            elif type(node) is ast.Subscript:  # an index that runs off the end raises
                deciding |= _names(node.slice)
        return not changed & deciding


class LoopWatcher:
    """Samples the stack, and remembers since when each loop on it has been running."""

    def __init__(self, sources: dict[str, Source]) -> None:
        self._sources = sources
        self.running: set[str] = set()
        """Keys of the loops that have not begun anew since they were seen."""
        self._since: dict[str, tuple[int, float]] = {}
        self._last_seen: dict[str, int] = {}
        self._samples = 0

    def sample(self, steps: int, seconds: float) -> list[tuple[Loop | None, int, float]]:
        """The loops on the stack, each with the steps and seconds that it has taken. `None` is a runaway recursion."""
        self._samples += 1
        ages = []
        for loop in self._on_stack():
            key = loop.key if loop else "recursion"
            if key not in self.running:
                self.running.add(key)
                self._since[key] = (steps, seconds)
            self._last_seen[key] = self._samples
            ages.append((loop, steps - self._since[key][0], seconds - self._since[key][1]))
        return ages

    def is_stuck(self, steps: int, seconds: float) -> bool:
        """Whether the later half of the work has gone into one loop."""
        return any(
            self._since[key][0] <= steps / 2 or self._since[key][1] <= seconds / 2
            for key in self.running
            if self._last_seen[key] > self._samples - RECENT_SAMPLES
        )

    def _on_stack(self) -> Iterator[Loop | None]:
        frame: FrameType | None = sys._getframe()
        for _ in range(MOST_FRAMES):
            if frame is None:
                return
            if (source := self._sources.get(frame.f_code.co_filename)) and source.loops:
                yield from source.loops_around(frame.f_lineno or 0)
            frame = frame.f_back
        yield None


def _is_plain(function: Any) -> bool:
    if type(function) is ast.Attribute:
        return function.attr in PLAIN_METHODS
    return type(function) is ast.Name and function.id in PLAIN_FUNCTIONS


def _names(tree: Any) -> set[str]:
    """Attributes count too, since two variables may hold the same object."""
    nodes = list(_walk(tree))
    attributes = {node.attr for node in nodes if type(node) is ast.Attribute}
    return attributes | {node.id for node in nodes if type(node) is ast.Name}


def _walk(tree: Any) -> Iterator[Any]:
    pending = [tree]
    while pending:
        node = pending.pop()
        if type(node) is list:
            pending += node
        elif isinstance(node, ast.AST):
            pending += node.__dict__.values()
            yield node
