"""Changes of one operator for another."""

import ast
from collections.abc import Iterator, Mapping, Sequence

from grader.checks.python._edits.source import with_fields

Others = Mapping[str, Sequence[str]]
"""For an operator, those that may take its place."""

OPERATORS: dict[str, type[ast.AST]] = {
    "<": ast.Lt,
    "<=": ast.LtE,
    ">": ast.Gt,
    ">=": ast.GtE,
    "==": ast.Eq,
    "!=": ast.NotEq,
    "is": ast.Is,
    "is not": ast.IsNot,
    "in": ast.In,
    "not in": ast.NotIn,
    "+": ast.Add,
    "-": ast.Sub,
    "*": ast.Mult,
    "/": ast.Div,
    "//": ast.FloorDiv,
    "%": ast.Mod,
    "**": ast.Pow,
    "^": ast.BitXor,
    "&": ast.BitAnd,
    "|": ast.BitOr,
    "and": ast.And,
    "or": ast.Or,
}
SYMBOLS = {kind: symbol for symbol, kind in OPERATORS.items()}


def with_other_operators(node: ast.AST, others: Others) -> Iterator[tuple[ast.AST, str]]:
    """The node with one of its operators changed, and that in words."""
    match node:
        case ast.Compare(ops=operators):
            for index, operator in enumerate(operators):
                for other, words in _others(operator, others):
                    yield with_fields(node, ops=[*operators[:index], other, *operators[index + 1 :]]), words
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from ((with_fields(node, op=other), words) for other, words in _others(node.op, others))


def _others(operator: ast.AST, others: Others) -> Iterator[tuple[ast.AST, str]]:
    symbol = SYMBOLS.get(type(operator), "")
    return ((OPERATORS[other](), f"`{symbol}` changed to `{other}`") for other in others.get(symbol, ()))
