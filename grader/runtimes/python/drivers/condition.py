"""Evaluates an author's expression among the solution's names. It never runs beside a student's code."""

from __future__ import annotations

import marshal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(modules: Any, case: bytes, settings: tuple[str, tuple[str, ...]]) -> bool:
    expression, names = settings
    scope = {name: value for module in modules for name, value in module.__dict__.items()}
    return bool(eval(expression, scope | dict(zip(names, marshal.loads(case), strict=True))))
