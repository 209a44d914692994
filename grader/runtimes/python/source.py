"""Compiles a file so that it counts its own steps.

A step is one turn of a loop or comprehension, or one call of a function, in the program's own files. A count in
the code costs far less than tracing, is the same on every version of Python, and cannot be switched off by an
exception.
"""

from __future__ import annotations

import _ast as ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

STEP = "__step__"
"""The built-in that takes a step. It returns true."""

LAZY_ANNOTATIONS = 0x1000000  # __future__.annotations.compiler_flag
BLOCKS = {ast.For, ast.AsyncFor, ast.While, ast.FunctionDef, ast.AsyncFunctionDef}
LEAVES = {ast.Name, ast.Constant}


class Source:
    """A file as a list of top-level statements, so that one which fails need not take the others along."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.imports: set[str] = set()
        self.whiles: list[tuple[int, int]] = []
        """The first and last line of each `while`."""
        tree: Any = compile(text, path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        self._add_steps(tree)
        futures = [node for node in tree.body if type(node) is ast.ImportFrom and node.module == "__future__"]
        flags = LAZY_ANNOTATIONS if any(name.name == "annotations" for node in futures for name in node.names) else 0
        self._parts = [part for statement in tree.body for part in _one_name_each(statement)]
        self.statements = self._compiled(flags)
        self._lenient: list[tuple[int, CodeType]] = []

    def lenient(self) -> list[tuple[int, CodeType]]:
        """With annotations left unevaluated: a package that is missing should not cost each `def` that names it."""
        self._lenient = self._lenient or self._compiled(LAZY_ANNOTATIONS)
        return self._lenient

    def trials(self) -> list[int]:
        """The lines of the top-level statements that seem only to try the program out."""
        return [
            part.lineno
            for part in self._parts
            if type(part) in (ast.Expr, ast.Assert, ast.For, ast.While)
            or (type(part) is ast.Assign and type(part.value) is ast.Call)
        ]

    def _compiled(self, flags: int) -> list[tuple[int, CodeType]]:
        return [
            (part.lineno, compile(ast.Module([part], []), self.path, "exec", flags, dont_inherit=True))
            for part in self._parts
        ]

    def _add_steps(self, tree: Any) -> None:
        pending = [tree]
        while pending:
            node = pending.pop()
            if type(node) is list:
                pending += node
            elif type(node) not in LEAVES and isinstance(node, ast.AST):
                pending += node.__dict__.values()
                self._visit(node)

    def _visit(self, node: Any) -> None:
        kind = type(node)
        if kind in BLOCKS:
            first = node.body[0]
            has_docstring = type(first) is ast.Expr and type(first.value) is ast.Constant
            node.body.insert(has_docstring, ast.Expr(_step(node), **_start_of(node)))
            if kind is ast.While:
                self.whiles.append((node.lineno, node.end_lineno))
        elif kind is ast.Lambda:
            node.body = ast.BoolOp(ast.And(), [_step(node), node.body], **_start_of(node))
        elif kind is ast.comprehension:
            node.ifs.insert(0, _step(node.target))
        elif kind is ast.Import:
            self.imports.update(alias.name for alias in node.names)
        elif kind is ast.ImportFrom and node.module and not node.level:
            self.imports.add(node.module)


def _one_name_each(node: Any) -> list[Any]:
    """`import numpy, heapq` still yields heapq where there is no NumPy."""
    if type(node) is ast.Import:
        return [ast.Import([alias], **_start_of(node)) for alias in node.names]
    if type(node) is ast.ImportFrom:
        return [ast.ImportFrom(node.module, [alias], node.level, **_start_of(node)) for alias in node.names]
    return [node]


def _step(node: Any) -> Any:
    place = _start_of(node)
    return ast.Call(ast.Name(STEP, ast.Load(), **place), [], [], **place)


def _start_of(node: Any) -> dict[str, Any]:
    line, column = node.lineno, node.col_offset
    return {"lineno": line, "end_lineno": line, "col_offset": column, "end_col_offset": column}
