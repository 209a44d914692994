"""Runs a problem's failing cases again, with right results from the other problems' functions."""

from __future__ import annotations

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from grader.checks.base import Bench
from grader.checks.python._shared.adapter import adapted_bench
from grader.checks.python._shared.notation import source
from grader.checks.python._shared.program import Program
from grader.engines.python import Budget, Failure

if TYPE_CHECKING:
    from grader.checks.python._shared.examiner import Trial

MOST_CASES, BATCH = 100, 10
WORK = 3_000_000
ENOUGH_CALLS, ENOUGH_NEW_CALLS = 10_000, 400
"""No further batch is begun after so many calls, or so many different ones. Five times as many end a batch."""


class TooManyCalls(Exception):
    pass


@dataclass(frozen=True)
class FailedCalls:
    """The `FailedCases` of a Python problem."""

    program: Program
    trial: Trial[Any]
    cases: Sequence[Any]
    outcomes: Mapping[int, Any]
    """By case index."""
    findings: int

    @property
    def name(self) -> str:
        return self.trial.name

    def may_call(self, other: Self) -> bool:
        if not other.trial.knows_results or other.program.adapter or type(self.program) is not Program:
            return False
        use = re.compile(rf"(?<!def )\b{other.name}\b")
        return any(use.search(text) for text in self.program.session.texts.values())

    def are_mended_by(self, others: Sequence[Self], throwaway: Bench) -> bool:
        adapter = self.program.adapter
        session = (adapted_bench(throwaway, adapter.path) if adapter else throwaway).tool(Program).session
        trial, answers = self.trial, _Answers({other.name: other.trial for other in others})
        call = replace(trial.call, driver="mended", settings=(trial.call.driver, trial.call.settings, answers.names))
        cases = self._sample()
        for start in range(0, len(cases), BATCH):
            batch = cases[start : start + BATCH]
            budget = Budget.of_work(min(WORK, trial.budget or WORK))
            try:
                results = session.measure(call, list(map(trial.sent, batch)), budget, "imported", answers)
            except TooManyCalls:
                return start > 0
            trial.preview(batch, outcomes := [result.outcome for result in results])
            if len(outcomes) < len(batch) or not all(map(trial.is_right, batch, outcomes)):
                return False
            if answers.load() > 1:
                break
        return answers.calls > 0

    def _sample(self) -> list[Any]:
        """The first case of each message, and then others at random."""
        firsts: dict[str, Any] = {}
        others = []
        for number, outcome in sorted(self.outcomes.items()):
            case = self.cases[number]
            fault = (
                self.program.fault(self.name, outcome)
                if isinstance(outcome, Failure)
                else self.trial.fault(case, outcome)
            )
            if fault and firsts.setdefault(fault.message, case) is not case:
                others.append(case)
        random.Random(0).shuffle(others)
        return [*firsts.values(), *others][:MOST_CASES]


class _Answers:
    """Replies to the driver with how the solution ends on a call, or with None if the assignment does not say."""

    def __init__(self, trials: dict[str, Trial[Any]]) -> None:
        self._trials, self.names = trials, tuple(trials)
        self._known: dict[str, object] = {}
        self.calls = 0

    def load(self) -> float:
        return max(self.calls / ENOUGH_CALLS, len(self._known) / ENOUGH_NEW_CALLS)

    def __call__(self, question: tuple[Any, ...]) -> object:
        self.calls += 1
        if self.load() > 5:
            raise TooManyCalls
        match question:
            case (str(name), tuple(arguments)) if name in self._trials:
                if (key := source(question)) not in self._known:
                    self._known[key] = self._trials[name].right_result(arguments)
                return self._known[key]
        return None
