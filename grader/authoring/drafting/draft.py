"""An assignment while it is being drafted."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from grader import checks
from grader.model.errors import Mistake
from grader.model.files import Files
from grader.model.material import Dialect
from grader.model.runner import Language
from grader.model.text import source_bytes, text_of
from grader.model.wording import shortened
from grader.spec import folder

OPEN = "TODO:"
"""Begins a comment in the YAML that the author has to settle."""


@dataclass(frozen=True)
class Question:
    text: str
    suggestion: str | None = None
    choices: tuple[str, ...] = ()


Ask = Callable[[Question], str]


def open_questions(files: Files) -> list[Mistake]:
    """The comments in a folder's YAML that its author still has to settle."""
    lines = enumerate(map(str.strip, text_of(files.get(folder.YAML, b"")).split("\n")), start=1)
    mark = f"# {OPEN}"
    return [Mistake(folder.YAML, n, line.removeprefix(mark).strip()) for n, line in lines if line.startswith(mark)]


def agrees(ask: Ask, text: str, *, suggestion: bool) -> bool:
    return ask(Question(text, "y" if suggestion else "n", ("y", "n"))) == "y"


@dataclass
class Draft:
    title: str
    language: Language
    file: str
    solution: str
    dialect: Dialect | None = None
    problems: dict[str, dict[str, Any]] = field(default_factory=dict)
    types: dict[str, str] = field(default_factory=dict)
    given: dict[str, str] = field(default_factory=dict)
    starter: dict[str, str] = field(default_factory=dict)
    statement: list[str] = field(default_factory=list)
    """Paragraphs of Markdown."""
    other_files: dict[str, str] = field(default_factory=dict)
    questions: dict[str | None, list[str]] = field(default_factory=dict)
    """The open ones, by their problem. `None` is for the whole assignment."""

    def note(self, problem: str | None, question: str) -> None:
        line = "".join(letter if letter.isprintable() else " " for letter in question)
        self.questions.setdefault(problem, []).append(f"{OPEN} {shortened(line, 400)}")

    def folder(self) -> Files:
        texts = {
            folder.YAML: self._yaml(),
            folder.STATEMENT: "\n\n".join(self.statement) + "\n",
            **self.other_files,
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
        if any(
            "credit" in checks.problem_type(self.language, keys["check"]).model_fields
            for keys in self.problems.values()
        ):
            defaults["credit"] = "cases"
        top = {
            "format": 1,
            "title": self.title,
            "language": self.language,
            "dialect": self.dialect,
            "submit": [self.file],
            "given": [f"given/{name}" for name in self.given],
            "types": self.types,
            "defaults": defaults,
            "problems": problems,
        }
        writer, written = YAML(), io.StringIO()
        writer.width = 10_000
        document = _styled({key: value for key, value in top.items() if value})
        if defaults:
            document["defaults"].fa.set_flow_style()
        for id_, questions in self.questions.items():
            parent, key, indent = (document["problems"], id_, 2) if id_ else (document, "problems", 0)
            parent.yaml_set_comment_before_after_key(key, before="\n".join(questions), indent=indent)
        writer.dump(document, written)
        return written.getvalue()


def _styled(value: Any, key: str = "") -> Any:
    """Lists go on one line, except for examples."""
    if isinstance(value, dict):
        return CommentedMap({name: _styled(inner, name) for name, inner in value.items()})
    if isinstance(value, list) and key != "examples":
        value = CommentedSeq(value)
        value.fa.set_flow_style()
    return value
