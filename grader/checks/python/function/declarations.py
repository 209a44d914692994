"""Reads types that are written as Python's annotations are."""

import ast
import math
from typing import Any

from grader.checks.python.function import types
from grader.checks.python.function.shrinking import complexity
from grader.checks.python.function.types import Type
from grader.model.errors import AuthorError
from grader.model.material import From, Material

LETTERS = "abcAB 1,"
PLAIN: dict[str, Type] = {
    "int": types.Integer(),
    "integer": types.Integer(),
    "float": types.Float(),
    "bool": types.Either([types.Constant(False), types.Constant(True)]),
    "str": types.Text(LETTERS),
}
COLLECTIONS: dict[str, type] = {"list": list, "sorted": list, "set": set, "frozenset": frozenset}
FORMS = (
    "`int`, `float`, `bool`, `str`, a constant, `between(1, 9)`, `text('ab')`, `list[T]`, `sorted[T]`, `set[T]`, "
    "`tuple[A, B]`, `tuple[T, ...]`, `dict[K, V]`, a record `{name: str, age: int}`, `A | B`, or a name from `types`"
)


class Declarations:
    def __init__(self, material: Material) -> None:
        self._written = material.types
        self._named: dict[str, Type] = {}
        self._open: set[str] = set()

    def read(self, text: str, key: str | tuple[str, ...]) -> Type:
        """Raises `AuthorError`, blaming `key`."""
        try:
            statements = ast.parse(text.strip()).body  # `A ; B` is two statements
            alternatives = [self._type(each.value if isinstance(each, ast.Expr) else each) for each in statements]
            return alternatives[0] if len(alternatives) == 1 else types.Either([alternatives[0], *alternatives[1:]])
        except (SyntaxError, IndexError):
            raise AuthorError(f"`{text}` is not a type. Use {FORMS}.", key) from None
        except (ValueError, TypeError) as error:
            raise AuthorError(str(error), key) from None

    def _type(self, node: ast.AST) -> Type:
        found: Type | None
        match node:
            case ast.Name(id=name) if name in self._written:
                return self._by_name(name)
            case ast.Name(id=name) if name in PLAIN:
                return PLAIN[name]
            case ast.Constant(value=None | int() | float() | str()) | ast.UnaryOp(ast.USub(), ast.Constant()):
                return types.Constant(ast.literal_eval(node))
            case ast.Dict(keys, values) if None not in keys:
                return types.DictRecord(
                    {self._key(key): self._type(each) for key, each in zip(keys, values, strict=True)}
                )
            case ast.Tuple(parts):
                return types.Record([self._type(part) for part in parts])
            case ast.List() | ast.Set() | ast.Call(ast.Name("set"), [], []):
                found = _constant(node)
            case ast.BinOp(left, ast.BitOr(), right):
                sides = self._type(left), self._type(right)
                flat = [each.alternatives if isinstance(each, types.Either) else [each] for each in sides]
                return types.Either([*flat[0], *flat[1]])
            case ast.Subscript(ast.Name(id=name), ast.Tuple(parts)) | ast.Call(ast.Name(id=name), parts, []):
                found = self._applied(name, parts)
            case ast.Subscript(ast.Name(id=name), part):
                found = self._applied(name, [part])
            case _:
                found = None
        if found is None:
            raise ValueError(f"`{ast.unparse(node)}` is not a type. Use {FORMS}.")
        return found

    def _key(self, node: Any) -> object:
        """A record's key. A bare name stands for that string."""
        if isinstance(node, ast.Name) and (node.id in PLAIN or node.id in self._written):
            remedy = f"Write `dict[{node.id}, V]` for keys of that type, or `'{node.id}'` for this one key."
            raise ValueError(f"the key `{node.id}` is the name of a type. {remedy}")
        if isinstance(node, ast.Name):
            return node.id
        if (key := _constant(node)) is None or isinstance(key.value, list | set | dict):
            raise ValueError(f"`{ast.unparse(node)}` cannot be a record's key. Use a name or a constant.")
        return key.value

    def _applied(self, name: str, parts: list[ast.expr]) -> Type | None:
        match name, parts:
            case "between", [_, _]:
                return types.Integer(*_range(parts))
            case "Literal", [_, *_]:
                return types.Either([self._type(part) for part in parts])
            case "text", [ast.Constant(value=str(alphabet)), *lengths] if alphabet:
                return types.Text(alphabet, *_lengths(lengths))
            case "tuple", [item, ast.Constant(value=more), *lengths] if more is ...:
                return types.Collection(tuple, self._type(item), *_lengths(lengths))
            case "tuple", _:
                return types.Record([self._type(part) for part in parts])
            case "dict", [key, value, *lengths]:
                return types.Collection(dict, types.Record([self._type(key), self._type(value)]), *_lengths(lengths))
            case _, [item, *lengths] if name in COLLECTIONS:
                return types.Collection(COLLECTIONS[name], self._type(item), *_lengths(lengths), name == "sorted")
        return None

    def _by_name(self, name: str) -> Type:
        if name in self._open:
            return types.Recursion(name, self._named)
        if name not in self._named:
            if isinstance(written := self._written[name], From):
                remedy = "Write the type's alternatives, or give the problem `inputs`."
                raise AuthorError(f"`from` and `generator` are for Prolog. {remedy}", ("types", name))
            self._open.add(name)
            self._named[name] = self.read(" ; ".join(written), ("types", name))
            self._open.remove(name)
        return self._named[name]


def _constant(node: ast.expr) -> types.Constant | None:
    try:
        value = ast.literal_eval(node)
        complexity(value)  # refuses bytes and complex numbers
    except (ValueError, TypeError):
        return None
    return types.Constant(value)


def _lengths(parts: list[ast.expr]) -> tuple[int, float]:
    shortest, longest = _range(parts) if parts else (0, math.inf)
    if not 0 <= shortest <= 1000:
        raise ValueError("the shortest length must be from 0 to 1000.")
    return shortest, longest


def _range(parts: list[ast.expr]) -> tuple[int, int]:
    words = [ast.unparse(part) for part in parts]
    if len(words) != 2 or not all(word.removeprefix("-").isdigit() for word in words) or int(words[0]) > int(words[1]):
        raise ValueError(f"`{', '.join(words)}` must be two whole numbers, the lower first.")
    return int(words[0]), int(words[1])
