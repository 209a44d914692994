"""The runs of an instructor's tests, and how a run ended."""

from typing import Any

from grader.checks.base import ProblemPlan
from grader.engines.python.outcomes import printable
from grader.model.wording import counted

PASSED = ("passed", "")

Run = tuple[str | None, str, int, int]
"""A test, and a comparison of two numbers that it begins with. In a decoy they differ, so it must fail."""
COLLECT: Run = (None, "assert", 0, 0)
"""Asks for the names of the tests."""


class PytestPlan(ProblemPlan):
    groups: dict[str, tuple[str, ...]]
    """What earns points, with the tests that must all pass for it."""
    runs: tuple[Run, ...]
    """Each test, with decoys mixed in."""
    steps: dict[str, int]
    """The solution's steps on each test."""
    wildcards: frozenset[str]
    """The tests that compare an object which equals anything, even with the solution."""

    def outline(self) -> list[str]:
        return [f"`{name}`: {counted(len(tests), 'test')}" for name, tests in self.groups.items()]


def function_of(test: str) -> str:
    """A test's name without its parameters."""
    return test.partition("[")[0]


def ending(outcome: Any) -> tuple[str, str]:
    """How a run ended (`passed`, `failed`, `skipped`, `undefined` or `wildcard`), and its message."""
    match outcome:
        case (str(how), str(said)):
            return how, printable(said)
    return "failed", ""
