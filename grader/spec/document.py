"""A YAML file as plain values that remember their lines."""

import re
import warnings
from collections.abc import Iterator
from typing import Any, NoReturn

from ruamel.yaml import YAML, MappingNode, ScalarNode, SequenceNode
from ruamel.yaml.composer import Composer, ComposerError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import Node

from grader.model.errors import BadAssignment, Mistake
from grader.model.text import text_of

KeyPath = tuple[str | int, ...]

LARGEST = 256 * 1024
MOST_VALUES = 50_000  # an alias counts each time that it is used
MOST_CHARACTERS = 4 * LARGEST  # likewise
DEEPEST = 64
LONGEST_NUMBER = 2000
"""Characters. Python prints no integer of more than 4,300 digits, so longer ones stay text."""
SURROGATE = re.compile("[\ud800-\udfff]")
CORE_TAG = "tag:yaml.org,2002:"
TYPED = {CORE_TAG + name for name in ("null", "bool", "int", "float")}
CONSTRAINT_AS_COMMENT = re.compile(r"\s+(#(?:<==>|==>|<==|=<|>=|\\=|\\/|/\\|[=<>\\]))(?![-=<>\\/#])")
QUOTE_IT = "If a value holds `: ` or ` #`, or starts with one of `[ { ! & * % @`, put all of it in quotes."
TOO_MANY = f"the file has more than {MOST_VALUES} values, counting each use of an alias."
TOO_DEEP = "a value is nested too deeply, or contains itself."
NO_BREAK_SPACE = "this line has a no-break space, as text copied from a web page may. Type an ordinary one."


class _CountingComposer(Composer):
    """Parsing is the slow part, so a file with too many values is refused before its end."""

    values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.values += index is not None  # a key has none
        if self.values > MOST_VALUES:
            raise ComposerError(problem=TOO_MANY, problem_mark=self.parser.peek_event().start_mark)
        return super().compose_node(parent, index)


