"""Runs typed code among the program's names, and shows the last value as a notebook does."""

from __future__ import annotations

import ast
import io
import os
import sys
import traceback

from ..program import FOLDER, WORK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

PRINTED = f"{WORK}/printed"
"""A file, so that it outlasts a worker that is stopped at its budget."""
MOST_PRINTED = 10_000
"""Characters, for each of the output and the value."""
TYPED = "<query>"


class Printed(io.TextIOBase):
    def __init__(self) -> None:
        self._file = os.open(PRINTED, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= MOST_PRINTED:
            kept = clipped(text, MOST_PRINTED - len(self.text))
            self.text += kept
            os.write(self._file, kept.encode(errors="replace"))
        return len(text)


def call(modules: list[ModuleType], case: tuple[list[str], str, dict[str, str]] | None, settings: None) -> object:
    """For each piece of code, its output and its traceback. With no case, what the last piece printed."""
    if case is None:
        with open(PRINTED, encoding="utf-8", errors="replace") as file:
            return file.read()
    pieces, stdin, files = case
    write_files(files)
    sys.stdin = io.StringIO(stdin)
    names: dict[str, Any] = {module.__name__: module for module in modules}
    for module in reversed(modules):
        names.update(module.__dict__)
    return [_run(piece, names) for piece in pieces]


def write_files(files: dict[str, str]) -> None:
    for name, text in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "wb") as file:
            file.write(text.encode())


def clipped(text: str, most: int = MOST_PRINTED) -> str:
    return text if len(text) <= most else f"{text[:most]}\n… (the rest is not shown)\n"


def _run(code: str, names: dict[str, Any]) -> tuple[str, str]:
    sys.stdout = sys.stderr = printed = Printed()
    try:
        tree = ast.parse(code, TYPED)
        last = tree.body[-1] if tree.body else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, TYPED, "exec", dont_inherit=True), names)
        if not isinstance(last, ast.Expr):
            return printed.text, ""
        value = eval(compile(ast.Expression(last.value), TYPED, "eval", dont_inherit=True), names)
        return printed.text + ("" if value is None else clipped(f"{value!r}\n")), ""
    except MemoryError:
        raise
    except BaseException as error:
        return printed.text, _traceback(error)


def _traceback(error: BaseException) -> str:
    """With the program's frames only."""
    # As tuples, frames get no line of carets, which would wrap on a phone.
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        (each.filename, each.lineno or 0, each.name, each.line) for each in frames if each.filename.startswith(FOLDER)
    ]
    calls = ["Traceback (most recent call last):\n", *traceback.format_list(own)[-12:]] if own else []
    return clipped("".join([*calls, *traceback.format_exception_only(error)]).replace(f"{FOLDER}/", ""))
