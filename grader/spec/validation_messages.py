"""Turns pydantic's errors into sentences that say what to change."""

import difflib
import re
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from grader.model.wording import suggestion
from grader.spec.document import KeyPath
from grader.spec.keys import keys_of

MOST_MISTAKES = 50
"""The most that are reported at once."""


def validation_messages(error: ValidationError, model: type[BaseModel], data: Any) -> Iterator[tuple[KeyPath, str]]:
    """One message for each place in `data` that is wrong."""
    details = error.errors()[: 10 * MOST_MISTAKES]  # one mistake can fail every branch of a union
    misspelt = [str(detail["loc"][-1]) for detail in details if detail["type"] == "extra_forbidden"]
    by_place: dict[KeyPath, ErrorDetails] = {}
    for detail in details:
        if detail["type"] == "missing" and difflib.get_close_matches(str(detail["loc"][-1]), misspelt, cutoff=0.75):
            continue
        by_place.setdefault(_place(detail, data), detail)
    for place, detail in by_place.items():
        # Each branch of a union complains; the one that got furthest into the value is the one that was meant.
        if not any(other != place and other[: len(place)] == place for other in by_place):
            yield place, _message(detail, place, model)


def _place(detail: ErrorDetails, data: Any) -> KeyPath:
    """The error's location, without the names that pydantic gives to the branches of a union."""
    place: list[str | int] = []
    for step in detail["loc"]:
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            place.append(step)
            data = data[step]
    return (*place, detail["loc"][-1]) if detail["type"] == "missing" else tuple(place)


def _message(detail: ErrorDetails, place: KeyPath, model: type[BaseModel]) -> str:
    names = [step for step in place if isinstance(step, str)]
    key = f"`{names[-1]}`" if names else "this"
    subject = f"each item of {key}" if place and isinstance(place[-1], int) else key
    value = detail["input"]
    match detail["type"]:
        case "extra_forbidden":
            return f"unknown key {key}{suggestion(names[-1], _keys_beside(names, model))}"
        case "missing":
            field = model.model_fields.get(names[-1])
            description = field.description if field else None
            return f"add the key {key}. {description or ''}".strip()
        case "value_error" | "assertion_error":
            said = str(detail["ctx"]["error"])
            return said if not names or key in said else f"{key}: {said}"
        case _ if value is None:
            return f"{subject} has no value. Give it one, or remove it."
        case "literal_error" | "enum":
            choices = re.split(r", | or ", detail["ctx"]["expected"].replace("'", ""))
            return f"{subject} cannot be `{value}`{suggestion(str(value), choices)}"
        case "list_type" | "tuple_type" | "set_type" | "frozen_set_type":
            example = "[a, b]" if isinstance(value, dict) else f"[{value}]"
            return f"{subject} must be a list, as in `{example}`."
        case "dict_type" | "model_type":
            return f"{subject} must hold keys and values, each on an indented line as `key: value`."
        case "string_type":
            return f"{subject} must be text. Put it in quotes."
        case "too_short" | "string_too_short" if not value:
            return f"{subject} cannot be empty."
        case _:
            said = re.sub(r"^\w+ should", "must", detail["msg"].partition(", unable")[0])
            return f"{subject} {said}, not `{value}`."


def _keys_beside(names: list[str], model: type[BaseModel]) -> list[str]:
    if len(names) == 1:
        return keys_of(model)
    outer = model.model_fields[list(model.model_fields)[keys_of(model).index(names[0])]]
    return [key for inner in _models_in(outer.annotation) for key in keys_of(inner)]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
