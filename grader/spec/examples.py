"""Adds a case to a problem in assignment.yaml, and leaves the rest of the text as its author wrote it."""

import json
from contextlib import suppress

from ruamel.yaml import ScalarNode

from grader.model.errors import BadAssignment, BadInput
from grader.model.files import Files
from grader.spec.document import Document, KeyPath
from grader.spec.folder import YAML, canonical
from grader.spec.loading import load


def as_yaml(example: object) -> str:
    """On one line. JSON is YAML too."""
    return json.dumps(example, ensure_ascii=False)


def with_example(files: Files, id_: str, key: str, example: str) -> Files:
    """The folder with this YAML in the list under the problem's `key`. Raises `BadInput`."""
    path, problems = next(each for each in files if canonical(each) == YAML), load(files, "").problems
    if id_ not in problems:
        raise BadInput(f"There is no problem `{id_}` any more.")
    document, place = Document(files[path], path), ("problems", id_)
    own = document.value["problems"][id_] or {}
    listed = own.get(key, (document.value.get("defaults") or {}).get(key)) or []
    if json.loads(example) in listed:
        return files
    if key in own:
        text = _with_item(document, (*place, key), example)
    else:
        text = _with_entry(document, place, f"{key}: [{', '.join([example, *map(as_yaml, listed)])}]")
    amended = {**files, path: text.encode()}
    with suppress(BadAssignment):
        after = load(amended, "").problems
        if [each for each in problems if after.get(each) != problems[each]] == [id_]:
            return amended
    raise BadInput(f"`{id_}` shares its keys with others, so add this under its `{key}` by hand: `{example}`")


def _with_item(document: Document, path: KeyPath, item: str) -> str:
    """In front, where the place is plain whatever follows."""
    node = document.node(path)
    start = node.start_mark
    if node.flow_style:
        return _inserted(document.text, start.index + 1, f"{item}, " if node.value else item)
    return _inserted(document.text, start.index, f"- {item}\n{' ' * start.column}")


def _with_entry(document: Document, path: KeyPath, entry: str) -> str:
    node, text = document.node(path), document.text
    if isinstance(node, ScalarNode) or not node.value:  # all its keys come from `defaults`
        name = next(key for key, _ in document.node(path[:-1]).value if key.value == path[-1])
        start = text.index(":", name.end_mark.index) + 1
        is_blank = node.start_mark.index == node.end_mark.index
        return f"{text[:start]} {{{entry}}}{text[start if is_blank else node.end_mark.index :]}"
    key, value = node.value[-1]
    if node.flow_style:
        return _inserted(text, key.start_mark.index, f"{entry}, ")
    indent = " " * key.start_mark.column
    if value.end_mark.line != key.start_mark.line:
        return _inserted(text, key.start_mark.index, f"{entry}\n{indent}")
    return _inserted(text, f"{text}\n".index("\n", value.end_mark.index), f"\n{indent}{entry}")


def _inserted(text: str, place: int, new: str) -> str:
    return f"{text[:place]}{new}{text[place:]}"
