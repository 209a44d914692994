"""The slips that make a solution's mutants. Their words are the names in an assignment's mutants.yaml."""

import ast
from collections.abc import Iterator

from grader.checks.python._edits.operators import with_other_operators
from grader.checks.python._edits.source import Change, Statement, brief

NEIGHBOURS = {"<": ["<="], "<=": ["<"], ">": [">="], ">=": [">"], "+": ["-"], "-": ["+"]}
OTHER_FUNCTION = {"min": "max", "max": "min", "any": "all", "all": "any"}
NOT_BEHAVIOUR = (ast.Raise, ast.Assert, ast.arguments)
DROPPING = 0.7
"""The likelihood of a repair that drops code. It often passes where a change to that code would too."""


def slips_in(statement: Statement) -> Iterator[Change]:
    left_out: set[ast.AST] = set()
    for node, parent in statement.parents.items():
        if isinstance(node, NOT_BEHAVIOUR) or parent in left_out:
            left_out.add(node)
            continue
        yield from _dropped(node)
        while isinstance(parent, ast.UnaryOp):
            parent = statement.parents[parent]
        for new, kind in _near_misses(node):
            context = f" in `{brief(parent)}`" if isinstance(node, ast.Constant | ast.Name) else ""
            yield Change(node, new, kind, words=f"`{brief(node)}` changed to `{brief(new)}`{context}")


def _dropped(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.If(test=test) | ast.IfExp(test=test):
            # The guard of an early exit is dropped by never leaving, and any other by always entering.
            leaves = isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return | ast.Continue | ast.Break)
            words = f"`if {brief(test)}` {'never' if leaves else 'always'} taken"
            yield Change(test, ast.Constant(not leaves), "a test dropped", DROPPING, words)
        case ast.comprehension(ifs=tests):
            for test in tests:
                yield Change(test, ast.Constant(True), "a test dropped", DROPPING, f"`if {brief(test)}` dropped")
        case ast.BoolOp(op=operator, values=values):
            neutral = ast.Constant(isinstance(operator, ast.And))
            for value in values:
                words = f"`{brief(value)}` dropped from its condition"
                yield Change(value, neutral, "part of a condition dropped", DROPPING, words)
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Delete() | ast.Assign(targets=[ast.Subscript()]):
            yield Change(node, ast.Pass(), "a statement dropped", DROPPING, f"`{brief(node)}` dropped")


def _near_misses(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    match node:
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            yield from ((ast.Constant(value + step), "a number changed by one") for step in (1, -1))
        case ast.Name(id=name, ctx=ast.Load()) if name in OTHER_FUNCTION:
            yield ast.Name(OTHER_FUNCTION[name], ast.Load()), f"`{name}` changed to `{OTHER_FUNCTION[name]}`"
        case ast.BinOp() | ast.Compare():
            yield from with_other_operators(node, NEIGHBOURS)
