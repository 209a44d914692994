"""What an assignment expects of an upload, and what tells a student's own file from the course's."""

import hashlib
import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from grader.intake.limits import MAX_SOURCE_BYTES
from grader.model.material import is_public
from grader.model.text import text_of

if TYPE_CHECKING:
    from grader.spec import Assignment

_COMMENT = {"prolog": "%", "python": "#"}
_DEFINITION = {
    "prolog": re.compile(r"^[^\S\n]{0,3}([a-z]\w*+)[^\S\n]*+(?:[(.]|:-|-->|$)", re.MULTILINE),
    "python": re.compile(r"^[^\S\n]*+(?:def|class)[^\S\n]++(\w+)", re.MULTILINE),
}


@dataclass(frozen=True)
class Wanted:
    files: Sequence[str]
    """The names to hand in."""
    language: str
    supplied: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The `fingerprints` of each starter file and given file, by its path."""
    asked: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The predicates, functions and classes that the problems ask for, by file. Empty unless each problem names one."""
    supplied_code: frozenset[str] = frozenset()
    """The lines of code in the starter files and given files."""

    @classmethod
    def of(cls, assignment: "Assignment") -> Self:
        language, solution = assignment.language, assignment.material.solution
        public = {path: data for path, data in assignment.files.items() if is_public(path)}
        supplied = {path: fingerprints(data, language) for path, data in public.items()}
        code = frozenset(line for data in public.values() for line in _code(_lines(data), language))
        defined = {name: defined_in(solution.get(name, b""), language) for name in assignment.submit}
        named = [set(re.findall(r"\w+", each.headline())) for each in assignment.problems.values() if not each.by_hand]
        if not named or not all(any(words & names for names in defined.values()) for words in named):
            return cls(assignment.submit, language, supplied, supplied_code=code)
        asked = {name: names & set().union(*named) for name, names in defined.items()}
        return cls(assignment.submit, language, supplied, asked, code)

    def is_untouched(self, data: bytes) -> bool:
        """Whether this is one of the course's files, however an editor has saved it."""
        return self._is_supplied(data, 0)

    def adds_no_code(self, data: bytes) -> bool:
        """Whether this is one of the course's files, but for lines of comments."""
        return self._is_supplied(data, 1)

    def own_lines(self, data: bytes) -> int:
        """How many of its lines of code are not the course's."""
        return sum(line not in self.supplied_code for line in _code(_lines(data), self.language))

    def is_extra(self, path: str) -> bool:
        """Whether it is named as a file that the course supplies beside the starters of those to hand in."""
        supplied, expected = ({posixpath.basename(each) for each in paths} for paths in (self.supplied, self.files))
        return expected <= supplied and posixpath.basename(path) in supplied - expected

    def defines_asked(self, data: bytes, name: str) -> bool:
        """Whether a program defines something that is asked of the file `name`."""
        return bool(self.asked) and not defined_in(data, self.language).isdisjoint(self.asked[name])

    def _is_supplied(self, data: bytes, which: int) -> bool:
        known = [each[which] for each in self.supplied.values()]
        return bool(known) and fingerprints(data, self.language)[which] in known


def fingerprints(data: bytes, language: str) -> tuple[str, str]:
    """Hashes of a file's lines that are not blank: of all, and of those that are no comments."""
    lines = _lines(data)
    return _hash(lines), _hash(_code(lines, language))


def defined_in(data: bytes, language: str) -> set[str]:
    """The names that a program seems to define. It is not parsed, since it may hold mistakes."""
    return set(_DEFINITION[language].findall(text_of(data[:MAX_SOURCE_BYTES])))


def _lines(data: bytes) -> list[str]:
    return [line.rstrip() for line in text_of(data[:MAX_SOURCE_BYTES]).split("\n") if line.strip()]


def _code(lines: Sequence[str], language: str) -> list[str]:
    return [line for line in lines if not line.lstrip().startswith(_COMMENT[language])]


def _hash(lines: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()
