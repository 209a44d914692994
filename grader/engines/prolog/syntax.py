"""Quotes text for a Prolog goal, so that it is never read as code."""

from collections.abc import Iterable

ESCAPES = {code: f"\\x{code:x}\\" for code in (*range(0x20), 0x7F, *b"\\'`")} | {ord("\n"): "\\n"}


def string(text: str) -> str:
    """In back quotes, which a request reads as a string whatever double quotes mean to the program."""
    return f"`{text.translate(ESCAPES)}`"


def atom(text: str) -> str:
    return f"'{text.translate(ESCAPES)}'"


def indicators(predicates: Iterable[str]) -> list[str]:
    """Each `name/arity` as a term."""
    return [f"{atom(name)}/{int(arity)}" for name, _, arity in (each.rpartition("/") for each in predicates)]


def items(terms: Iterable[str]) -> str:
    """A list of terms that are Prolog text already."""
    return f"[{','.join(terms)}]"
