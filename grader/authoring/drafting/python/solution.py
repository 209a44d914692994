"""What a Python solution's text holds. It is only parsed here."""

import ast
from collections.abc import Iterator

from grader.model.errors import BadInput

Definition = ast.FunctionDef | ast.ClassDef


class Solution:
    def __init__(self, file: str, text: str) -> None:
        try:
            self.tree = ast.parse(text)
        except SyntaxError as error:
            raise BadInput(f"{file}:{error.lineno}: {error.msg}.") from None
        self.text = text
        self.definitions = {node.name: node for node in self.tree.body if isinstance(node, Definition)}
        public = {name: node for name, node in self.definitions.items() if not name.startswith("_")}
        self.functions = {name: node for name, node in public.items() if isinstance(node, ast.FunctionDef)}
        self.classes = {name: node for name, node in public.items() if isinstance(node, ast.ClassDef)}
        self.assigned = {name: node for node in self.tree.body for name in _assigned_by(node)}
        self.demonstration = [each for node in self.tree.body for each in _demonstration_in(node)]
        """The statements that try the file out."""
        self._used = {name: names_in(node) for name, node in self.definitions.items()}

    def callers_of(self, name: str) -> list[str]:
        return [other for other, used in self._used.items() if name in used and other not in (name, "main")]

    def is_entry(self, name: str) -> bool:
        return not self.callers_of(name)

    def is_helper(self, name: str) -> bool:
        """Where some functions are documented, the others are helpers. Elsewhere, one that serves only one other."""
        function = self.functions[name]
        if name == "main" or name.startswith("test_"):
            return True
        if ast.get_docstring(function) or self.is_entry(name):
            return False
        is_documented = any(map(ast.get_docstring, self.functions.values()))
        [caller, *others] = self.callers_of(name)
        return is_documented or (not others and caller in self.functions)


def parameters_of(function: ast.FunctionDef) -> list[str]:
    return [each.arg for each in (*function.args.posonlyargs, *function.args.args)]


def names_in(node: ast.AST) -> set[str]:
    """The names that are read in it."""
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)}


def raised_by(function: ast.FunctionDef) -> list[str]:
    raised = (node.exc for node in ast.walk(function) if isinstance(node, ast.Raise))
    classes = (each.func if isinstance(each, ast.Call) else each for each in raised)
    names = (each.id for each in classes if isinstance(each, ast.Name) and each.id[0].isupper())
    return [name for name in dict.fromkeys(names) if name != "NotImplementedError"]


def has_result(node: ast.AST) -> bool:
    """Whether the function returns or yields a value, apart from the functions inside it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return | ast.Yield | ast.YieldFrom) and child.value:
            return True
        if not isinstance(child, Definition) and has_result(child):
            return True
    return False


def _assigned_by(node: ast.stmt) -> Iterator[str]:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def _demonstration_in(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.If) and "__name__" in names_in(node.test):
        return node.body
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    return [node] if is_call or isinstance(node, ast.Assert) else []
