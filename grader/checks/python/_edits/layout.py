"""Repairs that move a statement, or change the keyword of a compound one."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from grader.checks.python._edits.source import FUNCTIONS, Source, Statement, named_edit
from grader.model.edits import Edit, Splice

BLOCKS = (ast.If, ast.For, ast.While)
OTHER_KEYWORDS = {"if": ("while", "elif"), "elif": ("if",), "while": ("if",)}
LEAVING = (ast.Return, ast.Break, ast.Continue, ast.Raise)


def changes_of_layout(source: Source, statement: Statement) -> Iterator[Edit]:
    node, line = statement.node, statement.node.lineno
    start = source.span(node)[0]
    keyword = next((word for word in OTHER_KEYWORDS if source.text.startswith(word, start)), "")
    for other in OTHER_KEYWORDS.get(keyword, ()) if isinstance(node, ast.If | ast.While) else ():
        splice = Splice(start, start + len(keyword), other)
        yield named_edit(statement, line, [splice], f"`{keyword}` changed to `{other}`", 0.5)
    if isinstance(node, FUNCTIONS):
        yield from _fresh_defaults(source, statement, node)
    elif _margin(source, node) is not None and not source.text.startswith("elif ", start):
        for splices, kind, likelihood in _moves(source, statement):
            yield named_edit(statement, line, splices, kind, likelihood)
        yield from _added_exits(source, statement)


def _moves(source: Source, statement: Statement) -> Iterator[tuple[list[Splice], str, float]]:
    node, block, parent = statement.node, statement.block, statement.parent
    place = block.index(node)
    start, end = _lines(source, node)
    gone = Splice(start, end, "" if len(block) > 1 else f"{_margin(source, node)}pass\n")

    def moved(to: int, beside: ast.stmt) -> list[Splice]:
        text = _reindented(source, node, _margin(source, beside) or "")
        if to == end:
            return [Splice(start, end, gone.text + text)]
        return [gone, Splice(to, to, f"\n{text}" if to > len(source.text) else text)]

    if parent and isinstance(parent.node, BLOCKS):
        before, after = _lines(source, parent.node)
        if node is block[-1]:
            yield moved(after, parent.node), "a statement moved out of its block", 0.75
        yield moved(before, parent.node), "a statement moved before its block", 0.5
    if place and isinstance(earlier := block[place - 1], BLOCKS):
        yield moved(_lines(source, earlier.body[-1])[1], earlier.body[-1]), "a statement moved into a block", 0.6
    for later in block[place + 1 : place + 2]:
        yield moved(_lines(source, later)[1], node), "two statements swapped", 0.5
        if isinstance(later, BLOCKS):
            yield moved(_lines(source, later.body[0])[0], later.body[0]), "a statement moved into a block", 0.5


def _added_exits(source: Source, statement: Statement) -> Iterator[Edit]:
    """At the end of a branch in a loop."""
    node, outer = statement.node, [each.node for each in statement.ancestors]
    is_in_loop = any(isinstance(each, ast.For | ast.While) for each in outer)
    if is_in_loop and isinstance(outer[0], ast.If) and node is statement.block[-1] and not isinstance(node, LEAVING):
        end = _lines(source, node)[1] - 1
        for word in ("break", "continue"):
            splice = Splice(end, end, f"\n{_margin(source, node)}{word}")
            yield replace(named_edit(statement, node.lineno, [splice], f"`{word}` added", 0.4), is_addition=True)


def _fresh_defaults(
    source: Source, statement: Statement, function: ast.FunctionDef | ast.AsyncFunctionDef
) -> Iterator[Edit]:
    """A list as a default argument is shared by all calls."""
    if (margin := _margin(source, function.body[0])) is None:
        return
    at = _lines(source, function.body[0])[0]
    for parameter, default in zip(reversed(function.args.args), reversed(function.args.defaults), strict=False):
        if isinstance(default, ast.List | ast.Dict | ast.Set | ast.Call):
            name = parameter.arg
            fresh = f"{margin}{name} = {ast.unparse(default)} if {name} is None else {name}\n"
            splices = [Splice(*source.span(default), "None"), Splice(at, at, fresh)]
            yield named_edit(statement, default.lineno, splices, "a default made anew for each call", 1)


def _margin(source: Source, node: ast.stmt) -> str | None:
    """Its indentation, or None if it does not begin its line."""
    before = source.lines[node.lineno - 1][: node.col_offset]
    return None if before.strip() else before


def _lines(source: Source, node: ast.stmt) -> tuple[int, int]:
    """The span of its whole lines, with the last line feed."""
    return source.starts[node.lineno - 1], source.starts[node.end_lineno or node.lineno]


def _reindented(source: Source, node: ast.stmt, margin: str) -> str:
    old = _margin(source, node) or ""
    return "".join(f"{margin}{line.removeprefix(old)}\n" for line in source.lines[node.lineno - 1 : node.end_lineno])
