"""Mutation operators for Python. The solution is parsed here, and run only in the sandbox."""

import ast
import copy
from collections.abc import Iterator

from grader.authoring.mutant import Change

NEIGHBOURS: list[tuple[type[ast.AST], type[ast.AST]]] = [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Add, ast.Sub)]
OTHER_OPERATOR = dict(NEIGHBOURS) | {right: left for left, right in NEIGHBOURS}
OTHER_FUNCTION = {"min": "max", "max": "min", "any": "all", "all": "any"}
NOT_BEHAVIOUR = (ast.Raise, ast.Assert, ast.arguments, ast.JoinedStr)

Slip = tuple[ast.AST, ast.AST, str]
"""A node, what takes its place, and that in words."""


def changes(text: str) -> Iterator[Change]:
    tree = ast.parse(text)
    for subject, function in _functions(tree):
        for statement in function.body:
            for old, new, words in _slips_under(statement, statement):
                changed = copy.deepcopy(tree, {id(old): new})  # a memo that maps a node to its stand-in
                yield Change(
                    f"{subject}, {words}", subject, getattr(old, "lineno", function.lineno), ast.unparse(changed)
                )


def _functions(scope: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in scope.body:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.ClassDef):
            yield from _functions(node, f"{prefix}{node.name}.")


def _slips_under(node: ast.AST, parent: ast.AST) -> Iterator[Slip]:
    if isinstance(node, NOT_BEHAVIOUR):
        return
    yield from _dropped(node)
    for new in _near_misses(node):
        context = f" in `{_brief(parent)}`" if isinstance(node, ast.Constant | ast.Name) else ""
        yield node, new, f"`{_brief(node)}` changed to `{_brief(new)}`{context}"
    for child in ast.iter_child_nodes(node):
        yield from _slips_under(child, parent if isinstance(node, ast.UnaryOp) else node)


def _dropped(node: ast.AST) -> Iterator[Slip]:
    match node:
        case ast.If(test=test) | ast.IfExp(test=test):
            # The guard of an early exit is dropped by never leaving, and any other by always entering.
            leaves = isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return | ast.Continue | ast.Break)
            yield test, ast.Constant(not leaves), f"`if {_brief(test)}` {'never' if leaves else 'always'} taken"
        case ast.comprehension(ifs=tests):
            yield from ((test, ast.Constant(True), f"`if {_brief(test)}` dropped") for test in tests)
        case ast.BoolOp(op=operator, values=values):
            neutral = ast.Constant(isinstance(operator, ast.And))
            yield from ((value, neutral, f"`{_brief(value)}` dropped from its condition") for value in values)
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Delete() | ast.Assign(targets=[ast.Subscript()]):
            yield node, ast.Pass(), f"`{_brief(node)}` dropped"


def _near_misses(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id=name, ctx=ast.Load()) if name in OTHER_FUNCTION:
            yield ast.Name(OTHER_FUNCTION[name], ast.Load())
        case ast.BinOp(op=operator) if type(operator) in OTHER_OPERATOR:
            yield _with(node, op=OTHER_OPERATOR[type(operator)]())
        case ast.Compare(ops=operators):
            for index, each in enumerate(operators):
                if type(each) in OTHER_OPERATOR:
                    yield _with(node, ops=[*operators[:index], OTHER_OPERATOR[type(each)](), *operators[index + 1 :]])


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _brief(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0].strip()
