"""Runs an instructor's tests, each in a fork, within the problem's budget."""

from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from grader.checks.python._shared.budgets import Budgets
from grader.checks.python._shared.program import Program
from grader.checks.python.pytest.decoys import is_decoy
from grader.checks.python.pytest.plan import PASSED, Run, ending, function_of
from grader.engines.python import Call, Failure, Isolation, Measured

LEAST_WORK = 3_000_000
"""For each test once the allowance is spent, so that a slow test does not cost the quick ones after it."""
TRUSTED_STEPS = 10**9


@dataclass(frozen=True)
class PytestJudge:
    """The `Judge` of tests, for the search for a faulty line."""

    call: Call
    isolation: Isolation = "forked"

    def sent(self, case: Run) -> Run:
        return case

    def preview(self, cases: Sequence[Run], outcomes: Sequence[Any]) -> None:
        """No test is cheaper to judge in bulk."""

    def is_right(self, case: Run, outcome: Any) -> bool:
        return ending(outcome)[0] in ("passed", "wildcard")

    def simpler(self, case: Run) -> Iterable[Run]:
        return ()


@dataclass(frozen=True)
class PytestRunner:
    program: Program
    files: dict[str, bytes]
    """The test file first, and its `conftest.py`."""
    budget: int | None
    scored_names: Collection[str]
    """The keys of the problem's `tests`."""

    def results(self, runs: Sequence[Run], solutions_steps: dict[str, int] | None) -> dict[Run, Measured]:
        """`solutions_steps` is `None` while the program is the solution, whose loops are trusted."""
        judge = PytestJudge(Call("tests", None, self.files))
        budgets = Budgets(self.program, judge.call, self.budget)
        results: dict[Run, Measured] = {}
        while rest := [run for run in runs if run not in results]:
            # A batch has the least budget for a loop. A test with a claim to more gets it in a second try, alone.
            most = max(budgets.left(), LEAST_WORK)
            budget = budgets.full(0, most)
            for run, result in zip(rest, budgets.measure(rest, budget, "forked"), strict=False):
                steps = TRUSTED_STEPS if solutions_steps is None else solutions_steps.get(run[0] or "", 0)
                is_in_loop = isinstance(result.outcome, Failure) and result.outcome.cause == "loop"
                if is_in_loop and (larger := budgets.full(steps, most)).loop_steps > budget.loop_steps:
                    budget = larger
                    [result] = budgets.measure([run], budget, "forked")
                budgets.spend(result)
                if self.program.watch and not is_decoy(run):
                    self.program.watch.saw(self.program.session, judge, [run], [result])
                if result.outcome == PASSED:
                    budgets.costliest = max(budgets.costliest, result.work)
                results[run] = result._replace(outcome=budgets.final(result.outcome, budget, steps))
                results |= dict.fromkeys(self._lost_with(run, results[run].outcome, rest, results), results[run])
        return results

    def _lost_with(self, run: Run, outcome: Any, runs: Sequence[Run], done: Container[Run]) -> list[Run]:
        """The runs that a loop has cost their points already. Each further loop would take seconds."""
        function = function_of(run[0] or "")
        if not (isinstance(outcome, Failure) and outcome.is_endless) or self._is_split(function):
            return []
        return [other for other in runs if other not in done and function_of(other[0] or "") == function]

    def _is_split(self, function: str) -> bool:
        return any(name.startswith(f"{function}[") for name in self.scored_names)
