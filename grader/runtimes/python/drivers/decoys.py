"""Rewrites an instructor's tests as pytest loads them, so that a program cannot pass by fooling them.

Each test begins with a comparison that the grader chooses, and which is false in a decoy. Each operand of a
comparison is probed for an object that equals anything.
"""

from __future__ import annotations

import ast
import builtins
import math
from itertools import islice

import pytest
from _pytest.assertion import rewrite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

OPENING, GOES_ON, OPERAND = "__opening__", "__goes_on__", "__operand__"
SCALARS = frozenset({int, float, str, bytes, bool, type(None), complex, range, type})
MOST_PROBED = 64
"""The most objects that are probed in one operand."""
UNLIKE = (
    (object(), object()),
    (-7_777_777, 7_777_778),
    (-7777.25, 7777.5),
    ("one text", "and another"),
    ([-77], [77, 78]),
    ((-77,), (77, 78)),
    ({-77}, {77, 78}),
    ({-77: 0}, {77: 1, 78: 2}),
)
"""Pairs of different values. An object that equals both of a pair equals anything."""


class Guard:
    def __init__(self) -> None:
        self.opening: tuple[str, int, int] = ("assert", 0, 0)
        self.wildcard = ""
        """The type of an operand that equals anything."""

    def install(self) -> None:
        rewrite_asserts = rewrite.rewrite_asserts

        def rewrite_and_guard(tree: ast.Module, *arguments: Any) -> None:
            _add_openings(tree)
            rewrite_asserts(tree, *arguments)
            _add_probes(tree)  # afterwards, so that pytest's messages do not show them

        rewrite.rewrite_asserts = rewrite_and_guard  # type: ignore[assignment]
        builtins.__dict__.update({OPENING: self._open, GOES_ON: self._goes_on, OPERAND: self._probe})

    def _open(self) -> bool:
        how, a, b = self.opening
        if how == "assert":
            return a == b
        if how == "approx":
            return bool(a == pytest.approx(b))
        if how == "isclose":
            return math.isclose(a, b)
        if how == "raises":
            with pytest.raises(ZeroDivisionError):
                divmod(1, a - b)
            return True
        import unittest

        getattr(unittest.TestCase(), how)(*((a == b,) if how == "assertTrue" else (a, b)))
        return True

    def _goes_on(self) -> bool:
        """A decoy that has got past its opening must pass, and not fail for some other reason."""
        return self.opening[1] == self.opening[2]

    def _probe(self, operand: object) -> object:
        if type(operand) in SCALARS:
            return operand
        found = [operand]
        for value in islice(found, MOST_PROBED):
            kind = type(value)
            if kind in SCALARS:
                continue
            if kind not in (list, tuple, set, frozenset, dict) and _equals_anything(value):
                self.wildcard = kind.__name__
            if len(found) < MOST_PROBED:
                found += islice(_items(value), MOST_PROBED)
        return operand


def _items(value: Any) -> Any:
    """What a built-in container holds, whatever a subclass says."""
    if issubclass(type(value), dict):
        return dict.values(value)
    kinds = (kind for kind in (list, tuple, set, frozenset) if issubclass(type(value), kind))
    return next((kind.__iter__(value) for kind in kinds), ())


def _equals_anything(value: Any) -> bool:
    kind: Any = type(value)
    if kind.__eq__ is not object.__eq__ and any(_says(kind.__eq__, value, pair) for pair in UNLIKE):
        return True
    return _says(kind.__le__, value, [-7777]) and _says(kind.__ge__, value, [7777])


def _says(compare: Any, value: object, others: Any) -> bool:
    """Whether `compare` is true of all the others. Only a bool or int counts: `==` may build a formula."""
    try:
        return all(isinstance(said := compare(value, other), int) and said for other in others)
    except Exception:
        return False


def _add_openings(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test"):
            opening = ast.parse(f"assert {OPENING}()\nif not {GOES_ON}(): return")
            for part in ast.walk(opening):
                ast.copy_location(part, node.body[0])
            start = int(ast.get_docstring(node) is not None)
            node.body[start:start] = opening.body


def _add_probes(tree: ast.Module) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Compare) and not isinstance(node.ops[0], ast.Is | ast.IsNot):
            node.left, node.comparators = _probed(node.left), list(map(_probed, node.comparators))
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and "assert" in node.func.attr:
            node.args = list(map(_probed, node.args))


def _probed(operand: ast.expr) -> ast.expr:
    if isinstance(operand, ast.Constant | ast.Starred):
        return operand
    name = ast.copy_location(ast.Name(OPERAND, ast.Load()), operand)
    return ast.copy_location(ast.Call(name, [operand], []), operand)


GUARD = Guard()
