"""The part of an assignment that all its problems share."""

from collections.abc import Mapping
from dataclasses import dataclass

from grader.model.files import Files
from grader.model.runner import Language


@dataclass(frozen=True)
class From:
    """A type whose values are the answers of `predicate/1` in support.pl."""

    predicate: str


@dataclass(frozen=True)
class Material:
    language: Language
    files: Files
    """The assignment's whole folder. Only what `given` and `databases` name may join a student's code."""
    submit: tuple[str, ...]
    given: tuple[str, ...]
    extends: tuple[str, ...]
    databases: tuple[str, ...]
    types: Mapping[str, tuple[str, ...] | From]

    def folder(self, name: str) -> Files:
        """The files under a folder, by their paths inside it."""
        prefix = f"{name}/"
        return {path.removeprefix(prefix): data for path, data in self.files.items() if path.startswith(prefix)}

    @property
    def solution(self) -> Files:
        return self.folder("solution")
