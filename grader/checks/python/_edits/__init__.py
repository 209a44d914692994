"""Small edits of a Python file: the slips that make mutants, and the further changes that only repair."""

from collections.abc import Iterator
from itertools import chain

from grader.checks.python._edits.expressions import REVERSALS, changes_of_expressions
from grader.checks.python._edits.layout import changes_of_layout
from grader.checks.python._edits.slips import slips_in
from grader.checks.python._edits.source import Source, Statement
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
    changes = chain(slips_in(statement), changes_of_expressions(source, statement))
    distinct: dict[object, Edit] = {}
    try:
        for edit in chain((source.edit(statement, change) for change in changes), changes_of_layout(source, statement)):
            distinct.setdefault(edit.splices, edit)
    except RecursionError:  # it is nested too deeply to be written out
        return []
    return list(distinct.values())
