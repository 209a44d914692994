"""Turns a method, named as `Class.method`, into a plain function."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

NO_INSTANCE, ALL = -1, 1000
"""Special values of `split`, which is the number of leading arguments that go to the constructor."""
VARARGS = 0x04  # inspect.CO_VARARGS


def as_function(owner: Any, name: str, split: int | None) -> Callable[..., object]:
    """Each call makes a new instance. Without a `split`, the class's own signatures decide."""
    if split is None:
        split = _split_of(owner, name)

    def function(*arguments: object) -> object:
        if split == NO_INSTANCE:
            return getattr(owner, name)(*arguments)
        return getattr(owner(*arguments[:split]), name)(*arguments[split:])

    function.__dict__.update(split=split, owner=owner, method=getattr(owner, name))
    return function


def _split_of(owner: Any, name: str) -> int:
    if not isinstance(owner, type):
        return NO_INSTANCE
    method = next((vars(base)[name] for base in owner.__mro__ if name in vars(base)), None)
    if isinstance(method, staticmethod | classmethod):
        return NO_INSTANCE
    while hasattr(method, "__wrapped__"):
        method = method.__wrapped__  # type: ignore[union-attr]
    code = getattr(method, "__code__", None)
    if code and code.co_argcount == 1 and not code.co_flags & VARARGS:
        return ALL
    return max(_required(getattr(owner, special)) for special in ("__init__", "__new__"))


def _required(constructor: Any) -> int:
    if not hasattr(constructor, "__code__"):
        return 0
    return max(0, int(constructor.__code__.co_argcount) - 1 - len(constructor.__defaults__ or ()))
