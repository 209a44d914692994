"""An assignment while it is being drafted."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from grader.model.files import Files
from grader.model.runner import Language
from grader.model.text import source_bytes
from grader.spec import folder


@dataclass(frozen=True)
class Question:
    text: str
    suggestion: str | None = None
    choices: tuple[str, ...] = ()


Ask = Callable[[Question], str]


def agrees(ask: Ask, text: str, *, suggestion: bool) -> bool:
    return ask(Question(text, "y" if suggestion else "n", ("y", "n"))) == "y"


@dataclass
class Draft:
    title: str
    language: Language
    file: str
    solution: str
    problems: dict[str, dict[str, Any]] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)
    starter: dict[str, str] = field(default_factory=dict)
    statement: list[str] = field(default_factory=list)
    """Paragraphs of Markdown."""

    def folder(self) -> Files:
        texts = {
            folder.YAML: self._yaml(),
            folder.STATEMENT: "\n\n".join(self.statement) + "\n",
            f"solution/{self.file}": self.solution,
            **{f"given/{name}": text for name, text in self.given.items()},
            **{f"starter/{name}": text for name, text in self.starter.items()},
        }
        return {path: source_bytes(path, text) for path, text in texts.items()}

    def _yaml(self) -> str:
        problems = {id_: dict(keys) for id_, keys in self.problems.items()}
        used = {keys["check"] for keys in problems.values()}
        defaults = {"check": used.pop()} if len(problems) > len(used) == 1 else {}
        for keys in problems.values() if defaults else ():
            del keys["check"]
        top = {
            "format": 1,
            "title": self.title,
            "language": self.language,
            "submit": [self.file],
            "given": [f"given/{name}" for name in self.given],
            "types": self.types,
            "defaults": defaults,
            "problems": problems,
        }
        writer, written = YAML(), io.StringIO()
        writer.width = 10_000
        writer.dump(_with_lists_on_one_line({key: value for key, value in top.items() if value}), written)
        return written.getvalue()


def _with_lists_on_one_line(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_lists_on_one_line(inner) for key, inner in value.items()}
    if isinstance(value, list):
        value = CommentedSeq(value)
        value.fa.set_flow_style()
    return value
