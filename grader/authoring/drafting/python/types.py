"""A parameter's type as `check: function` writes it: from its annotation, its values or its name."""

import ast
import re
from collections.abc import Sequence
from typing import Any

from grader.authoring.drafting.python.calls import MANY
from grader.authoring.drafting.python.solution import Solution
from grader.checks.python._shared.notation import source

COLLECTIONS = {
    **dict.fromkeys(("list", "sequence", "mutablesequence", "iterable", "collection"), "list"),
    **dict.fromkeys(("dict", "mapping", "mutablemapping"), "dict"),
    **{"set": "set", "abstractset": "set", "frozenset": "frozenset", "tuple": "tuple"},
}
MOST_CONSTANTS, MOST_FIELDS = 4, 8
DEEPEST = 8


def annotated(annotation: ast.expr | None, solution: Solution) -> str | None:
    """None unless values can be drawn from it."""
    try:
        return _translated(annotation, solution, DEEPEST)
    except (ValueError, SyntaxError):
        return None


def _translated(node: ast.expr | None, solution: Solution, depth: int) -> str:
    def inner(part: ast.expr | None) -> str:
        return _translated(part, solution, depth - 1)

    match node if depth else None:
        case ast.Name("int" | "float" | "str" | "bool" as name):
            return name
        case ast.Constant(str(text)):
            return inner(ast.parse(text, mode="eval").body)
        case ast.Constant(value) if value is None or value is ...:
            return "None" if value is None else "..."
        case ast.BinOp(left, ast.BitOr(), right):
            return f"{inner(left)} | {inner(right)}"
        case ast.Name(name) if name in solution.assigned:
            return inner(getattr(solution.assigned[name], "value", None))
        case ast.Name(name) if name in solution.classes and "TypedDict" in str(
            [*map(ast.unparse, solution.classes[name].bases)]
        ):
            fields = (each for each in solution.classes[name].body if isinstance(each, ast.AnnAssign))
            return _record({ast.unparse(each.target): inner(each.annotation) for each in fields})
        case ast.Subscript(generic, inside):
            kind = ast.unparse(generic).rpartition(".")[2].lower()
            parts = inside.elts if isinstance(inside, ast.Tuple) else [inside]
            if kind == "literal":
                return " | ".join(source(ast.literal_eval(part)) for part in parts)
            if kind in ("union", "optional"):
                return " | ".join([*map(inner, parts), *(["None"] if kind == "optional" else [])])
            if kind in COLLECTIONS:
                return f"{COLLECTIONS[kind]}[{', '.join(map(inner, parts))}]"
    raise ValueError


def inferred(values: Sequence[Any]) -> str:
    """A type that has these values. Only many values show that a length, a range or a string is fixed."""
    by_kind: dict[type, list[Any]] = {}
    for value in values:
        by_kind.setdefault(type(value), []).append(value)
    alternatives = sorted(_of_kind(kind, alike, len(values) >= MANY) for kind, alike in by_kind.items())
    return " | ".join(alternatives) or "int"


def _of_kind(kind: type, values: list[Any], are_many: bool) -> str:
    if kind is int:
        if are_many:
            return f"between({min(values)}, {max(values)})"
        return "int" if min(values) < 0 else f"between(0, {max(9, *values)})"
    if kind is str and are_many and len(set(values)) <= MOST_CONSTANTS:
        return " | ".join(map(repr, sorted(set(values))))
    if kind not in (list, tuple, set, frozenset, dict):
        return "None" if values[0] is None else kind.__name__
    length, *other_lengths = set(map(len, values))
    if kind is tuple and not other_lengths and 0 < length <= MOST_FIELDS:
        return f"tuple[{', '.join(map(inferred, zip(*values, strict=True)))}]"
    parts = [inferred([item for value in values for item in value])]
    if kind is dict:
        keys = list(values[0])
        if len(values) > 1 and 0 < length <= MOST_FIELDS and all(list(value) == keys for value in values):
            return _record({key: inferred([value[key] for value in values]) for key in keys})
        parts.append(inferred([item for value in values for item in value.values()]))
    parts += ["..."] if kind is tuple else []
    parts += [str(length), str(length)] if are_many and not other_lengths else []
    return f"{kind.__name__}[{', '.join(parts)}]"


def _record(fields: dict[Any, str]) -> str:
    return "{" + ", ".join(f"{source(key)}: {written}" for key, written in fields.items()) + "}"


def guessed(parameter: str) -> str:
    if re.fullmatch(r"s|text|word|string|name", parameter):
        return "str"
    return "list[int]" if re.fullmatch(r".+s|l|lst|list|seq|arr", parameter) else "between(0, 9)"


def is_structured(written: str) -> bool:
    """Whether it is a dict or holds collections, such as a board or a graph. Those mostly have rules of their own."""
    return bool(re.search(r"dict\[|\{|\[[^]]*\[", written))


def narrowed(written: str) -> str:
    """Without the values that a solution most often refuses: zero, negative numbers and empty collections."""
    written = re.sub(r"^(?:int|between\(0, 9\))$", "between(1, 9)", written)
    return re.sub(r"^((?:list|set|frozenset)\[(?:\w+|between\([^)]*\)))\]$", r"\1, 1, 8]", written)
