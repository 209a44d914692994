"""The arguments of one call: read from an author's example, and packed for a driver."""

import ast
import marshal
from typing import Any

Arguments = tuple[Any, ...]


def packed(arguments: Arguments) -> bytes:
    """In the version of the format that shares no objects, and that fills sets in a fixed order."""
    return marshal.dumps(arguments, 2)


def arguments_in(example: str, name: str) -> Arguments | None:
    """`None` unless the example is a call of `name` with a plain value for each argument."""
    try:
        match ast.parse(example.strip(), mode="eval").body:
            case ast.Call(called, arguments, []) if ast.unparse(called) == name:
                constants = (node for each in arguments for node in ast.walk(each) if isinstance(node, ast.Constant))
                if all(isinstance(node.value, str | int | float | None) for node in constants):
                    return tuple(ast.literal_eval(_Unspelt().visit(each)) for each in arguments)
    except (SyntaxError, ValueError, TypeError):
        pass
    return None


class _Unspelt(ast.NodeTransformer):
    """Makes constants of the plain values that have no literal, as `frozenset({1})` and `float('inf')`."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        make: Any = {"frozenset": frozenset, "float": float}.get(ast.unparse(node.func))
        if make is None or node.keywords:
            return node
        return ast.Constant(make(*(ast.literal_eval(self.visit(each)) for each in node.args)))
