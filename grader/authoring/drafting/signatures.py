"""A predicate's signature: what its mode lines say, and the author's answers for the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from grader.authoring.drafting.draft import Ask, Question

Predicate = dict[str, Any]
Hint = dict[str, Any] | None
"""As runtimes/authoring/predicates.pl and hints.pl describe them."""

BUILT_IN = {"atom", "integer", "float", "var", "term", "inf"}
SMALL = "between(0, 9)"
PLDOC_TYPES = {
    "int": "integer",
    "number": "integer",
    "nonneg": "between(0, 99)",
    "positive_integer": "between(1, 99)",
    "any": "term",
    "list_or_partial_list": "list",
}
USUAL_VALUES = {"boolean": "true ; false", "bool": "true ; false", "pair": "atom-between(0, 9)"}
USUAL_NAMES = {"list": "List", "number": "N", "goal": "Goal", "terms": "Term"}
BLANK_MODES = {"certain": ("+", "?"), "possible": ("?",), "none": ()}
"""A `+` list whose items pass through `between/3` or `member/2` is more likely checked than filled."""
SELF = "'$self'"
PLDOC_MODES = {"++": "+", "@": "+", "!": "+"}
PLDOC_GOALS = {"callable", "goal"}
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
    suffix = "//" if predicate["is_grammar"] else ""
    return f"{predicate['name']}{inside}{suffix}"


def signature(predicate: Predicate, arguments: list[Argument]) -> str:
    return head(predicate, [f"{each.mode}{each.name}:{each.type}" for each in arguments])


def narrower(arguments: list[Argument]) -> Iterator[list[Argument]]:
    """Signatures that ask less of a solution, from the mildest."""

    def with_numbers(numbers: str, each: Argument) -> Argument:
        wide = r"\binteger\b|between\((?:[01]|-\d+), 99?\)"
        return replace(each, type=re.sub(wide, numbers, each.type)) if each.mode == "+" else each

    one_way = [replace(each, mode={"-": "--"}.get(each.mode, each.mode)) for each in arguments]
    seen = [arguments]
    for modes, numbers in ((arguments, SMALL), (one_way, r"\g<0>"), (one_way, SMALL), (one_way, "between(1, 6)")):
        if (changed := [with_numbers(numbers, each) for each in modes]) not in seen:
            seen.append(changed)
            yield changed


def precondition(predicate: Predicate, arguments: list[Argument]) -> str | None:
    """With mode lines for two directions, a precondition that excludes queries which fit neither."""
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
    """Builds signatures, asking the author for what is missing. Adds each named type to `types`."""

    def __init__(self, ask: Ask, types: dict[str, str]) -> None:
        self._ask = ask
        self._types = types

    def arguments(self, predicate: Predicate) -> list[Argument]:
        arguments: list[Argument] = []
        for index, seen in enumerate(predicate["arguments"]):
            declared, hint = [line[index] for line in predicate["mode_lines"]], seen["hint"]
            usual = USUAL_NAMES.get(_kind(hint), "Arg")
            names = (*(each["name"] for each in declared), seen["name"], hint and usual, f"{usual}{index + 1}")
            name = next(n for n in (*names, f"Arg{index + 1}") if n and n not in (a.name for a in arguments))
            about = f"{indicator(predicate)}: {name}"
            modes = {_mode(each) for each in declared} - {None}
            if not modes:
                modes = {self._mode(about, predicate, index)}
            mode = str(modes.pop()) if len(modes) == 1 else "?"
            written = next((each["type"] for each in declared if each["type"] not in (None, *PLDOC_GOALS)), None)
            type_ = self.type(about, name.lower(), written, self._with_blanks(hint, mode), is_given=mode in "+:")
            # A computed float can be compared with the solution's, but not handed back in.
            arguments.append(Argument("--" if "float" in type_ and mode in "-?" else mode, name, type_))
        return arguments

    def type(self, about: str, noun: str, written: str | None, hint: Hint, *, is_given: bool = True) -> str:
        if written in ("number", "nonneg", "positive_integer") and not is_given:
            written = "float" if _kind(hint) == "float" else "integer"
        type_ = written and NAME.sub(lambda name: PLDOC_TYPES.get(name[0], name[0]), written)
        if not type_ or any(name == "list" or name[0].isupper() for name in NAME.findall(type_)):
            if type_ and type_.startswith("list") and _kind(hint) != "list":
                hint = {"kind": "list", "item": None}
            type_ = self._ask(Question(f"{about} has the type", self._suggestion(hint, noun, is_given=is_given)))
        if choices := re.fullmatch(r"oneof\(\[(.*)\]\)", type_):
            type_ = choices[1].replace(", ", " ; ")
        if ";" in type_:
            name = self._name_for(type_, noun)
            self._types[name], type_ = type_, name
        for name in NAME.findall(type_):
            if name not in BUILT_IN and name not in self._types:
                inner = hint
                while inner and "item" in inner and name != type_:
                    inner = inner["item"]
                self._types[name] = self._ask(Question(f"The values of the type {name} are", self._values(inner, name)))
        return type_

    def _name_for(self, values: str, noun: str) -> str:
        """The name that these values have already, or else a free one."""
        known = (name for name, own in self._types.items() if own == values.replace(SELF, name))
        taken = {*BUILT_IN, "list", "set", *self._types, *NAME.findall(values)}
        return next(known, None) or next(n for n in (noun, *(f"{noun}{n}" for n in range(2, 999))) if n not in taken)

    def _mode(self, about: str, predicate: Predicate, index: int) -> str:
        kinds = [_kind(each["hint"]) for each in predicate["arguments"]]
        if kinds[index] == "goal":
            return ":"
        is_last = index == len(kinds) - 1
        if kinds[index] == "constants":
            suggestion = "?"
        elif kinds == ["", "list"]:  # as member/2
            suggestion = "+" if is_last else "?"
        else:
            is_result = (is_last and not predicate["prints"]) or kinds[0] == "constants"
            suggestion = "-" if index and is_result else "+"
        text = f"{about} is given always (+), sometimes (? or -) or never (--)"
        return self._ask(Question(text, suggestion, ("+", "?", "-", "--")))

    def _suggestion(self, hint: Hint, noun: str, *, is_given: bool = True) -> str:
        match hint:
            case {"kind": "number" | "float" as kind, "range": [low, high]}:
                if is_given:
                    return f"between({low}, {high})"
                return "integer" if kind == "number" else "float"
            case {"kind": "list", "item": item}:
                return f"list({self._suggestion(item, 'item', is_given=is_given)})"
            case {"kind": kind, "values": values}:
                is_descriptive = kind != "constants" and not re.fullmatch(r"(arg|term)\d*|.\w?", noun)
                generic = "goal" if kind == "goal" else "thing"
                return self._name_for(values, noun if is_descriptive else generic)
        return "atom"

    def _with_blanks(self, hint: Hint, mode: str) -> Hint:
        """Adds `var` to the items of a list that comes partly filled. A result has no blanks: it is unbound whole."""
        if not hint or hint["kind"] != "list":
            return hint
        item = self._with_blanks(hint["item"], mode)
        if mode in BLANK_MODES[hint["blanks"]] and _kind(item) != "list":
            filled = item["values"] if item and "values" in item else self._suggestion(item, "item")
            item = {"kind": "terms", "values": f"{filled} ; var"}
        return hint | {"item": item}

    def _values(self, hint: Hint, name: str) -> str:
        if hint and "values" in hint:
            return str(hint["values"]).replace(SELF, name)
        return USUAL_VALUES.get(name) or (self._suggestion(hint, name) if hint else "a ; b ; c")


def _kind(hint: Hint) -> str:
    return str(hint["kind"]) if hint else ""


def _mode(declared: dict[str, Any]) -> str | None:
    mode: str | None = declared["mode"]
    return mode and PLDOC_MODES.get(mode, mode)
