"""The part of an assignment that all its problems share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, Self

from grader.model.files import Files
from grader.model.runner import Language

Dialect = Literal["swi", "gnu"]


def is_public(path: str) -> bool:
    """Whether students can read this file of an assignment's folder. They can read its statement too."""
    return path.startswith(("starter/", "given/"))


def is_hidden(database: str | None) -> bool:
    """Whether students cannot read this file of facts."""
    return database is not None and not database.startswith("given/")


@dataclass(frozen=True)
class From:
    """A type whose values are the answers of `predicate/1` in support.pl."""

    predicate: str


@dataclass(frozen=True)
class Generated(From):
    """A type whose values `predicate/2` in support.pl makes from a size."""

    near: bool | str
    """Whether near misses of them are asked too, or the name of the test that those must pass."""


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
    dialect: Dialect = "swi"
    problem_count: int = 1
    """What is allowed for a whole submission is shared among this many problems."""
    own_facts: tuple[str, ...] = ()

    def folder(self, name: str) -> Files:
        """The files under a folder, by their paths inside it."""
        prefix = f"{name}/"
        return {path.removeprefix(prefix): data for path, data in self.files.items() if path.startswith(prefix)}

    def public(self) -> Self:
        """With only the files that students can read."""
        return replace(
            self,
            files={path: data for path, data in self.files.items() if is_public(path)},
            given=tuple(filter(is_public, self.given)),
            databases=tuple(path for path in self.databases if not is_hidden(path)),
            types={},
        )

    @property
    def visible_database(self) -> str | None:
        """The first of the assignment's `databases` that students can read."""
        return next((path for path in self.databases if not is_hidden(path)), None)

    @property
    def solution(self) -> Files:
        return self.folder("solution")
