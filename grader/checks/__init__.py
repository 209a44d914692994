"""The kinds of check. `check: NAME` is the class `PROBLEM` of the module `grader.checks.LANGUAGE.NAME`."""

import importlib
import pkgutil
from collections.abc import Sequence
from typing import Protocol, cast

from grader.checks._locating.faulty_program import Effort, FaultyProgram
from grader.checks.base import AnyProblem, Bench, ProblemPlan, Verdict
from grader.model.material import Material
from grader.model.query import Query
from grader.model.report import Finding
from grader.model.runner import Language


class LanguageSteps(Protocol):
    """What the package `grader.checks.LANGUAGE` exports: the steps that all its checks share."""

    def compile_problem(self, problem: AnyProblem, bench: Bench) -> ProblemPlan:
        """Call `problem.compile`, with whatever the language does before and after."""

    def grade_problem(self, problem: AnyProblem, plan: ProblemPlan, bench: Bench) -> Verdict:
        """Call `problem.grade`, with whatever the language does before and after."""

    def load_program(self, bench: Bench) -> None:
        """Load the bench's program and run no problem, for the notes on its files."""

    def ask(self, bench: Bench, query: Query) -> str:
        """What the bench's program says to a typed query, as a toplevel shows it. Notes on loading go to the bench."""

    def query_of(self, problem: AnyProblem, finding: Finding, material: Material) -> Query | None:
        """The query that shows a finding, if it has one that runs as it stands."""

    def faulty_program(
        self,
        problem: AnyProblem,
        plan: ProblemPlan,
        bench: Bench,
        findings: Sequence[Finding],
        right: Sequence[tuple[AnyProblem, ProblemPlan]],
        effort: Effort,
    ) -> FaultyProgram | None:
        """The bench's program, ready for the search for its faulty line. None if there is nothing to search.

        `findings` are what grading found. The functions of the `right` problems have full marks, and are not blamed.
        """


def steps(language: Language) -> LanguageSteps:
    """Imported on demand, so that a command loads only the language that it grades."""
    return cast(LanguageSteps, importlib.import_module(f"{__name__}.{language}"))


def names(language: Language) -> list[str]:
    package = importlib.import_module(f"{__name__}.{language}")
    return sorted(module.name for module in pkgutil.iter_modules(package.__path__) if module.name[0] != "_")


def problem_type(language: Language, name: str) -> type[AnyProblem]:
    found: type[AnyProblem] = importlib.import_module(f"{__name__}.{language}.{name}").PROBLEM
    return found
