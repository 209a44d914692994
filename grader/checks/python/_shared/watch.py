"""Grading under the eyes of the search for a faulty line: its work is counted, and its cases are noted.

The search learns a check's cases by running the check, so a check needs no code of its own for it.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from grader.checks._locating.faulty_program import Effort
from grader.checks.base import Bench
from grader.checks.python._shared.adapter import whole_bench
from grader.engines.python import Budget, Call, Failure, Isolation, Measured, Session
from grader.engines.python.probe import Patch, Probe
from grader.model.files import Files

SECONDS_A_BATCH, SECONDS_A_CASE, SECONDS_A_FORK, SECONDS_TO_START_PYTEST = 0.004, 0.00015, 0.0015, 0.06
SECONDS_A_STEP, SECONDS_AN_EVENT, SECONDS_A_QUESTION = 2e-7, 4e-8, 1e-4
CPU_SLACK = 3
"""CPU time is the backstop for work inside a library. It counts only where it is this far ahead of the count."""
LARGEST_BATCH = 400


class Judge(Protocol):
    """The part of a `Trial` that the search needs."""

    @property
    def call(self) -> Call: ...

    @property
    def isolation(self) -> Isolation: ...

    def sent(self, case: Any) -> object: ...

    def preview(self, cases: Sequence[Any], outcomes: Sequence[Any]) -> None: ...

    def is_right(self, case: Any, outcome: Any) -> bool: ...

    def simpler(self, case: Any) -> Iterable[Any]: ...


class SeenCase(NamedTuple):
    session: Session
    judge: Judge
    case: Any
    steps: int
    failure: Failure | None
    passed: bool


class Enough(Exception):
    """Ends a watched grading that has used up its work, or has shown what was wanted."""


class WatchedBench(Bench):
    def __init__(self, bench: Bench, program: Files, effort: Effort) -> None:
        super().__init__(bench.material, program, bench.runner, explain=False)
        self.effort = effort
        self.limit = effort.seconds
        """`Enough` is raised when the effort has spent this much."""
        self.seconds_a_step = SECONDS_A_STEP
        self.patch: Patch | None = None
        self.traced: tuple[str, ...] = ()
        self.on_batch: Callable[[Sequence[Measured]], None] = lambda results: None
        self.on_cases: Callable[[Sequence[SeenCase]], None] = lambda cases: None
        self.most_cases: int | None = None
        """Of a trial that judges each case by itself."""
        self._spent_before, self._cpu_before = effort.spent, time.thread_time()

    def spend(self, seconds: float) -> None:
        """Judging is not counted, so its CPU time is the backstop where a check does much of it."""
        self.effort.spend(seconds)
        judging = (time.thread_time() - self._cpu_before) / CPU_SLACK
        self.effort.spend(max(0, judging - (self.effort.spent - self._spent_before)))

    def saw(self, session: Session, judge: Judge, cases: Sequence[Any], results: Sequence[Measured]) -> None:
        self.on_cases([seen(session, judge, *each) for each in zip(cases, results, strict=False)])


def seen(session: Session, judge: Judge, case: Any, result: Measured) -> SeenCase:
    failure = result.outcome if isinstance(result.outcome, Failure) else None
    return SeenCase(session, judge, case, result.steps, failure, judge.is_right(case, result.outcome))


def watch_of(bench: Bench) -> WatchedBench | None:
    whole = whole_bench(bench)
    return whole if isinstance(whole, WatchedBench) else None


class WatchedSession(Session):
    """Runs the bench's patch, and charges each batch to its effort. Raises `Enough`."""

    def __init__(self, watch: WatchedBench, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.watch = watch
        watch.callback(self.close)  # a check may close it, and the search then opens it again

    def measure(
        self,
        call: Call,
        cases: Sequence[Any],
        budget: Budget,
        isolation: Isolation = "imported",
        answer: Callable[[tuple[Any, ...]], object] | None = None,
    ) -> list[Measured]:
        watch = self.watch
        if (left := watch.limit - watch.effort.spent) <= 0 or watch.effort.is_overdue:
            raise Enough
        steps, cpu_seconds = int(left / watch.seconds_a_step) + 1, 0.1 + CPU_SLACK * left
        budget = replace(
            budget,
            steps=min(budget.steps, steps),
            cpu_seconds=min(budget.cpu_seconds, cpu_seconds),
            batch_seconds=min(budget.batch_seconds, cpu_seconds),
        )
        self.probe = Probe(steps, watch.patch, watch.traced)

        def counted_answer(question: tuple[Any, ...]) -> object:
            watch.spend(SECONDS_A_QUESTION)
            if watch.effort.spent >= watch.limit or answer is None:
                raise Enough
            return answer(question)

        results = super().measure(call, cases[:LARGEST_BATCH], budget, isolation, answer and counted_answer)
        watch.spend(self._seconds(call, results, budget, isolation))
        watch.on_batch(results)
        if watch.effort.spent >= watch.limit:  # its last outcome may be one of our making
            raise Enough
        return results

    def _seconds(self, call: Call, results: Sequence[Measured], budget: Budget, isolation: Isolation) -> float:
        counted = SECONDS_A_BATCH + (SECONDS_TO_START_PYTEST if call.driver == "tests" else 0)
        counted += len(results) * (SECONDS_A_FORK if isolation == "forked" else SECONDS_A_CASE)
        counted += sum(result.steps for result in results) * self.watch.seconds_a_step
        if isinstance(last := results[-1].outcome, Failure) and last.is_endless and not results[-1].steps:
            counted += budget.cpu_seconds  # it was ended from outside, and could not report
        return max(counted, sum(result.cpu_seconds for result in results) / CPU_SLACK)
