"""A predicate's signature: what its mode lines say, and the author's answers for the rest."""

import re
from dataclasses import dataclass
from typing import Any

from grader.authoring.drafting.draft import Ask, Question

Predicate = dict[str, Any]
Hint = dict[str, Any] | None
"""As runtimes/authoring/predicates.pl and hints.pl describe them."""

BUILT_IN = {"atom", "integer", "float", "var", "term", "inf"}
SMALL = "between(0, 9)"
PLDOC_TYPES = {
    "int": "integer",
    "nonneg": "between(0, 99)",
    "positive_integer": "between(1, 99)",
    "any": "term",
    "list_or_partial_list": "list",
}
USUAL_VALUES = {"boolean": "true ; false", "bool": "true ; false", "number": "integer"}
PLDOC_MODES = {"++": "+", "@": "+", "!": "+"}
NAME = re.compile(r"(?<![\w'])[A-Za-z]\w*\b(?![('])")
"""In a type: a name that takes no arguments."""


@dataclass(frozen=True)
class Argument:
    mode: str
    name: str
    type: str


def indicator(predicate: Predicate) -> str:
    return f"{predicate['name']}{'//' if predicate['is_grammar'] else '/'}{len(predicate['arguments'])}"


def head(predicate: Predicate, arguments: list[str]) -> str:
    inside = f"({', '.join(arguments)})" if arguments else ""
    return f"{predicate['name']}{inside}{'//' * predicate['is_grammar']}"


def precondition(predicate: Predicate, arguments: list[Argument]) -> str | None:
    """Mode lines for two directions promise nothing of a query that gives neither."""
    needs = [
        ", ".join(
            f"nonvar({argument.name})"
            for argument, declared in zip(arguments, line, strict=True)
            if argument.mode == "?" and _mode(declared) == "+"
        )
        for line in predicate["mode_lines"]
    ]
    return " ; ".join(dict.fromkeys(needs)) if needs and all(needs) else None


class Signatures:
    """`types` gains each named type at its first use."""

    def __init__(self, ask: Ask, types: dict[str, str]) -> None:
        self._ask = ask
        self._types = types

    def arguments(self, predicate: Predicate) -> list[Argument]:
        arguments: list[Argument] = []
        for index, seen in enumerate(predicate["arguments"]):
            declared = [line[index] for line in predicate["mode_lines"]]
            names = (*(each["name"] for each in declared), seen["name"])
            name = next((n for n in names if n and n not in (a.name for a in arguments)), f"Arg{index + 1}")
            about = f"{indicator(predicate)}: {name}"
            modes = {_mode(each) for each in declared} - {None}
            mode = str(modes.pop()) if len(modes) == 1 else "?" if modes else self._mode(about, predicate, index)
            written = next((each["type"] for each in declared if each["type"]), None)
            type_ = self.type(about, name.lower(), written, seen["hint"], is_given=mode == "+")
            # A computed float can be compared with the solution's, but not handed back in.
            arguments.append(Argument("--" if type_ == "float" and mode in "-?" else mode, name, type_))
        return arguments

    def type(self, about: str, noun: str, written: str | None, hint: Hint, *, is_given: bool = True) -> str:
        type_ = written and NAME.sub(lambda name: PLDOC_TYPES.get(name[0], name[0]), written)
        if not type_ or any(name == "list" or name[0].isupper() for name in NAME.findall(type_)):
            if type_ and type_.startswith("list") and (not hint or hint["kind"] != "list"):
                hint = {"kind": "list", "item": None}
            type_ = self._ask(Question(f"{about} has the type", self._suggestion(hint, noun, is_given=is_given)))
        if choices := re.fullmatch(r"oneof\(\[(.*)\]\)", type_):
            type_ = choices[1].replace(", ", " ; ")
        if ";" in type_:
            name = next(name for name in (noun, *(f"{noun}{n}" for n in range(2, 999))) if self._is_free(name, type_))
            self._types[name], type_ = type_, name
        for name in NAME.findall(type_):
            if name not in BUILT_IN and name not in self._types:
                inner = hint.get("item", hint) if hint and name != type_ else hint
                suggestion = USUAL_VALUES.get(name) or self._values(inner, name)
                self._types[name] = self._ask(Question(f"The values of the type {name} are", suggestion))
        return type_

    def _is_free(self, name: str, values: str) -> bool:
        return name not in {*BUILT_IN, "list", "set"} and self._types.get(name, values) == values

    def _mode(self, about: str, predicate: Predicate, index: int) -> str:
        hint, count = predicate["arguments"][index]["hint"], len(predicate["arguments"])
        suggestion = "?" if hint and hint["kind"] == "constants" else "-" if 0 < index == count - 1 else "+"
        text = f"{about} is given always (+), sometimes (? or -) or never (--)"
        return self._ask(Question(text, suggestion, ("+", "?", "-", "--")))

    def _suggestion(self, hint: Hint, noun: str, *, is_given: bool = True) -> str:
        match hint:
            case {"kind": "number"}:
                return SMALL if is_given else "integer"
            case {"kind": "list", "item": item}:
                return f"list({self._suggestion(item, 'item')})"
            case {"kind": "constants" | "terms" as kind}:
                known = (name for name, values in self._types.items() if values == self._values(hint, name))
                fresh = "thing" if kind == "constants" or re.fullmatch(r"arg\d+|.", noun) else noun
                return next(known, None) or next(
                    n for n in (fresh, f"{fresh}{len(self._types)}") if self._is_free(n, "")
                )
        return "atom"

    def _values(self, hint: Hint, name: str) -> str:
        match hint:
            case {"kind": "constants", "values": values}:
                return " ; ".join(values)
            case {"kind": "terms", "shapes": shapes}:
                return " ; ".join(_shape(shape, name) for shape in shapes)
            case {"kind": "number" | "list"}:
                return self._suggestion(hint, name)
        return "a ; b ; c"


def _mode(declared: dict[str, Any]) -> str | None:
    mode: str | None = declared["mode"]
    return mode and PLDOC_MODES.get(mode, mode)


def _shape(shape: dict[str, Any], own_type: str) -> str:
    simple = {"same": own_type, "number": SMALL, "list": "list(atom)"}
    parts = [simple.get(hint and hint["kind"], "atom") for hint in shape["arguments"]]
    return f"{shape['name']}({', '.join(parts)})" if parts else str(shape["name"])
