"""A JSON Schema of assignment.yaml for editors, made from the models that load it."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from grader import checks
from grader.model.runner import Language
from grader.spec.keys import TopLevel

Schema = dict[str, Any]


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def json_schema() -> Schema:
    """`$defs` has each check's keys under `LANGUAGE.CHECK`. What needs the folder's other files is left out."""
    models = {
        (language, name): checks.problem_type(language, name)
        for language in get_args(Language)
        for name in checks.names(language)
    }
    wanted: list[type[BaseModel]] = [TopLevel, *models.values()]
    references, whole = models_json_schema([(model, "validation") for model in wanted], schema_generator=_Untitled)
    definitions: dict[str, Schema] = whole["$defs"]
    own = {model: definitions.pop(reference["$ref"].rpartition("/")[2]) for (model, _), reference in references.items()}

    rules: list[Schema] = []
    for (language, name), model in models.items():
        keys = definitions[f"{language}.{name}"] = dict(own[model], title=f"check: {name}")
        rules += _rules(language, name, keys.pop("required"))
    for language in get_args(Language):
        known = {"type": ["object", "null"], "properties": {"check": {"enum": checks.names(language)}}}
        parts = {"defaults": known, "problems": {"additionalProperties": known}}
        rules.append({"if": _has("language", {"const": language}), "then": {"properties": parts}})
    return {"$schema": GenerateJsonSchema.schema_dialect, **own[TopLevel], "allOf": rules, "$defs": definitions}


def _rules(language: str, name: str, required: list[str]) -> Iterator[Schema]:
    """A problem may name its check, or leave that and any other key to `defaults`."""
    in_language, names_it = _has("language", {"const": language}), _has("check", {"const": name})
    by_default = _has("defaults", names_it)
    for when, which in (([in_language], names_it), ([in_language, by_default], {"not": _has("check")})):
        yield _for_problems(when, which, {"$ref": f"#/$defs/{language}.{name}"})
        for key in required:
            if key != "check":
                yield _for_problems([*when, {"not": _has("defaults", _has(key))}], which, {"required": [key]})


def _for_problems(when: list[Schema], which: Schema, rule: Schema) -> Schema:
    problems = {"additionalProperties": {"if": which, "then": rule}}
    return {"if": {"allOf": when}, "then": {"properties": {"problems": problems}}}


def _has(key: str, value: Schema | None = None) -> Schema:
    return {"required": [key], "properties": {key: value or {}}}
