"""Runs cases on edited copies of a program, in forks of one sandbox (runtimes/prolog/editing/trials.pl)."""

from collections.abc import Sequence
from itertools import product

from grader.checks._locating.faulty_program import Effort
from grader.checks.base import Bench
from grader.checks.prolog._locating.case_set import CaseSet, Result, Run
from grader.checks.prolog._shared.sessions import Program
from grader.engines.prolog import Reply, items
from grader.model.runner import MEGABYTE

UNCHANGED = "[]"
"""The changes of the program as it was submitted."""
END_OF_RUN = "="

INFERENCES_PER_SECOND = 6_000_000
CHARACTERS_PER_SECOND = 1_000_000
REQUEST_SECONDS, FORK_SECONDS = 0.001, 0.003
SPARE_SECONDS = 0.75
"""The CPU time of a request beyond its counted work. It stops what inferences do not count."""


class Trials:
    """Every run is charged to the effort."""

    def __init__(self, cases: CaseSet, bench: Bench, effort: Effort) -> None:
        self.cases, self.bench, self.effort = cases, bench, effort

    def run(self, candidates: Sequence[str], budgets: dict[int, int]) -> list[dict[int, Result]]:
        """For each candidate's changes, the results by case. Cases after a stopped one may have none."""
        runs = self.cases.runs(budgets)
        replies = self._replies(candidates, runs, budgets)
        found: list[dict[int, Result]] = [{} for _ in candidates]
        for place, ((run, _), results) in enumerate(zip(replies, self.cases.results(replies), strict=True)):
            self.effort.spend(FORK_SECONDS)
            for case, result in zip(run.cases, results or [Result(False, 0, True)], strict=False):
                inferences = budgets[case] if result.stopped else min(max(0, result.inferences), budgets[case])
                self.effort.spend(self.seconds(inferences))
                found[place // len(runs)][case] = result._replace(inferences=inferences)
        return found

    def seconds(self, inferences: int) -> float:
        """What one case costs."""
        return self.cases.seconds_per_case + inferences / INFERENCES_PER_SECOND

    def _replies(self, candidates: Sequence[str], runs: list[Run], budgets: dict[int, int]) -> list[tuple[Run, Reply]]:
        """If the sandbox is stopped, only the first candidates have any."""
        at_most = len(candidates) * (len(runs) * FORK_SECONDS + sum(map(self.seconds, budgets.values())))
        seconds = SPARE_SECONDS + 3 * min(at_most, max(1, self.effort.left))
        goal = f"grader_trials:try({items(candidates)},{items(f'({run.goal})' for run in runs)})"
        program = self.bench.tool(Program)
        reply = program.call(goal, self.cases.database, cpu_seconds=seconds, output=16 * MEGABYTE, fork=False)
        written = sum(map(len, reply.records)) / CHARACTERS_PER_SECOND
        self.effort.spend(REQUEST_SECONDS + written + (seconds if reply.stopped else 0))
        parts: list[list[str]] = [[]]
        for record in filter(None, reply.records):
            if record == END_OF_RUN:
                parts.append([])
            else:
                parts[-1].append(record)
        return [(run, Reply(records)) for (_, run), records in zip(product(candidates, runs), parts, strict=False)]
