"""Evaluates an author's expression among the solution's names. It never runs beside a student's code."""

from __future__ import annotations

import marshal
from _ast import Expression, PyCF_ONLY_AST, Tuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

COMPILED: dict[str, list[Any]] = {}


def call(modules: Any, case: bytes, settings: tuple[str, tuple[str, ...]]) -> bool | str:
    """True, False, or the reason why it is false. A call may leave out its last parameters."""
    expression, names = settings
    scope = {name: value for module in modules for name, value in module.__dict__.items()}
    scope.update(zip(names, marshal.loads(case), strict=False))
    condition, *reasons = _compiled(expression)
    try:
        holds, reason = eval(condition, scope), ""
    except AssertionError as error:
        holds, reason = False, str(error)
    if type(holds) is tuple and [type(each) for each in holds] == [bool, str]:
        holds, reason = holds
    if holds:
        return True
    return reason or (str(eval(reasons[0], scope)) if reasons else "") or False


def _compiled(expression: str) -> list[Any]:
    """The condition, and the reason if one follows a comma as in an `assert`."""
    if expression not in COMPILED:
        tree: Any = compile(expression, "<condition>", "eval", PyCF_ONLY_AST)
        parts = tree.body.elts if isinstance(tree.body, Tuple) else [tree.body]
        COMPILED[expression] = [compile(Expression(part), "<condition>", "eval") for part in parts]
    return COMPILED[expression]
