"""Changes within a statement that may repair it, and that make no mutants: most give programs that fail at once."""

import ast
from collections.abc import Iterable, Iterator
from functools import lru_cache

from grader.checks.python._edits.operators import with_other_operators
from grader.checks.python._edits.source import FUNCTIONS, Change, Source, Statement, with_fields

OTHER_OPERATORS = {
    "<": [">", ">=", "!="],
    "<=": [">=", ">", "=="],
    ">": ["<", "<=", "!="],
    ">=": ["<=", "<", "=="],
    "==": ["!=", "<=", ">=", "in"],
    "!=": ["==", "<", ">"],
    "is": ["==", "is not"],
    "is not": ["!=", "is"],
    "in": ["not in", "=="],
    "not in": ["in", "!="],
    "+": ["-", "*"],
    "-": ["+"],
    "*": ["+", "/", "**"],
    "/": ["//", "*"],
    "//": ["/", "%"],
    "%": ["//"],
    "**": ["*"],
    "^": ["**"],
    "&": ["|"],
    "|": ["&"],
    "and": ["or"],
    "or": ["and"],
}
OPPOSITES = (("==", "!="), ("is", "is not"), ("in", "not in"), ("<", ">"), ("<=", ">="), ("<", ">="), ("<=", ">"))
REVERSALS = {
    "`not` added",
    "`not` dropped",
    *(f"`{old}` changed to `{new}`" for pair in OPPOSITES for old, new in (pair, pair[::-1])),
}
"""The kinds of edit that turn a test round."""
CONFUSED = (
    ("append", "extend", "appendleft"),
    ("pop", "popleft"),
    ("add", "update"),
    ("remove", "discard"),
    ("keys", "values", "items"),
    ("lower", "upper"),
    ("strip", "lstrip", "rstrip"),
    ("floor", "ceil"),
    ("copy", "deepcopy"),
    ("union", "intersection"),
    ("Stack", "Queue", "PriorityQueue"),
    ("Queue", "LifoQueue"),
    ("push", "update"),
    ("sum", "max", "min", "len"),
    ("list", "set", "tuple", "sorted"),
    ("int", "float", "round"),
)
"""Groups of library names, one of which is often written for another."""
MOST_NAMES = 8
"""So many other variables, functions or attributes are tried in the place of one: those written nearest to it."""


def changes_of_expressions(source: Source, statement: Statement) -> Iterator[Change]:
    for node, parent in statement.parents.items():
        for new, kind in with_other_operators(node, OTHER_OPERATORS):
            yield Change(node, new, kind, 0.9)
        for find in (_of_statement, _of_condition, _of_constant, _of_call, _of_operands):
            yield from find(node)
        if isinstance(node, ast.expr) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            yield from _of_value(node, parent)
        if isinstance(node, ast.Name | ast.Attribute):
            yield from _of_name(source, statement, node, isinstance(parent, ast.Call) and parent.func is node)


def _of_statement(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Break() | ast.Continue():
            old, new = ("break", ast.Continue()) if isinstance(node, ast.Break) else ("continue", ast.Break())
            yield Change(node, new, f"`{old}` changed to `{ast.unparse(new)}`")
            yield Change(node, ast.Pass(), f"`{old}` dropped", 0.8)
        case ast.Return(value=value):
            yield Change(node, ast.Expr(value) if value else ast.Pass(), "`return` dropped", 0.6)
            yield Change(node, ast.Continue(), "`return` changed to `continue`", 0.5)
            if value is None or isinstance(value, ast.Constant | ast.List):
                for other in ("None", "[]", "False", "0"):
                    yield Change(node, ast.Return(_code(other)), f"the result changed to `{other}`", 0.6)
        case ast.Raise():
            for other in ("None", "[]", "False"):
                yield Change(node, ast.Return(_code(other)), "`raise` changed to `return`", 0.7)
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[value])):
            yield Change(node, ast.Return(value), "`print` changed to `return`", 0.8)
        case ast.Expr(value=ast.Compare(left=target, ops=[ast.Eq()], comparators=[value])):
            yield Change(node, _assignment(target, value), "`==` changed to `=`")
        case ast.Expr(value=value):
            yield Change(node, ast.Return(value), "`return` added", 0.7)
            match value:
                case ast.Call(func=ast.Attribute(value=ast.Name() as target)) | ast.Call(args=[ast.Name() as target]):
                    yield Change(node, _assignment(target, value), "a result kept", 0.5)
        case ast.AugAssign(target=target, value=value):
            yield Change(node, _assignment(target, value), "an update changed to `=`", 0.7)
        case ast.Assign(targets=[ast.Name() | ast.Attribute() | ast.Subscript() as target], value=value):
            yield Change(node, ast.Pass(), "a statement dropped", 0.5)
            yield Change(node, ast.AugAssign(target, ast.Add(), value), "`=` changed to `+=`", 0.6)
            yield Change(node, ast.AugAssign(target, ast.Mult(), value), "`=` changed to `*=`", 0.3)
            for name in ("max", "min"):
                yield Change(value, _code(f"{name}({{}}, {{}})", target, value), f"`{name}` added", 0.3)


