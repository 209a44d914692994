"""The starter file: the solution's constants, and the headings of what students write."""

import ast
import builtins
import copy
from collections.abc import Collection

from grader.authoring.drafting.python.solution import Definition, Solution, names_in


def starter(solution: Solution, graded: Collection[str], given_modules: Collection[str]) -> str:
    imports = [node for node in solution.tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    available = {*vars(builtins), *(name for node in imports for name in _imported_by(node))}
    kept = []
    for node in solution.tree.body:
        if names := _constants_in(node, solution, available):
            available |= names
            kept.append(node)
    stubs = [_stub(solution.definitions[name], available) for name in graded]
    used = {name for node in (*kept, *stubs) for name in names_in(node)} | {"*", "annotations"}
    needed = [node for node in imports if used & _imported_by(node) or _modules_of(node) & set(given_modules)]
    texts = ["\n".join(map(ast.unparse, needed)), "\n".join(_as_written(node, solution) for node in kept)]
    head = "\n\n".join(filter(None, texts))
    return "\n\n\n".join(filter(None, [head, *map(ast.unparse, stubs)])) + "\n"


def _constants_in(node: ast.stmt, solution: Solution, available: set[str]) -> set[str]:
    """The public names that an assignment or a plain class defines, unless it needs the solution's code."""
    if isinstance(node, ast.ClassDef):  # an enumeration, a record or an exception
        names = {node.name}
    else:
        names = {name for name, statement in solution.assigned.items() if statement is node}
    parts = list(ast.walk(node))
    own = {each.id for each in parts if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)}
    has_code = any(isinstance(each, ast.Lambda | ast.FunctionDef) for each in parts)
    used = names_in(node)
    if has_code or not used <= available | own or used & {*solution.functions, "input", "open"}:
        return set()
    return {name for name in names if not name.startswith("_")}


def _stub(definition: Definition, available: set[str]) -> Definition:
    """Without the annotations, defaults and bases that name what the starter does not have."""

    def if_available(node: ast.expr | None) -> ast.expr | None:
        return node if node and names_in(node) <= available else None

    stub = copy.deepcopy(definition)
    docstring = stub.body[:1] if ast.get_docstring(stub) is not None else []
    stub.decorator_list = [each for each in stub.decorator_list if ast.unparse(each).endswith(("method", "property"))]
    if isinstance(stub, ast.ClassDef):
        methods = (each for each in stub.body if isinstance(each, ast.FunctionDef))
        public = [_stub(each, available) for each in methods if each.name == "__init__" or each.name[0] != "_"]
        stub.bases, stub.body = list(filter(if_available, stub.bases)), [*docstring, *public]
        return stub
    stub.body, stub.returns = (
        [*docstring, ast.Raise(ast.Name("NotImplementedError", ast.Load()))],
        if_available(stub.returns),
    )
    for node in ast.walk(stub.args):
        if isinstance(node, ast.arg):
            node.annotation = if_available(node.annotation)
    stub.args.defaults = [if_available(each) or ast.Constant(None) for each in stub.args.defaults]
    stub.args.kw_defaults = [each and (if_available(each) or ast.Constant(None)) for each in stub.args.kw_defaults]
    return stub


def _as_written(node: ast.stmt, solution: Solution) -> str:
    """With the comments inside it."""
    return ast.unparse(node) if isinstance(node, ast.ClassDef) else ast.get_source_segment(solution.text, node) or ""


def _imported_by(node: ast.Import | ast.ImportFrom) -> set[str]:
    return {each.asname or each.name.partition(".")[0] for each in node.names}


def _modules_of(node: ast.Import | ast.ImportFrom) -> set[str | None]:
    return {node.module} if isinstance(node, ast.ImportFrom) else {each.name for each in node.names}
