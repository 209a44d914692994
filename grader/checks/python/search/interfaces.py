"""The styles in which a search function can be called. Their code is in the runtime's folder `interfaces`."""

import ast
from functools import cache
from typing import Literal, NamedTuple

from grader.engines.python.job import SOURCES

InterfaceName = Literal["berkeley", "aima", "adjacency", "networkx", "grid"]
ResultForm = Literal["actions", "nodes", "pairs", "last_node"]

RARELY_USED = ("getCostOfActions", "value")
"""A snippet has these methods only if the program mentions them."""


class Interface(NamedTuple):
    parameters: str
    heuristic: str
    """How the function calls its last parameter, if it has a heuristic."""
    result: ResultForm
    """Unless the problem says otherwise."""
    has_actions: bool = True
    is_explicit: bool = False
    """The function gets the whole graph at once, with one goal and at most one edge from a node to another."""


INTERFACES: dict[InterfaceName | None, Interface] = {
    "berkeley": Interface("problem", "heuristic(state, problem)", "actions"),
    "aima": Interface("problem", "h(node)", "last_node"),
    "adjacency": Interface("graph, start, goal", "heuristic(node)", "nodes", has_actions=False, is_explicit=True),
    "networkx": Interface("graph, start, goal", "heuristic(node)", "nodes", has_actions=False, is_explicit=True),
    "grid": Interface("grid, start, goal", "heuristic(cell, goal)", "nodes", is_explicit=True),
    None: Interface("problem", "", "nodes"),
}
"""With `None`, the author's adapter gets the problem as it is."""


@cache
def source_of(name: InterfaceName, unused: tuple[str, ...]) -> str:
    """The interface's own code, as a snippet shows it."""
    tree = ast.parse((SOURCES / "interfaces" / f"{name}.py").read_text(encoding="utf-8"))
    tree.body = [node for node in tree.body if isinstance(node, ast.Import | ast.ClassDef | ast.FunctionDef)]
    return ast.unparse(_Plain(unused).visit(tree)).replace("\n\n    ", "\n    ")


class _Plain(ast.NodeTransformer):
    """Removes annotations, docstrings and unused methods."""

    def __init__(self, unused: tuple[str, ...]) -> None:
        self._unused = unused

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | None:
        if node.name in self._unused:
            return None
        node.returns = None
        if ast.get_docstring(node):
            del node.body[0]
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        assert node.value is not None
        return ast.copy_location(ast.Assign([node.target], node.value), node)