def _of_condition(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield Change(node, operand, "`not` dropped", 0.9)
            yield Change(node, _code("{} is None", operand), "a test of truth changed to `is None`", 0.7)
        case ast.If(test=test) | ast.IfExp(test=test) | ast.While(test=test):
            yield Change(test, ast.UnaryOp(ast.Not(), test), "`not` added", 0.7)
            yield from (Change(test, ast.Constant(value), "a test dropped", 0.6) for value in (True, False))
            if not isinstance(test, ast.Compare | ast.BoolOp | ast.UnaryOp):
                yield Change(test, _code("{} is not None", test), "a test of truth changed to `is not None`", 0.7)
        case ast.Compare(left=left, ops=[ast.Eq() | ast.Is()], comparators=[ast.Constant(value=None)]):
            yield Change(node, ast.UnaryOp(ast.Not(), left), "`is None` changed to a test of truth", 0.5)


def _of_constant(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Constant(value=bool(value)):
            yield Change(node, ast.Constant(not value), f"`{value}` changed to `{not value}`")
        case ast.Constant(value=int(value) | float(value)):
            for other in ("0", "1", "float('inf')", "float('-inf')"):
                yield Change(node, _code(other), f"a number changed to `{other}`", 0.6)
            yield Change(node, _code("-{}", node), "a sign changed", 0.6)
        case ast.Constant(value="inf" | "-inf" as value):
            yield Change(node, ast.Constant("inf" if value == "-inf" else "-inf"), "a sign changed")
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield Change(node, operand, "a sign changed", 0.8)
        case ast.Attribute(attr="inf"):
            yield Change(node, _code("-{}", node), "a sign changed", 0.8)


def _of_call(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.Call(func=ast.Attribute(attr="pop"), args=arguments):
            other = [] if arguments else [ast.Constant(0)]
            yield Change(node, with_fields(node, args=other), "`pop` changed to the other end")
        case ast.Call(func=ast.Attribute(attr="append", value=owner), args=[item]):
            yield Change(node, _code("{}.insert(0, {})", owner, item), "`append` changed to the other end", 0.6)
        case ast.Call(func=ast.Attribute(attr="copy", value=owner), args=[]):
            yield Change(node, _deep_copy(owner), "a copy made deep")
        case ast.Call(func=ast.Name(id="list" | "dict"), args=[value]):
            yield Change(node, _deep_copy(value), "a copy made deep", 0.8)
        case ast.Subscript(value=value, slice=ast.Slice(lower=None, upper=None, step=None), ctx=ast.Load()):
            yield Change(node, _deep_copy(value), "a copy made deep")
        case ast.Call(func=ast.Name(id="range"), args=[end]):
            yield Change(node, _code("range(1, {})", end), "a range begun at 1", 0.7)
    match node:
        case ast.Call(args=[only], keywords=[]) if not isinstance(only, ast.Starred):
            yield Change(node, only, "a call dropped", 0.5)
        case ast.Call(func=ast.Attribute(value=owner), args=[]):
            yield Change(node, owner, "a call dropped", 0.4)
        case ast.Call(args=arguments, keywords=keywords):
            for swapped in _swapped(arguments):
                yield Change(node, with_fields(node, args=swapped), "two arguments swapped", 0.7)
            if keywords:
                yield Change(node, with_fields(node, keywords=keywords[:-1]), "an argument dropped", 0.5)


def _of_operands(node: ast.AST) -> Iterator[Change]:
    match node:
        case ast.BinOp(left=left, right=right):
            yield from (Change(node, kept, "an operand dropped", 0.8) for kept in (left, right))
            if not isinstance(node.op, ast.Mult):
                yield Change(node, with_fields(node, left=right, right=left), "two operands swapped", 0.6)
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from (
                Change(node, with_fields(node, elts=each), "two items swapped", 0.5) for each in _swapped(items)
            )
        case ast.Subscript(value=ast.Subscript(value=table, slice=row), slice=column):
            yield Change(node, ast.Subscript(ast.Subscript(table, column), row), "two indexes swapped", 0.7)
        case ast.Subscript(value=value, slice=ast.Slice(), ctx=ast.Load()):
            yield Change(node, value, "a slice dropped", 0.6)


def _of_value(node: ast.expr, parent: ast.AST) -> Iterator[Change]:
    """What may be put around a value, going by where it stands."""
    if isinstance(node, ast.Constant | ast.Slice | ast.Starred):
        return
    is_argument = isinstance(parent, ast.Call) and node in parent.args
    is_index = isinstance(parent, ast.Slice) or (isinstance(parent, ast.Subscript) and node is parent.slice)
    is_bound = is_index or (is_argument and ast.unparse(getattr(parent, "func", node)) == "range")
    is_result = isinstance(parent, ast.Return | ast.Assign | ast.AugAssign)
    if is_bound or is_argument or is_result or isinstance(parent, ast.Compare):
        for sign in "+-":
            yield Change(node, _code(f"{{}} {sign} 1", node), f"`{sign} 1` added", 0.8 if is_bound else 0.35)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        yield Change(node, _code("abs({})", node), "`abs` added", 0.7)
    if isinstance(parent, ast.For) and not isinstance(node, ast.Call):
        yield Change(node, _code("list({})", node), "a loop made to run over a copy")
    is_used = isinstance(parent, ast.Compare | ast.If | ast.While | ast.UnaryOp | ast.BoolOp | ast.Expr | ast.Return)
    if isinstance(node, ast.Attribute) and is_used:
        yield Change(node, _code("{}()", node), "a method called")
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript) and (is_result or is_argument):
        yield Change(node, _deep_copy(node), "a copy added", 0.65 if isinstance(parent, ast.Assign) else 0.3)
    if isinstance(parent, ast.Assign) and isinstance(node, ast.Name | ast.Attribute | ast.Call):
        yield Change(node, _code("{}.copy()", node), "a copy added", 0.7)
    if isinstance(parent, ast.Return):
        for around in ("{}[::-1]", "{}[1:]", "{}[:-1]", "list({})", "tuple({})", "set({})", "sorted({})", "-{}"):
            yield Change(node, _code(around, node), f"the result changed to `{around.format('…')}`", 0.4)


def _of_name(source: Source, statement: Statement, node: ast.Name | ast.Attribute, is_called: bool) -> Iterator[Change]:
    field, name = ("id", node.id) if isinstance(node, ast.Name) else ("attr", node.attr)
    for other in (other for group in CONFUSED if is_called and name in group for other in group if other != name):
        yield Change(node, with_fields(node, **{field: other}), f"`{name}` changed to `{other}`", 0.8)
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and not is_called:
        for part in list(_attributes(source.tree).get(name, {}))[:MOST_NAMES]:
            if not isinstance(statement.parents[node], ast.Attribute):
                yield Change(node, ast.Attribute(node, part), "an attribute used for its object", 0.4)
    scope = next((outer.node for outer in reversed(statement.ancestors) if isinstance(outer.node, FUNCTIONS)), None)
    variables, defined = _variables(scope or source.tree), _defined(source.tree)
    if isinstance(node, ast.Attribute):
        pool, kind, likelihood = _attributes(source.tree).get(ast.unparse(node.value), {}), "another attribute", 0.5
    elif name in variables and not is_called:
        pool, kind, likelihood = variables, "another variable", 0.55 if isinstance(node.ctx, ast.Load) else 0.3
    elif name in defined[is_called]:
        pool, kind, likelihood = defined[is_called], "another function" if is_called else "another constant", 0.7
    else:
        return
    others = sorted((each for each in pool if each not in (name, "self")), key=lambda n: abs(pool[n] - node.lineno))
    for other in others[:MOST_NAMES]:
        yield Change(node, with_fields(node, **{field: other}), f"{kind} used", likelihood)


@lru_cache(maxsize=8)
def _variables(scope: ast.AST) -> dict[str, int]:
    """The names that are bound in it, each with such a line."""
    found = {}
    for node in ast.walk(scope):
        if isinstance(node, ast.arg):
            found[node.arg] = node.lineno
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found[node.id] = node.lineno
    return found


@lru_cache(maxsize=1)
def _defined(tree: ast.Module) -> tuple[dict[str, int], dict[str, int]]:
    """The file's global variables, and its functions and classes with those that it imports, each with its line."""
    targets = (target for node in tree.body if isinstance(node, ast.Assign) for target in node.targets)
    callables = {node.name: node.lineno for node in ast.walk(tree) if isinstance(node, (*FUNCTIONS, ast.ClassDef))}
    imported = {each.name: node.lineno for node in tree.body if isinstance(node, ast.ImportFrom) for each in node.names}
    return {each.id: each.lineno for each in targets if isinstance(each, ast.Name)}, imported | callables


@lru_cache(maxsize=1)
def _attributes(tree: ast.Module) -> dict[str, dict[str, int]]:
    """For each variable, the attributes of it that the file uses, each with such a line."""
    found: dict[str, dict[str, int]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            found.setdefault(node.value.id, {})[node.attr] = node.lineno
    return found


def _swapped(items: list[ast.expr]) -> Iterable[list[ast.expr]]:
    """With each two neighbours swapped, unless it is a long list."""
    places = range(len(items) - 1 if len(items) <= 5 else 0)
    return ([*items[:at], items[at + 1], items[at], *items[at + 2 :]] for at in places)


def _assignment(target: ast.expr, value: ast.expr) -> ast.Assign:
    return ast.Assign([target], value, lineno=0)


def _deep_copy(value: ast.expr) -> ast.expr:
    return _code("__import__('copy').deepcopy({})", value)


def _code(template: str, *parts: ast.expr) -> ast.expr:
    """The expression that the template spells, with a part in the place of each `{}`."""

    class Filling(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            return parts[int(node.id[1:])] if node.id[1:].isdecimal() else node

    tree = ast.parse(template.format(*(f"_{number}" for number in range(len(parts)))), mode="eval")
    filled: ast.Expression = Filling().visit(tree)
    return filled.body
