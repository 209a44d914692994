"""A Python file as statements, and changes to their nodes as edits of its text. Nothing here runs the code."""

from __future__ import annotations

import ast
import copy
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from grader.model.edits import Edit, Splice

FILE_NAME = "<program>"
warnings.filterwarnings("ignore", module=FILE_NAME)  # such as an unknown escape in a student's string

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
OPERATIONS = (ast.BinOp, ast.BoolOp, ast.Compare, ast.UnaryOp, ast.IfExp, ast.Lambda)
BINDING_TIGHTLY = (ast.BinOp, ast.BoolOp, ast.Compare, ast.UnaryOp, ast.Attribute, ast.Starred)


class Change(NamedTuple):
    """A node, and what takes its place."""

    old: Any
    new: ast.AST
    kind: str
    likelihood: float = 1
    words: str | None = None
    """What a mutant's name says of it."""


@dataclass(eq=False)
class Statement:
    """A simple statement, or the head of a compound one."""

    node: ast.stmt
    parent: Statement | None
    block: list[ast.stmt]
    """The statements that it stands among."""

    @property
    def ancestors(self) -> list[Statement]:
        """The innermost first."""
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @cached_property
    def function(self) -> str | None:
        """The outermost function that it is in, as `name` or `Class.name`."""
        names = []
        for outer in reversed(self.ancestors):
            if isinstance(outer.node, (*FUNCTIONS, ast.ClassDef)):
                names.append(outer.node.name)
            if isinstance(outer.node, FUNCTIONS):
                return ".".join(names)
        return None

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        """Its own nodes in the order of the tree, each with its parent. Those of inner statements are left out."""
        found: dict[ast.AST, ast.AST] = {}
        pending: list[tuple[ast.AST, ast.AST]] = [(self.node, self.node)]
        while pending:
            node, parent = pending.pop()
            found[node] = parent
            # Before Python 3.12, the parts of an f-string have no place of their own.
            children = () if isinstance(node, ast.JoinedStr) else ast.iter_child_nodes(node)
            pending += reversed([(child, node) for child in children if not isinstance(child, ast.stmt)])
        return found

    @cached_property
    def size(self) -> int:
        return sum(isinstance(node, ast.expr) for node in self.parents)

    @cached_property
    def last_line(self) -> int:
        if not hasattr(self.node, "body"):
            return self.node.end_lineno or self.node.lineno
        own = [node for node, parent in self.parents.items() if not isinstance(parent, ast.ExceptHandler)]
        return max([self.node.lineno, *(node.end_lineno or 0 for node in own if isinstance(node, ast.expr))])


class Source:
    def __init__(self, text: str) -> None:
        """Raises what `ast.parse` does."""
        self.text, self.tree = text, ast.parse(text, FILE_NAME)
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        """The offset of each line, counted from 0."""
        self.statements = list(_statements(self.tree, None))

    def span(self, node: Any) -> tuple[int, int]:
        return self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno, node.end_col_offset)

    def edit(self, statement: Statement, change: Change) -> Edit:
        (start, end), text = self.span(change.old), ast.unparse(change.new)
        parent = statement.parents.get(change.old)
        binds = isinstance(parent, BINDING_TIGHTLY) or (
            isinstance(parent, ast.Subscript) and parent.value is change.old
        )
        if (binds and isinstance(change.new, OPERATIONS)) or self.text[start - 1 : start].isalnum():
            text = f"({text})"
        return named_edit(statement, change.old.lineno, [Splice(start, end, text)], *change[2:])

    def _offset(self, line: int, column: int) -> int:
        """The parser counts columns in bytes."""
        return self.starts[line - 1] + len(self.lines[line - 1][:column].encode()[:column].decode())


def named_edit(
    statement: Statement, line: int, splices: list[Splice], kind: str, likelihood: float, words: str | None = None
) -> Edit:
    subject = statement.function or getattr(statement.node, "name", "the top level")
    return Edit(f"{subject}, {words or kind}", subject, line, tuple(splices), kind, likelihood=likelihood)


def with_fields(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def brief(node: ast.AST) -> str:
    """The first line of a node's code."""
    head = with_fields(node, body=[], orelse=[]) if isinstance(node, ast.If | ast.While | ast.For) else node
    return ast.unparse(head).partition("\n")[0].strip()


def _statements(node: ast.AST, parent: Statement | None) -> Iterator[Statement]:
    for _, block in ast.iter_fields(node):
        for child in block if isinstance(block, list) else ():
            if isinstance(child, ast.stmt):
                yield (statement := Statement(child, parent, block))
                yield from _statements(child, statement)
            elif isinstance(child, ast.ExceptHandler | ast.match_case):
                yield from _statements(child, parent)
