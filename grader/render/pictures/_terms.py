"""Prolog terms as JSON: a number, a string for an atom, a list, None for a variable, or {"name", "args"}."""

from typing import Any

Term = Any


def arguments(term: Term) -> list[Term]:
    """The items of a list or the arguments of a compound term; nothing for the rest."""
    if isinstance(term, dict):
        term = term.get("args")
    return term if isinstance(term, list) else []


def name(term: Term) -> str:
    """What stands at a term's root."""
    if term is None:
        return "_"
    if isinstance(term, list):
        return "[…]" if term else "[]"
    return str(term.get("name", "?") if isinstance(term, dict) else term)


def is_compound(term: Term) -> bool:
    return bool(arguments(term))


def pairs(term: Term) -> list[tuple[str, str]] | None:
    """The names in a list such as `[a-b, c-d]` or `[next(a, b)]`, or None if it is anything else."""
    if not isinstance(term, list):
        return None
    items = [arguments(item) for item in term]
    if any(len(item) != 2 or any(map(is_compound, item)) for item in items):
        return None
    return [(name(left), name(right)) for left, right in items]
