"""The kinds of check. `check: NAME` is the class `PROBLEM` of the module `grader.checks.LANGUAGE.NAME`."""

import importlib
import pkgutil

from grader.checks.base import AnyProblem, Bench, ProblemPlan, Verdict
from grader.model.runner import Language


def names(language: Language) -> list[str]:
    package = importlib.import_module(f"{__name__}.{language}")
    return sorted(module.name for module in pkgutil.iter_modules(package.__path__) if module.name[0] != "_")


def problem_type(language: Language, name: str) -> type[AnyProblem]:
    found: type[AnyProblem] = importlib.import_module(f"{__name__}.{language}.{name}").PROBLEM
    return found


def grade_problem(problem: AnyProblem, plan: ProblemPlan, bench: Bench) -> Verdict:
    """The problem's verdict, after the steps that all checks of its language share."""
    if bench.material.language != "prolog":
        return problem.grade(plan, bench)
    verdict: Verdict = importlib.import_module(f"{__name__}.prolog._shared.verdicts").grade_problem(problem, plan, bench)
    return verdict


def load_program(bench: Bench) -> None:
    """Load the bench's program and run no problem, for the notes on its files."""
    importlib.import_module(f"{__name__}.{bench.material.language}._shared.loading").load_program(bench)
