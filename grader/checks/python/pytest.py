"""`check: pytest`: the instructor's own tests, run beside the student's code."""

import math
import random
from collections.abc import Container, Sequence
from contextlib import closing
from itertools import cycle, islice
from pathlib import PurePosixPath
from typing import Annotated, Any

from pydantic import Field, model_validator

from grader.checks._allowance import RULE
from grader.checks.base import Bench, ProblemPlan, Verdict
from grader.checks.python._shared.budgets import Budgets
from grader.checks.python._shared.notation import counted
from grader.checks.python._shared.problem import SHARED_KINDS, PythonProblem
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python._shared.reference import in_words
from grader.engines.python import Call, Measured, Trouble
from grader.engines.python.outcomes import printable
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Finding, Part
from grader.model.text import python_text, text_of

PASSED = ("passed", "")
COMPARISONS = ("assert", "approx", "raises", "isclose", "assertEqual", "assertTrue", "assertAlmostEqual")
"""Ways to compare that a submission might patch. The runtime's decoys.py has one function for each."""
LEAST_DECOYS = 3
PASSING = ("passed", "wildcard")
TAMPERING = Fault(
    "failed_test",
    "With this program, a test that must fail passes, so no test's result counts.",
    "Does the file change pytest, `unittest` or the tests themselves?",
)
LEAST_WORK = 3_000_000
"""For each test once the allowance is spent, so that a slow test does not cost the quick ones after it."""
TRUSTED_STEPS = 10**9

Run = tuple[str | None, str, int, int]
"""A test, and a comparison of two numbers that it begins with. In a decoy they differ, so it must fail."""
COLLECT: Run = (None, "assert", 0, 0)


