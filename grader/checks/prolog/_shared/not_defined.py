"""Findings for an undefined predicate, with the likely cause: a typo, another arity or a syntax error."""

import difflib
import re
from collections.abc import Iterator
from contextlib import suppress

from pydantic import BaseModel, ValidationError

from grader.checks.prolog._shared.declaration import Declaration
from grader.checks.prolog._shared.sessions import Program
from grader.model.report import Finding
from grader.model.wording import counted

SWALLOWING = ("syntax_error", "built_in", "load_error")
LONGEST_CLAUSE = 30
"""How many lines after a head an error may be reported, and still be in that clause."""


class Definition(BaseModel):
    name: str
    arity: int
    file: str
    line: int


def not_loaded(program: Program, database: str | None) -> Finding:
    crashed = program.load(database).stopped in ("crash", None)
    return Finding(
        kind="error" if crashed else "no_termination",
        message="Prolog crashes while it loads your program." if crashed else "Loading your program does not end.",
        file=next(iter(program.texts), None),
        hint="Look at its directives, and at any clause for `term_expansion/2` or `goal_expansion/2`.",
    )


def not_defined(program: Program, declaration: Declaration, database: str | None) -> Finding:
    plain = Finding(
        kind="not_defined", message=f"`{declaration.shown}` is not defined.", file=next(iter(program.texts), None)
    )
    for file, lines, hint in _causes(program, declaration, database):
        return plain.model_copy(update={"file": file, "lines": lines, "hint": hint})
    return plain


def _causes(program: Program, wanted: Declaration, database: str | None) -> Iterator[tuple[str, tuple[int, ...], str]]:
    """Possible causes as file, lines and hint, the likeliest first."""
    notes = [note for note in program.load(database).notes if note.note in SWALLOWING]
    heads = list(_heads(program, wanted.name))
    for file, line, written in heads:
        errors = [note for note in notes if note.file == file and line <= note.line <= line + LONGEST_CLAUSE]
        if written[0].isupper() and not wanted.name[0].isupper():
            yield file, (line,), f"`{written}` begins with a capital letter, which makes it a variable."
        elif errors and written == wanted.name and not _defined_at(program, database, file, line):
            yield file, tuple(sorted({line, errors[0].line})), f"Its clause did not load. {errors[0].message}"

    defined = list(definitions(program, database))
    for other in defined:
        if other.name == wanted.name:
            count = counted(other.arity, "argument")
            yield other.file, (other.line,), f"Your `{other.name}` has {count}, and this one needs {wanted.arity}."
    for file, line, written in heads:
        errors = [note for note in notes if note.file == file and line - LONGEST_CLAUSE <= note.line < line]
        if errors and written == wanted.name:
            hint = f"The error before it swallowed its clause: is a full stop missing? {errors[-1].message}"
            yield file, (errors[-1].line, line), hint
    similar = {other.name.lower(): other for other in defined if other.arity == wanted.arity}
    for name in difflib.get_close_matches(wanted.name.lower(), similar, 1, 0.7):
        other = similar[name]
        yield other.file, (other.line,), f"You define `{other.name}/{other.arity}`. Did you mean `{wanted.name}`?"


def _heads(program: Program, name: str) -> Iterator[tuple[str, int, str]]:
    """Lines that begin with the name in any case. A search of the text, since Prolog could not read them."""
    head = re.compile(rf"({re.escape(name)})\b", re.IGNORECASE)
    for file, text in program.texts.items():
        for number, line in enumerate(text.split("\n"), 1):
            if found := head.match(line):
                yield file, number, found[1]


def _defined_at(program: Program, database: str | None, file: str, line: int) -> bool:
    return any((other.file, other.line) == (file, line) for other in definitions(program, database))


def definitions(program: Program, database: str | None) -> Iterator[Definition]:
    for record in program.definitions(database):
        with suppress(ValidationError):
            yield Definition.model_validate(record)
