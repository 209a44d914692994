"""Rewrites the parts of docs/reference that come from the code: .venv/bin/python scripts/reference.py"""

import inspect
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import click

from grader import checks
from grader.checks.base import Problem
from grader.cli import main
from grader.model.runner import Language
from grader.spec.schema import Schema, json_schema

REFERENCE = Path(__file__).parents[1] / "docs/reference"
MARK = "<!-- scripts/reference.py writes the rest of this page from the code. -->\n"
WORDS = {"string": "text", "boolean": "`true` or `false`", "integer": "whole number", "number": "number"}


def assignment() -> Iterator[str]:
    schema = json_schema()
    definitions = schema["$defs"]
    yield "## Top-level keys"
    yield keys(schema["properties"], schema["required"], definitions)
    yield "## Keys of every problem"
    yield keys(Problem.model_json_schema()["properties"], ["check"], definitions)
    languages = defaultdict(list)
    for language in get_args(Language):
        for name in checks.names(language):
            languages[name, checks.problem_type(language, name)].append(language)
    for (name, model), among in languages.items():
        own = definitions[f"{among[0]}.{name}"]
        particular = {key: value for key, value in own["properties"].items() if key not in Problem.model_fields}
        yield f"## `check: {name}` ({', '.join(among).title()})"
        yield " ".join(own["description"].split())
        yield keys(particular, model.model_json_schema()["required"], definitions)
        if model.kinds:
            yield f"Findings: {', '.join(f'`{kind}`' for kind in model.kinds)}."


def keys(properties: Schema, required: list[str], definitions: Schema) -> str:
    return table(("Key", "Value", "Default", "Meaning"), list(key_rows(properties, required, definitions)))


def key_rows(
    properties: Schema, required: list[str], definitions: Schema, within: str = ""
) -> Iterator[tuple[str, ...]]:
    for key, value in sorted(properties.items(), key=lambda item: item[0] not in required):
        default = value.get("default")
        written = default if isinstance(default, str) else json.dumps(default)
        shown = "required" if key in required else "" if default in (None, [], {}, "") else f"`{written}`"
        yield f"`{within}{key}`", kind_of(value, definitions), shown, value["description"]
        for inner in models_in(value, definitions) if key != "types" else ():
            yield from key_rows(inner["properties"], inner.get("required", []), definitions, f"{within}{key}.")


def models_in(value: Schema, definitions: Schema) -> Iterator[Schema]:
    value = resolved(value, definitions)
    if "properties" in value:
        yield value
    for part in (*value.get("anyOf", ()), value.get("items"), value.get("additionalProperties")):
        if isinstance(part, dict):
            yield from models_in(part, definitions)


def resolved(value: Schema, definitions: Schema) -> Schema:
    return definitions[value["$ref"].rpartition("/")[2]] if "$ref" in value else value


def kind_of(value: Schema, definitions: Schema) -> str:
    match resolved(value, definitions):
        case {"const": only}:
            return f"`{only}`"
        case {"enum": choices}:
            return ", ".join(f"`{choice}`" for choice in choices)
        case {"anyOf": choices}:
            return " or ".join(
                dict.fromkeys(kind_of(each, definitions) for each in choices if each != {"type": "null"})
            )
        case {"type": "array"}:
            return "list"
        case {"type": "object"}:
            return "mapping"
        case other:
            return WORDS.get(other.get("type", ""), "any")


def commands(command: click.Command = main, parent: click.Context | None = None, name: str = "grader") -> Iterator[str]:
    context = click.Context(command, parent, name)
    if isinstance(command, click.Group):
        for each in command.list_commands(context):
            if (inner := command.get_command(context, each)) and not inner.hidden:
                yield from commands(inner, context, each)
        return
    words = context.command_path
    yield f"## `{words}`"
    yield f"    {' '.join([words, *command.collect_usage_pieces(context)])}"
    yield inspect.cleandoc(command.help or "").replace("\b\n", "")
    records = (each.get_help_record(context) for each in command.params if isinstance(each, click.Option))
    if options := list(filter(None, records)):
        yield table(("Option", "Meaning"), [(f"`{flags}`", " ".join(text.split())) for flags, text in options])


def table(heading: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [heading, ("---",) * len(heading), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def pages() -> dict[Path, str]:
    """Each page as it should be."""
    written = {REFERENCE / "assignment.md": assignment(), REFERENCE / "commands.md": commands()}
    return {
        page: page.read_text(encoding="utf-8").partition(MARK)[0] + MARK + "\n" + "\n\n".join(paragraphs) + "\n"
        for page, paragraphs in written.items()
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8")
