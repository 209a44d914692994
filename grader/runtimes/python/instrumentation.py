"""Compiles a file so that it counts its own steps.

A step is one turn of a loop or comprehension, or one call of a function, in the program's own files. A count in
the code costs far less than tracing, is the same on every version of Python, and cannot be switched off by an
exception.
"""

from __future__ import annotations

import _ast as ast

from .cells import without_broken_cells
from .loop_signs import ENTER, Loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

STEP = "__step__"
"""The built-in that takes a step. It returns true."""

LAZY_ANNOTATIONS = 0x1000000  # __future__.annotations.compiler_flag
BLOCKS = {ast.For, ast.AsyncFor, ast.While, ast.FunctionDef, ast.AsyncFunctionDef}
LEAVES = {ast.Name, ast.Constant}
COMPREHENSIONS = {ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp}
ENDLESS_ITERATORS = {"count", "cycle", "repeat"}
EXTENDING_METHODS = {"append", "extend", "insert"}


class Source:
    """A file as a list of top-level statements, so that one which fails need not take the others along."""

    def __init__(self, path: str, text: str, flags: int = 0) -> None:
        self.path = path
        self.imports: set[str] = set()
        self.loops: list[Loop] = []
        """Those that could be endless, outermost first."""
        tree: Any = compile(without_broken_cells(text), path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        self._tree = tree
        self._fors: list[Any] = []
        self._extensions: dict[str, list[int]] = {}
        """The lines on which each variable may be made longer."""
        self._guarded: list[tuple[int, int]] = []
        self._add_steps(tree)
        self._finish_loops()
        futures = [node for node in tree.body if type(node) is ast.ImportFrom and node.module == "__future__"]
        is_lazy = any(name.name == "annotations" for node in futures for name in node.names)
        self._flags = LAZY_ANNOTATIONS if is_lazy else flags
        # Compiled alone, any string would become the module's docstring.
        body = [*tree.body[:1], *(statement for statement in tree.body[1:] if not _is_constant(statement))]
        self._parts = [part for statement in body for part in _one_name_each(statement)]
        self.statements = self._compiled(self._flags)
        self._lenient: list[tuple[int, CodeType]] = []
        self._whole: CodeType | None = None

    def whole(self) -> CodeType:
        """The file as one piece of code, for a script and for `runpy`."""
        self._whole = self._whole or compile(self._tree, self.path, "exec", dont_inherit=True)
        return self._whole

    def patch(self, first: int, last: int, text: str) -> None:
        """Put other top-level statements in the place of those on these lines. Only the new ones are compiled."""
        new = Source(self.path, "\n" * (first - 1) + text, self._flags)

        def patched(old: list[Any], others: list[Any], line_of: Any) -> list[Any]:
            before, after = [each for each in old if line_of(each) < first], [e for e in old if line_of(e) > last]
            return [*before, *others, *after]

        self._tree.body = patched(self._tree.body, new._tree.body, lambda node: node.lineno)
        self._parts = patched(self._parts, new._parts, lambda node: node.lineno)
        self.statements = patched(self.statements, new.statements, lambda statement: statement[0])
        self.loops = patched(self.loops, new.loops, lambda loop: loop.first)
        self._lenient, self._whole = [], None

    def loops_around(self, line: int) -> list[Loop]:
        return [loop for loop in self.loops if loop.first <= line <= loop.last]

    def lenient(self) -> list[tuple[int, CodeType]]:
        """With annotations left unevaluated: a package that is missing should not cost each `def` that names it."""
        self._lenient = self._lenient or self._compiled(LAZY_ANNOTATIONS)
        return self._lenient

    def demo_lines(self) -> list[int]:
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
                if ast.While in map(type, node):
                    node[:] = [part for statement in node for part in self._announced(statement)]
            elif type(node) not in LEAVES and isinstance(node, ast.AST):
                pending += node.__dict__.values()
                self._visit(node)

    def _visit(self, node: Any) -> None:
        kind = type(node)
        if kind in BLOCKS:
            node.body.insert(_is_constant(node.body[0]), ast.Expr(_step(node), **_start_of(node)))
            if kind is ast.For:
                self._fors.append(node)
        elif kind in COMPREHENSIONS:
            if _is_endless(node.generators[0].iter):
                self._announce_in(node.generators[0], node)
        elif kind is ast.Attribute:
            if node.attr in EXTENDING_METHODS and type(node.value) is ast.Name:
                self._extensions.setdefault(node.value.id, []).append(node.lineno)
        elif kind is ast.AugAssign:
            if type(node.target) is ast.Name:
                self._extensions.setdefault(node.target.id, []).append(node.lineno)
        elif kind is ast.Try or kind is ast.With:
            self._guarded.append((node.lineno, node.body[-1].end_lineno))
        elif kind is ast.Lambda:
            node.body = ast.BoolOp(ast.And(), [_step(node), node.body], **_start_of(node))
        elif kind is ast.comprehension:
            node.ifs.insert(0, _step(node.target))
        elif kind is ast.Import:
            self.imports.update(alias.name for alias in node.names)
        elif kind is ast.ImportFrom and node.module and not node.level:
            self.imports.add(node.module)

    def _finish_loops(self) -> None:
        for node in self._fors:
            lines = self._extensions.get(node.iter.id, []) if type(node.iter) is ast.Name else []
            if _is_endless(node.iter) or any(node.lineno <= line <= node.end_lineno for line in lines):
                self._announce_in(node, node)
        self.loops.sort(key=lambda loop: loop.first)
        for loop in self.loops:
            loop.is_guarded = any(first <= loop.first <= last for first, last in self._guarded)

    def _announced(self, statement: Any) -> list[Any]:
        if type(statement) is not ast.While:
            return [statement]
        return [ast.Expr(self._announcement(statement), **_start_of(statement)), statement]

    def _announce_in(self, clause: Any, loop: Any) -> None:
        clause.iter = ast.BoolOp(ast.Or(), [self._announcement(loop), clause.iter], **_start_of(loop))

    def _announcement(self, node: Any) -> Any:
        """Register the loop, and build the call that marks its start at run time."""
        last = node if type(node) in COMPREHENSIONS else node.body[-1]
        self.loops.append(loop := Loop(self.path, node, node.lineno, last.end_lineno))
        place = _start_of(node)
        return ast.Call(ast.Name(ENTER, ast.Load(), **place), [ast.Constant(loop.key, **place)], [], **place)


def _is_constant(statement: Any) -> bool:
    return type(statement) is ast.Expr and type(statement.value) is ast.Constant


def _is_endless(iterable: Any) -> bool:
    if type(iterable) is not ast.Call:
        return False
    called = iterable.func
    return (called.attr if type(called) is ast.Attribute else getattr(called, "id", None)) in ENDLESS_ITERATORS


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
