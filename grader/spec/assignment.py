"""An assignment whose shape has been checked."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.checks.base import AnyProblem
from grader.model.errors import AuthorError, Mistake
from grader.model.files import Files, digest
from grader.model.material import Material, is_hidden, is_public
from grader.model.report import SCORE_DIGITS
from grader.model.runner import Language
from grader.model.text import text_of
from grader.spec.document import Document, KeyPath
from grader.spec.folder import MUTANTS, STATEMENT


@dataclass(frozen=True)
class Assignment:
    name: str
    title: str
    problems: Mapping[str, AnyProblem]
    material: Material = field(repr=False)
    document: Document = field(repr=False, compare=False)

    @property
    def language(self) -> Language:
        return self.material.language

    @property
    def submit(self) -> tuple[str, ...]:
        return self.material.submit

    @property
    def files(self) -> Files:
        return self.material.files

    @property
    def digest(self) -> str:
        return digest(self.files)

    @property
    def statement(self) -> str:
        """Markdown; empty if there is no README.md."""
        return text_of(self.files.get(STATEMENT, b""))

    @property
    def max_score(self) -> float:
        """Without the bonus problems."""
        return round(math.fsum(each.points for each in self.problems.values() if not each.bonus), SCORE_DIGITS)

    @property
    def max_checked(self) -> float:
        """What a report is out of: without the problems that are marked by hand, too."""
        points = (each.points for each in self.problems.values() if not each.bonus and not each.by_hand)
        return round(math.fsum(points), SCORE_DIGITS)

    def databases(self, *, with_hidden: bool) -> list[str]:
        """The assignment's files of facts, and then those of single problems."""
        own = (name for problem in self.problems.values() for name in getattr(problem, "databases", None) or ())
        return [each for each in dict.fromkeys([*self.material.databases, *own]) if with_hidden or not is_hidden(each)]

    def public_files(self) -> Files:
        """All that students may read."""
        return {path: data for path, data in self.files.items() if path == STATEMENT or is_public(path)}

    def grading_files(self) -> Files:
        """All that a report can depend on."""
        return {
            path: data
            for path, data in self.files.items()
            if path not in (STATEMENT, MUTANTS) and not path.startswith("samples/")
        }

    def rules(self, problem_id: str) -> list[str]:
        """Every rule of a problem that can cost points, as sentences. Backticks mark code."""
        return self.problems[problem_id].rules(self.material)

    def shared_rules(self) -> list[str]:
        """The rules that every checked problem has, if there are several such problems."""
        rules = [self.rules(name) for name, problem in self.problems.items() if not problem.by_hand]
        return [rule for rule in rules[0] if all(rule in others for others in rules)] if len(rules) > 1 else []

    def locate(self, problem_id: str, error: AuthorError) -> Mistake:
        """The line of assignment.yaml that a check's complaint is about."""
        if isinstance(error.key, tuple):
            return self.document.mistake(error.key, str(error))
        path = source_of(self.document, problem_id, (error.key,) if error.key else ())
        return self.document.mistake(path, f"{problem_id}: {error}")


def source_of(document: Document, problem_id: str, place: KeyPath) -> KeyPath:
    """Where a key of a problem was written: in the problem, or in `defaults`."""
    own = ("problems", problem_id)
    if place and (*own, place[0]) not in document and ("defaults", place[0]) in document:
        return ("defaults", *place)
    return (*own, *place)
