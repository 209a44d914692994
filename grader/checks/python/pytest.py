"""`check: pytest`: the instructor's own tests, run beside the student's code."""

import math
from collections.abc import Sequence
from contextlib import closing
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import Field, model_validator

from grader.checks.base import Bench, ProblemPlan, Verdict
from grader.checks.python._base import SHARED_KINDS, PythonProblem, budget_field
from grader.checks.python._notation import counted
from grader.checks.python._program import Fault, Program
from grader.checks.python._reference import in_words
from grader.engines.python import Call, Trouble
from grader.engines.python.outcomes import printable
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Finding, Part
from grader.model.text import text_of

PASSED = ("passed", "")


class PytestPlan(ProblemPlan):
    groups: dict[str, tuple[str, ...]]
    """What earns points, with the tests that must all pass for it."""

    def outline(self) -> list[str]:
        return [f"`{name}`: {counted(len(tests), 'test')}" for name, tests in self.groups.items()]


class Pytest(PythonProblem[PytestPlan]):
    """Your own pytest file. The tests share a process with the student's code, which can read and fool them."""

    plan_type = PytestPlan
    kinds = ("failed_test", *SHARED_KINDS)

    file: str = Field(description="Its path in the assignment. A `conftest.py` beside it is used too.")
    tests: dict[str, Annotated[float, Field(gt=0)]] = Field(
        default={},
        description="Points for each test, as `test_empty`, `TestStack`, `TestStack::test_pop` or `test_sum[3]`. They "
        "add up to the problem's `points`, or are scaled to it if that is set. Tests that are not named are not run. "
        "Without this key, every test function has an equal share.",
    )
    budget: int = budget_field(10_000_000)

    @model_validator(mode="before")
    @classmethod
    def _points_add_up(cls, keys: Any) -> Any:
        tests = keys.get("tests") if isinstance(keys, dict) else None
        if (
            isinstance(tests, dict)
            and tests
            and all(isinstance(each, int | float) and each > 0 for each in tests.values())
        ):
            return {"points": math.fsum(tests.values()), **keys}
        return keys

    def headline(self) -> str:
        return f"pytest {PurePosixPath(self.file).name}"

    def rules(self, material: Material) -> list[str]:
        total = math.fsum(self.tests.values())
        shares = [
            f"`{name}` earns {counted(round(self.points * each / total, 2), 'point')}."
            for name, each in self.tests.items()
        ]
        return [
            *(shares or ["Each of the course's tests earns an equal share of the points."]),
            "A test that runs on several inputs must pass on all of them. Each runs as if your file had just been "
            f"imported, and must end within {self.budget:,} steps (turns of loops and calls in your code).",
        ]

    def compile(self, bench: Bench) -> PytestPlan:
        if self.file not in bench.material.files or not self.file.endswith(".py"):
            raise AuthorError(f"there is no Python file `{self.file}` in the assignment's folder.", "file")
        with closing(Program(bench, pytest=True)) as program:
            [collected] = self._outcomes(program, bench.material, [None])
            if type(collected) is not list or not collected:
                why = in_words(collected) if isinstance(collected, Trouble) else collected and collected[1]
                raise AuthorError(f"pytest finds no tests in `{self.file}`. {why or ''}".strip(), "file")
            groups = self._groups(collected)
            wanted = _each_once(groups)
            outcomes = self._outcomes(program, bench.material, wanted)
        skipped = [test for test, outcome in zip(wanted, outcomes, strict=True) if _ending(outcome)[0] == "skipped"]
        groups = {name: tuple(test for test in tests if test not in skipped) for name, tests in groups.items()}
        idle = [name for name, tests in groups.items() if not tests]
        if idle and (self.tests or len(idle) == len(groups)):
            raise AuthorError(f"`{idle[0]}` is skipped, so it cannot earn points.", "tests" if self.tests else "file")
        return PytestPlan(
            groups={name: tests for name, tests in groups.items() if tests},
            warnings=tuple(f"`{test}` is skipped with the solution, so it is left out." for test in skipped),
        )

    def grade(self, plan: PytestPlan, bench: Bench) -> Verdict:
        wanted = _each_once(plan.groups)
        # A sandbox of its own, or the code under one problem could read another's hidden tests and quote them.
        with closing(Program(bench, pytest=True)) as program:
            if program.session.broken and (whole := program.unusable(self.headline(), program.session.broken)):
                return Verdict(0, 0, (whole,))
            outcomes = dict(zip(wanted, self._outcomes(program, bench.material, wanted), strict=True))
            failed = {name: [test for test in tests if outcomes[test] != PASSED] for name, tests in plan.groups.items()}
            firsts = dict.fromkeys(tests[0] for tests in failed.values() if tests)
            findings = tuple(self._finding(program, test, outcomes[test]) for test in firsts)
        weights = {name: self.tests.get(name, 1) for name in plan.groups}
        earned = math.fsum(weight for name, weight in weights.items() if not failed[name])
        parts = tuple(Part(name=name, credit=not failed[name], cases=len(tests)) for name, tests in plan.groups.items())
        return Verdict(earned / math.fsum(weights.values()), len(wanted), findings, parts=parts)

    def _groups(self, collected: list[str]) -> dict[str, tuple[str, ...]]:
        functions = dict.fromkeys(map(_function, collected))
        groups = {
            name: tuple(test for test in collected if test == name or test.startswith((f"{name}[", f"{name}::")))
            for name in self.tests or functions
        }
        if unknown := [name for name, tests in groups.items() if not tests]:
            known = ", ".join(f"`{name}`" for name in functions)
            raise AuthorError(f"`{self.file}` has no test `{unknown[0]}`. It has {known}.", "tests")
        return groups

    def _outcomes(self, program: Program, material: Material, tests: Sequence[str | None]) -> list[Any]:
        path = PurePosixPath(self.file)
        paths = [each for each in (path, path.with_name("conftest.py")) if str(each) in material.files]
        call = Call("tests", None, {each.name: text_of(material.files[str(each)]) for each in paths})
        outcomes: dict[str | None, Any] = {}
        while rest := [test for test in tests if test not in outcomes]:
            done = dict(zip(rest, program.session.run(call, rest, self.budget, "forked"), strict=False))
            outcomes |= done
            test, last = done.popitem()
            if test and isinstance(last, Trouble) and last.is_endless and not self._is_split(_function(test)):
                # Its points are lost already, and each further loop would take seconds.
                outcomes = {each: last for each in rest if each and _function(each) == _function(test)} | outcomes
        return [outcomes[test] for test in tests]

    def _is_split(self, function: str) -> bool:
        return any(name.startswith(f"{function}[") for name in self.tests)

    def _finding(self, program: Program, test: str, outcome: Any) -> Finding:
        how, said = _ending(outcome)
        if isinstance(outcome, Trouble):
            finding = program.finding("test", program.fault(test, outcome), outcome)
        elif how == "undefined":
            finding = program.finding("test", Fault("not_defined", f"`{test}` needs `{said}`, which is not defined."))
        else:
            fault = Fault("failed_test", f"`{test}` {'was skipped' if how == 'skipped' else 'fails'}.")
            finding = program.finding("test", fault).model_copy(update={"actual": said or None})
        return finding.model_copy(update={"query": f"pytest {PurePosixPath(self.file).name}::{test}"})


def _each_once(groups: dict[str, tuple[str, ...]]) -> list[str]:
    return list(dict.fromkeys(test for tests in groups.values() for test in tests))


def _function(test: str) -> str:
    return test.partition("[")[0]


def _ending(outcome: Any) -> tuple[str, str]:
    match outcome:
        case (str(how), str(said)):
            return how, printable(said)
    return "failed", ""


PROBLEM = Pytest