class Document:
    """Keys are always text. Raises `BadAssignment` where the file is not YAML, or does not say what it seems to."""

    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        if len(data) > LARGEST:
            self._refuse(None, f"the file is larger than {LARGEST // 1024} kB. Move long data into files of its own.")
        self.text = text_of(data)
        self._yaml = YAML(typ="safe", pure=True)
        self._yaml.Composer = _CountingComposer
        self._lines: dict[KeyPath, int] = {}
        self._nodes: dict[KeyPath, Node] = {}
        self._values = self._characters = 0
        try:
            with warnings.catch_warnings(action="ignore"):
                root = self._compose()
                self.value: Any = None if root is None else self._read(root, ())
        except RecursionError:
            self._refuse(None, TOO_DEEP)

    def _compose(self) -> Node | None:
        try:
            root: Node | None = self._yaml.compose(self.text)
        except MarkedYAMLError as error:
            if error.problem == TOO_MANY:
                self._refuse(error.problem_mark.line + 1, TOO_MANY)
            self._refuse_syntax(error)
        except YAMLError as error:
            self._refuse(None, f"this is not YAML ({str(error).splitlines()[0]}). Save it as plain text.")
        except (ValueError, OverflowError, AssertionError):
            # ruamel has no error of its own for these.
            self._refuse(None, "this is not YAML: a `\\U` escape names no character, or a `%` directive is unknown.")
        return root

    def __contains__(self, path: KeyPath) -> bool:
        return path in self._lines

    def node(self, path: KeyPath) -> Any:
        """The parser's node, with its place in `text`."""
        return self._nodes[path]

    def written(self, path: KeyPath) -> str:
        """A value as text, whatever YAML would make of it."""
        node = self._nodes[path]
        if isinstance(node, ScalarNode):
            return str(node.value)
        return self.text[node.start_mark.index : node.end_mark.index].strip()

    def mistake(self, path: KeyPath, message: str) -> Mistake:
        """A mistake at the line of `path`, or of as much of it as the file has."""
        while path and path not in self._lines:
            path = path[:-1]
        return Mistake(self.file, self._lines.get(path, 1), message)

    def _read(self, node: Node, path: KeyPath) -> Any:
        line = node.start_mark.line + 1
        self._lines.setdefault(path, line)
        self._count(line)
        if len(path) > DEEPEST:
            self._refuse(None, TOO_DEEP)
        if not str(node.tag).startswith(CORE_TAG):
            self._refuse(line, f"YAML takes `{node.tag}` for a tag. Put the value in quotes.")
        self._nodes[path] = node
        if isinstance(node, MappingNode):
            return self._mapping(node, path)
        if isinstance(node, SequenceNode):
            return [self._read(item, (*path, index)) for index, item in enumerate(self._items(node))]
        assert isinstance(node, ScalarNode)
        if node.style is None and (lost := CONSTRAINT_AS_COMMENT.match(self.text, node.end_mark.index)):
            self._refuse(line, f"YAML takes `{lost[1]}` for the start of a comment. Put the whole value in quotes.")
        text = self._text_of(node)
        if node.tag not in TYPED or len(text) > LONGEST_NUMBER:
            return text
        try:
            # Not `construct_object`, which remembers a node that failed as one that contains itself.
            return self._yaml.constructor.yaml_constructors[node.tag](self._yaml.constructor, node)
        except (ValueError, LookupError, OverflowError):
            return text

    def _count(self, line: int) -> None:
        self._values += 1
        if self._values > MOST_VALUES:
            self._refuse(line, TOO_MANY)

    def _text_of(self, node: ScalarNode) -> str:
        line = node.start_mark.line + 1
        self._characters += len(node.value)
        if self._characters > MOST_CHARACTERS:
            self._refuse(line, f"the file has more than {MOST_CHARACTERS} characters, counting each use of an alias.")
        if half := SURROGATE.search(node.value):
            self._refuse(line, f"the escape `\\u{ord(half[0]):x}` names no character. Type the character itself.")
        return str(node.value)

    def _mapping(self, node: MappingNode, path: KeyPath) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        for key, value in self._pairs(node):
            if key.value not in entries:
                self._lines[(*path, key.value)] = key.start_mark.line + 1
                entries[key.value] = self._read(value, (*path, key.value))
            else:
                self._count(key.start_mark.line + 1)
        return entries

    def _pairs(self, node: MappingNode) -> Iterator[tuple[ScalarNode, Node]]:
        """Its own entries, and then those that `<<` merges in."""
        seen: dict[str, int] = {}
        merged: list[Node] = []
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, ScalarNode):
                self._refuse(line, f"a key must be a name. {QUOTE_IT}")
            if self._text_of(key) in seen:
                self._refuse(line, f"`{key.value}` is already set on line {seen[key.value]}. Remove or rename one.")
            seen[key.value] = line
            if node.flow_style and _is_plain(value) and _unclosed(value.value) > 0:
                self._refuse(line, f"inside `{{ }}` a comma ends a value. Put the whole of `{key.value}` in quotes.")
            if key.tag == CORE_TAG + "merge":
                merged = value.value if isinstance(value, SequenceNode) else [value]
            else:
                yield key, value
        for other in merged:
            self._values += 1
            if not isinstance(other, MappingNode) or self._values > MOST_VALUES:
                self._refuse(seen["<<"], "`<<` must merge in a few sets of keys and values.")
            yield from self._pairs(other)

    def _items(self, node: SequenceNode) -> Iterator[Node]:
        """YAML cuts `[pair(a, b)]` in two at the comma. No author means that, so the pieces are joined again."""
        items = iter(node.value)
        for item in items:
            if not (node.flow_style and _is_plain(item)):
                yield item
                continue
            last, unclosed = item, _unclosed(item.value)
            while unclosed > 0 and (following := next(items, None)) is not None:
                self._count(item.start_mark.line + 1)
                unclosed += _unclosed(self.text[last.end_mark.index : following.end_mark.index])
                last = following
            text = self.text[item.start_mark.index : last.end_mark.index]
            yield item if last is item else ScalarNode(CORE_TAG + "str", text, item.start_mark, last.end_mark)

    def _refuse_syntax(self, error: MarkedYAMLError) -> NoReturn:
        # An open quote or bracket is noticed lines later, and the place to look is where it opened.
        opened = any(word in (error.context or "") for word in ("quoted", "flow", "simple key"))
        mark = (error.context_mark if opened else None) or error.problem_mark
        line = self.text.split("\n")[self.text.count("\n", 0, mark.index)]
        if "\t" in line:
            remedy = "Use spaces, not tabs."
        elif pasted := re.search(r":\xa0|^ *\xa0", self.text, re.MULTILINE):
            self._refuse(self.text.count("\n", 0, pasted.start()) + 1, NO_BREAK_SPACE)
        elif "simple key" in (error.context or ""):
            remedy = "A key needs a colon and a space after it."
        elif opened:
            remedy = f"Close the quote or bracket that opens here. {QUOTE_IT}"
        else:
            remedy = f"Keys of one level must line up, each with a colon and a space after it. {QUOTE_IT}"
        self._refuse(mark.line + 1, f"this is not YAML ({error.problem}). {remedy}")

    def _refuse(self, line: int | None, message: str) -> NoReturn:
        raise BadAssignment([Mistake(self.file, line, message)]) from None


def _is_plain(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.style is None


def _unclosed(text: str) -> int:
    return text.count("(") - text.count(")")
