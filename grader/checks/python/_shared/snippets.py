"""Joins an adapter and a finding's lines into one script, which runs beside the student's own files."""

import ast
import re
import symtable
import textwrap
from collections.abc import Sequence

ALL_ARGUMENTS = 1000
"""The `split` of a method whose arguments all go to the constructor."""
WORD = re.compile(r"\w+")
MAIN_GUARD = re.compile(r"""if\s+__name__\s*==\s*["']__main__["']""")


def import_line(path: str, name: str) -> str:
    module = path.removesuffix(".py").replace("/", ".")
    if all(part.isidentifier() for part in module.split(".")):
        return f"from {module} import {name}"
    return f"{name} = __import__({module!r}).{name}"


def with_adapter(adapter: str, names: Sequence[str], lines: Sequence[str]) -> list[str]:
    """As much of the adapter as these names need, and then the lines."""
    head, body = _needed_part(adapter, names), "\n".join(lines).strip("\n")
    if _top_level_names(head) & _top_level_names(body):  # such as a variable `csp` beside the student's module `csp`
        body = f"def show_fault():\n{textwrap.indent(body, '    ')}\n\n\nshow_fault()"
    return [head, "", "", body]


def with_method(name: str, split: int | None, lines: Sequence[str]) -> list[str]:
    """Lines that call `Class.method` as a function, changed to make the instance. See the runtime's methods.py."""
    owner, _, method = name.partition(".")
    if split is None or split < 0:
        return list(lines)
    calls = re.compile(rf"""("[^"]*"|'[^']*')|\b{re.escape(name)}\b""")
    stand_in = f"{owner}().{method}" if split == 0 else f"call_{method}"
    changed = [calls.sub(lambda match: match[1] or stand_in, line) for line in lines]
    if split == 0:
        return changed
    made = f"{owner}(*arguments[:{split}]).{method}(*arguments[{split}:])"
    if split >= ALL_ARGUMENTS:
        made = f"{owner}(*arguments).{method}()"
    return [f"def {stand_in}(*arguments): return {made}", *changed]


def _needed_part(text: str, names: Sequence[str]) -> str:
    """Without its docstring, its own demo, and the functions and classes that nothing leads to."""
    tree, lines = ast.parse(text), text.split("\n")
    spans = {node: slice(node.lineno - 1, node.end_lineno) for node in tree.body}
    dropped = [node for node in tree.body if MAIN_GUARD.match(lines[node.lineno - 1])]
    dropped += tree.body[:1] if ast.get_docstring(tree) else []
    unused = [
        node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.decorator_list
    ]
    used = [node for node in tree.body if node not in unused and node not in dropped]
    words = set(names)
    while True:
        words.update(word for node in used for word in WORD.findall(ast.unparse(node)))
        if not (used := [node for node in unused if node.name in words]):
            break
        unused = [node for node in unused if node not in used]
    for node in sorted([*dropped, *unused], key=lambda node: -node.lineno):
        del lines[spans[node]]
    return re.sub(r"\n{4,}(?=\S)", "\n\n\n", "\n".join(lines)).strip("\n")


def _top_level_names(text: str) -> set[str]:
    try:
        symbols = symtable.symtable(text, "snippet", "exec").get_symbols()
    except (SyntaxError, RecursionError, MemoryError):  # a value too large to write out
        return set()
    # Importing the same module twice does no harm.
    return {each.get_name() for each in symbols if each.is_local() and each.get_name() != "random"}