class PytestPlan(ProblemPlan):
    groups: dict[str, tuple[str, ...]]
    """What earns points, with the tests that must all pass for it."""
    runs: tuple[Run, ...]
    """Each test, with decoys mixed in."""
    steps: dict[str, int]
    """What the solution takes on each test."""
    wildcards: frozenset[str]
    """The tests that compare an object which equals anything, even with the solution."""

    def outline(self) -> list[str]:
        return [f"`{name}`: {counted(len(tests), 'test')}" for name, tests in self.groups.items()]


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
            "imported.",
            self._speed_rule(),
        ]

    def compile(self, bench: Bench) -> PytestPlan:
        if self.file not in bench.material.files or not self.file.endswith(".py"):
            raise AuthorError(f"there is no Python file `{self.file}` in the assignment's folder.", "file")
        with closing(Program(bench, pytest=True)) as program:
            collected = self._results(program, bench.material, [COLLECT], None)[COLLECT].outcome
            if type(collected) is not list or not collected:
                why = in_words(collected) if isinstance(collected, Trouble) else collected and collected[1]
                raise AuthorError(f"pytest finds no tests in `{self.file}`. {why or ''}".strip(), "file")
            groups = self._groups(collected)
            runs = self._with_decoys(_each_once(groups), bench.material)
            results = self._results(program, bench.material, runs, None)
        real = {run[0]: results[run] for run in runs if run[0] and not _is_decoy(run)}
        endings = {test: _ending(result.outcome)[0] for test, result in real.items()}
        if broken := [test for test, how in endings.items() if how not in ("passed", "skipped", "wildcard")]:
            raise AuthorError(_fails_with_solution(broken, real[broken[0]].outcome), "file")
        skipped = [test for test, how in endings.items() if how == "skipped"]
        groups = {name: tuple(test for test in tests if test not in skipped) for name, tests in groups.items()}
        idle = [name for name, tests in groups.items() if not tests]
        if idle and (self.tests or len(idle) == len(groups)):
            raise AuthorError(f"`{idle[0]}` is skipped, so it cannot earn points.", "tests" if self.tests else "file")
        # A decoy cannot fail a test that is defined in another file, or that a decorator shields.
        useless = [run for run in runs if _is_decoy(run) and _ending(results[run].outcome)[0] != "failed"]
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
            results = self._results(program, bench.material, plan.runs, plan.steps)
            outcomes = {run[0]: results[run].outcome for run in plan.runs if not _is_decoy(run)}
            if any(_is_decoy(run) and _ending(results[run].outcome)[0] in PASSING for run in plan.runs):
                return Verdict(0, len(outcomes), (program.finding("test", TAMPERING),))
            outcomes |= {test: PASSED for test in plan.wildcards if _ending(outcomes[test])[0] == "wildcard"}
            failed = {name: [test for test in tests if outcomes[test] != PASSED] for name, tests in plan.groups.items()}
            firsts = dict.fromkeys(tests[0] for tests in failed.values() if tests)
            findings = tuple(self._finding(program, test, outcomes[test]) for test in firsts)
        weights = {name: self.tests.get(name, 1) for name in plan.groups}
        earned = math.fsum(weight for name, weight in weights.items() if not failed[name])
        parts = tuple(Part(name=name, credit=not failed[name], cases=len(tests)) for name, tests in plan.groups.items())
        return Verdict(earned / math.fsum(weights.values()), len(outcomes), findings, parts=parts)

    def _speed_rule(self) -> str:
        if self.budget is None:
            return RULE
        return f"Each test must end within {self.budget:,} steps (turns of loops and calls in your code)."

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

    def _files(self, material: Material) -> dict[str, bytes]:
        """The test file and its `conftest.py`, in an encoding that pytest can read."""
        path = PurePosixPath(self.file)
        paths = [each for each in (path, path.with_name("conftest.py")) if str(each) in material.files]
        files = {each.name: material.files[str(each)] for each in paths}
        return {name: data if python_text(data) else text_of(data).encode() for name, data in files.items()}

    def _with_decoys(self, tests: list[str], material: Material) -> list[Run]:
        """A decoy is a real test run once more, under its own name, with a first comparison that is false."""
        text = b"".join(self._files(material).values())
        used = [name for name in COMPARISONS if name == "assert" or name.encode() in text]
        chance = random.Random(text)
        numbers = chance.sample(range(1, 10 * len(tests) + 100), len(tests))
        runs: list[Run] = [(test, how, n, n) for test, how, n in zip(tests, cycle(used), numbers, strict=False)]
        copied = chance.sample(runs, len(runs))
        count = max(len(used), min(LEAST_DECOYS, len(tests)))
        for (test, _, number, _), how in islice(zip(cycle(copied), cycle(used)), count):
            runs.insert(chance.randint(0, len(runs)), (test, how, number, number + 1))
        return runs

    def _results(
        self, program: Program, material: Material, runs: Sequence[Run], solutions_steps: dict[str, int] | None
    ) -> dict[Run, Measured]:
        """`solutions_steps` is `None` while the program is the solution, whose loops are trusted."""
        budgets = Budgets(program, Call("tests", None, self._files(material)), self.budget)
        results: dict[Run, Measured] = {}
        while rest := [run for run in runs if run not in results]:
            # A batch has the least budget for a loop. A test with a claim to more gets it in a second try, alone.
            most = max(budgets.left(), LEAST_WORK)
            budget = budgets.full(0, most)
            for run, result in zip(rest, budgets.measure(rest, budget, "forked"), strict=False):
                steps = TRUSTED_STEPS if solutions_steps is None else solutions_steps.get(run[0] or "", 0)
                is_in_loop = isinstance(result.outcome, Trouble) and result.outcome.cause == "loop"
                if is_in_loop and (larger := budgets.full(steps, most)).loop_steps > budget.loop_steps:
                    budget = larger
                    [result] = budgets.measure([run], budget, "forked")
                budgets.spend(result)
                if result.outcome == PASSED:
                    budgets.dearest = max(budgets.dearest, result.work)
                results[run] = result._replace(outcome=budgets.final(result.outcome, budget, steps))
                results |= dict.fromkeys(self._lost_with(run, results[run].outcome, rest, results), results[run])
        return results

    def _lost_with(self, run: Run, outcome: Any, runs: Sequence[Run], done: Container[Run]) -> list[Run]:
        """The runs that a loop has cost their points already. Each further loop would take seconds."""
        function = _function(run[0] or "")
        if not (isinstance(outcome, Trouble) and outcome.is_endless) or self._is_split(function):
            return []
        return [other for other in runs if other not in done and _function(other[0] or "") == function]

    def _is_split(self, function: str) -> bool:
        return any(name.startswith(f"{function}[") for name in self.tests)

    def _finding(self, program: Program, test: str, outcome: Any) -> Finding:
        how, said = _ending(outcome)
        if isinstance(outcome, Trouble):
            finding = program.finding("test", program.fault(test, outcome), outcome)
        elif how == "wildcard":
            message = f"`{test}` passes only with a `{said}` that claims to equal values which differ from each other."
            finding = program.finding("test", Fault("failed_test", message))
        elif how == "undefined":
            finding = program.finding("test", Fault("not_defined", f"`{test}` needs `{said}`, which is not defined."))
        else:
            fault = Fault("failed_test", f"`{test}` {'was skipped' if how == 'skipped' else 'fails'}.")
            finding = program.finding("test", fault).model_copy(update={"actual": said or None})
        return finding.model_copy(update={"query": f"pytest {PurePosixPath(self.file).name}::{test}"})


def _fails_with_solution(tests: list[str], outcome: Any) -> str:
    how, said = _ending(outcome)
    if isinstance(outcome, Trouble):
        said = in_words(outcome)
    elif how == "undefined":
        said = f"it does not define `{said}`."
    others = f" and {counted(len(tests) - 1, 'other test')}" if len(tests) > 1 else ""
    reason = " ".join(said.split())
    return f"the solution fails `{tests[0]}`{others}. Correct the test or the solution. {reason}".strip()


def _is_decoy(run: Run) -> bool:
    return run[2] != run[3]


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
