"""Makes a program from a notebook fail as the notebook does: a syntax error stops only its own cell."""

from __future__ import annotations

import _ast as ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HEADING = "# %% [cell "
"""As `grader.model.cells` writes it."""


def without_broken_cells(text: str) -> str:
    """Every line keeps its number. Any other program is returned as it is."""
    if not text.startswith(HEADING) or _compiles(text):
        return text
    cells = (cell.split("\n")[1:] for cell in text.split(f"\n{HEADING}"))
    return "\n".join(line for cell in cells for line in ["", *_runnable(cell)])


def _runnable(lines: list[str]) -> list[str]:
    text = "\n".join([*lines, ""])
    try:
        compile(text, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        # Each definition fails in its own place, so that the report can say why it is missing.
        cause = f"{error.msg}, in line {error.lineno} of this cell"
        return [f"raise SyntaxError({cause!r})" if line.startswith(("def ", "class ")) else "" for line in lines]
    # Only Jupyter allows `await` outside a function.
    tree: Any = compile(text, "<cell>", "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    for statement in tree.body:
        if not _compiles(ast.Module([statement], [])):
            first, last = statement.lineno, statement.end_lineno
            lines[first - 1 : last] = [""] * (last - first + 1)
    return lines


def _compiles(code: str | ast.Module) -> bool:
    try:
        compile(code, "<cell>", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True
