"""Writes down the last calls that a test makes of the student's code."""

from __future__ import annotations

import sys
from collections import deque
from inspect import CO_GENERATOR, getargvalues

from ..program import FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

MOST_CALLS = 4
LONGEST_VALUE = 1000


class CallLog:
    def __init__(self, own_files: list[str]) -> None:
        self._own = {f"{FOLDER}/{path}" for path in own_files}
        self._generator: FrameType | None = None
        self.calls: deque[str] = deque(maxlen=MOST_CALLS)

    def __enter__(self) -> CallLog:
        sys.settrace(self._trace)
        return self

    def __exit__(self, *error: object) -> None:
        sys.settrace(None)

    def _trace(self, frame: FrameType, event: str, argument: object) -> None:
        """The arguments are written at once, since the call may change them."""
        code = frame.f_code
        is_implicit = code.co_name.startswith(("__", "<")) and code.co_name != "__init__"
        if code.co_filename not in self._own or is_implicit or frame is self._generator or self._is_nested(frame):
            return
        if code.co_flags & CO_GENERATOR:  # it is entered again for each item
            self._generator = frame
        names, more, keywords, values = getargvalues(frame)
        named = {name: values.get(name) for name in names[code.co_argcount :]} | values.get(keywords or "", {})
        given = [values.get(name) for name in names[: code.co_argcount] if name != "self"]
        arguments = [*map(text_of, [*given, *values.get(more or "", ())])]
        arguments += [f"{name}={text_of(value)}" for name, value in named.items()]
        self.calls.append(f"{code.co_qualname.removesuffix('.__init__')}({', '.join(arguments)})")

    def _is_nested(self, frame: FrameType) -> bool:
        caller = frame.f_back
        while caller and caller.f_code.co_filename not in self._own:
            caller = caller.f_back
        return caller is not None


def text_of(value: object) -> str:
    try:
        return repr(value)[:LONGEST_VALUE]
    except Exception:
        return f"<{type(value).__name__} object>"
