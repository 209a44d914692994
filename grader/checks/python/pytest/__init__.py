"""`check: pytest`: the instructor's own tests, run beside the student's code."""

import math
from contextlib import closing
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import Field, model_validator

from grader.checks._allowance import RULE
from grader.checks.base import Bench, Verdict
from grader.checks.python._shared.author_code import in_words
from grader.checks.python._shared.problem import SHARED_KINDS, PythonProblem
from grader.checks.python._shared.program import Program
from grader.checks.python.pytest.decoys import is_decoy, with_decoys
from grader.checks.python.pytest.details import Details, details_of
from grader.checks.python.pytest.findings import TAMPERING, fails_with_solution, finding_for
from grader.checks.python.pytest.plan import COLLECT, PASSED, PytestPlan, ending, function_of
from grader.checks.python.pytest.running import PytestRunner
from grader.engines.python import Failure
from grader.model.errors import AuthorError
from grader.model.material import Material, is_public
from grader.model.report import Part
from grader.model.text import python_text, text_of
from grader.model.wording import counted

PASSING = ("passed", "wildcard")


class Pytest(PythonProblem[PytestPlan]):
    """Your own pytest file. The tests share a process with the student's code, which can read them."""

    plan_type = PytestPlan
    kinds = ("failed_test", *SHARED_KINDS)

    file: str = Field(description="Its path in the assignment. A `conftest.py` beside it is used too.")
    tests: dict[str, Annotated[float, Field(gt=0)]] = Field(
        default={},
        description="Points for each test, as `test_empty`, `TestStack`, `TestStack::test_pop` or `test_sum[3]`. They "
        "add up to the problem's `points`, or are scaled to it if that is set. Tests that are not named are not run. "
        "Without this key, every test function has an equal share.",
    )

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
        return f"pytest {self.file.partition('/')[2]}" if is_public(self.file) else "the course's tests"

    def rules(self, material: Material) -> list[str]:
        total = math.fsum(self.tests.values())
        shares = [
            f"`{name}` earns {counted(round(self.points * each / total, 2), 'point')}."
            for name, each in self.tests.items()
        ]
        return [
            *(shares or ["Each of the course's tests earns an equal share of the points."]),
            "A test that runs on several inputs must pass on all of them. Each runs as if your file had just been "
            "imported.",
            self._speed_rule(),
        ]

    def compile(self, bench: Bench) -> PytestPlan:
        if self.file not in bench.material.files or not self.file.endswith(".py"):
            raise AuthorError(f"there is no Python file `{self.file}` in the assignment's folder.", "file")
        with closing(Program(bench, pytest=True)) as program:
            runner = self._runner(program, bench.material)
            collected = runner.results([COLLECT], None)[COLLECT].outcome
            if type(collected) is not list or not collected:
                why = in_words(collected) if isinstance(collected, Failure) else collected and collected[1]
                raise AuthorError(f"pytest finds no tests in `{self.file}`. {why or ''}".strip(), "file")
            groups = self._groups(collected)
            runs = with_decoys(_each_once(groups), runner.files)
            results = runner.results(runs, None)
        real = {run[0]: results[run] for run in runs if run[0] and not is_decoy(run)}
        endings = {test: ending(result.outcome)[0] for test, result in real.items()}
        if broken := [test for test, how in endings.items() if how not in ("passed", "skipped", "wildcard")]:
            raise AuthorError(fails_with_solution(broken, real[broken[0]].outcome), "file")
        skipped = [test for test, how in endings.items() if how == "skipped"]
        groups = {name: tuple(test for test in tests if test not in skipped) for name, tests in groups.items()}
        idle = [name for name, tests in groups.items() if not tests]
        if idle and (self.tests or len(idle) == len(groups)):
            raise AuthorError(f"`{idle[0]}` is skipped, so it cannot earn points.", "tests" if self.tests else "file")
        # A decoy cannot fail a test that is defined in another file, or that a decorator shields.
        useless = [run for run in runs if is_decoy(run) and ending(results[run].outcome)[0] != "failed"]
        return PytestPlan(
            groups={name: tests for name, tests in groups.items() if tests},
            runs=tuple(run for run in runs if run[0] not in skipped and run not in useless),
            steps={test: result.steps for test, result in real.items()},
            wildcards=frozenset(test for test, how in endings.items() if how == "wildcard"),
            warnings=tuple(f"`{test}` is skipped with the solution, so it is left out." for test in skipped),
        )

    def grade(self, plan: PytestPlan, bench: Bench) -> Verdict:
        # A sandbox of its own, or the code under one problem could read another's hidden tests and quote them.
        with closing(Program(bench, pytest=True)) as program:
            if program.session.broken and (whole := program.unusable(self.headline(), program.session.broken)):
                return Verdict(0, 0, (whole,))
            results = self._runner(program, bench.material).results(plan.runs, plan.steps)
            outcomes = {run[0]: results[run].outcome for run in plan.runs if not is_decoy(run)}
            if any(is_decoy(run) and ending(results[run].outcome)[0] in PASSING for run in plan.runs):
                return Verdict(0, len(outcomes), (program.finding("test", TAMPERING),))
            outcomes |= {test: PASSED for test in plan.wildcards if ending(outcomes[test])[0] == "wildcard"}
            failed = {name: [test for test in tests if outcomes[test] != PASSED] for name, tests in plan.groups.items()}
            firsts = dict.fromkeys(tests[0] for tests in failed.values() if tests)
            shown = {run: results[run] for run in plan.runs if run[0] in firsts and not is_decoy(run)}
            details = details_of(program, self._files(bench.material), shown)
            public_file = self._public_copy(bench.material)
            findings = tuple(
                finding_for(program, public_file, test, outcomes[test], details.get(test, Details())) for test in firsts
            )
        weights = {name: self.tests.get(name, 1) for name in plan.groups}
        earned = math.fsum(weight for name, weight in weights.items() if not failed[name])
        parts = tuple(Part(name=name, credit=not failed[name], cases=len(tests)) for name, tests in plan.groups.items())
        return Verdict(earned / math.fsum(weights.values()), len(outcomes), findings, parts=parts)

    def _public_copy(self, material: Material) -> str | None:
        """The path under which students have the test file, if they do."""
        copies = (
            path for path, data in material.files.items() if is_public(path) and data == material.files[self.file]
        )
        return next((path.partition("/")[2] for path in copies), None)

    def _speed_rule(self) -> str:
        if self.budget is None:
            return RULE
        return f"Each test must end within {self.budget:,} steps (turns of loops and calls in your code)."

    def _groups(self, collected: list[str]) -> dict[str, tuple[str, ...]]:
        functions = dict.fromkeys(map(function_of, collected))
        groups = {
            name: tuple(test for test in collected if test == name or test.startswith((f"{name}[", f"{name}::")))
            for name in self.tests or functions
        }
        if unknown := [name for name, tests in groups.items() if not tests]:
            known = ", ".join(f"`{name}`" for name in functions)
            raise AuthorError(f"`{self.file}` has no test `{unknown[0]}`. It has {known}.", "tests")
        return groups

    def _runner(self, program: Program, material: Material) -> PytestRunner:
        return PytestRunner(program, self._files(material), self.budget, self.tests)

    def _files(self, material: Material) -> dict[str, bytes]:
        """The test file and its `conftest.py`, in an encoding that pytest can read."""
        path = PurePosixPath(self.file)
        paths = [each for each in (path, path.with_name("conftest.py")) if str(each) in material.files]
        files = {each.name: material.files[str(each)] for each in paths}
        return {name: data if python_text(data) else text_of(data).encode() for name, data in files.items()}


def _each_once(groups: dict[str, tuple[str, ...]]) -> list[str]:
    return list(dict.fromkeys(test for tests in groups.values() for test in tests))


PROBLEM = Pytest
