"""Small edits of a Python file: the slips that make mutants, and the further changes that only repair."""

import ast
from collections.abc import Iterator
from itertools import chain

from grader.checks.python._edits.expressions import REVERSALS, changes_of_expressions
from grader.checks.python._edits.layout import changes_of_layout
from grader.checks.python._edits.slips import slips_in
from grader.checks.python._edits.source import FUNCTIONS, Source, Statement
from grader.model.edits import Edit

__all__ = ["REVERSALS", "Source", "Statement", "mutations", "repairs"]

MOST_EXPRESSIONS = 200
"""A larger statement is a table. Naming its edits would take quadratic time."""


def mutations(text: str) -> Iterator[Edit]:
    """The slips in the functions of a solution. Raises `SyntaxError`."""
    source = Source(text)
    for statement in source.statements:
        if statement.function:
            yield from (source.edit(statement, change) for change in slips_in(statement))


def repairs(source: Source, statement: Statement) -> list[Edit]:
    """The edits of one statement that might undo a student's slip."""
    if statement.size > MOST_EXPRESSIONS:
        return []
    needed = _needed_calls(statement)
    changes = (
        change
        for change in chain(slips_in(statement), changes_of_expressions(source, statement))
        if not needed or _called(change.old) & needed <= _called(change.new)
    )
    distinct: dict[object, Edit] = {}
    try:
        for edit in chain((source.edit(statement, change) for change in changes), changes_of_layout(source, statement)):
            distinct.setdefault(edit.splices, edit)
    except RecursionError:  # it is nested too deeply to be written out
        return []
    return list(distinct.values())


def _needed_calls(statement: Statement) -> set[str]:
    """The parameters that a loop calls only here. A* without its heuristic finds right paths, and is not repaired."""
    outer = [each.node for each in statement.ancestors]
    loops = [node for node in outer if isinstance(node, ast.For | ast.While)]
    given = {each.arg for node in outer if isinstance(node, FUNCTIONS) for each in node.args.args}
    if not loops or not (called := given & _called(statement.node)):
        return set()
    others = (node for node in ast.walk(loops[-1]) if isinstance(node, ast.Call) and node not in statement.parents)
    return called - {node.func.id for node in others if isinstance(node.func, ast.Name)}


def _called(code: ast.AST) -> set[str]:
    return {node.func.id for node in ast.walk(code) if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
