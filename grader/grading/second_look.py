"""A second look at programs with full marks: fresh cases in rounds, and any that breaks one program tried on all.

A round is the problem compiled again, with another seed and more `cases`. So its faults are judged, shrunk and
explained as any others are. A case counts as found once the assignment with that case added refuses the program.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from pydantic import TypeAdapter

from grader import checks
from grader.checks.base import AnyProblem, Bench, ProblemPlan, Verdict
from grader.grading.plan import Plan
from grader.grading.scoring import grade
from grader.model.errors import AuthorError, BadAssignment
from grader.model.files import Files
from grader.model.report import ProblemReport, Report, Value
from grader.model.runner import Runner
from grader.spec.examples import as_yaml

ROUNDS, TIMES = 10, 10
"""Each round has so many times a problem's cases."""
MOST_IN_A_ROUND = 100_000
MOST_FOUND = 20
NOT_OF_ONE_CASE = ("too_slow", "too_weak")


class FoundCase(Value):
    problem: str
    key: str
    example: str
    """YAML, for the list under the problem's `key`."""
    report: ProblemReport
    """What the first program that failed it would get, with the case added."""


class Progress(Value):
    """How far one program has been looked at."""

    right: tuple[str, ...]
    """The problems on which it has full marks."""
    open: tuple[str, ...]
    """Those that are worth a further round."""
    rounds: int = 0
    cases: int = 0
    tried: int = 0
    """How many of the found cases it has been tried on."""
    fails: tuple[int, ...] = ()
    """The places of those that it fails."""

    @classmethod
    def at_start(cls, report: Report) -> Self:
        right = tuple(problem.id for problem in report.problems if not problem.findings)
        return cls(right=right, open=right)


def next_in_turn(programs: Mapping[int, Progress], found: int) -> int | None:
    """Found cases are tried first, and a class goes through each round together. None when all is done."""
    if behind := [key for key, each in programs.items() if each.right and each.tried < found]:
        return behind[0]
    unfinished = [key for key, each in programs.items() if each.open and found < MOST_FOUND]
    return min(unfinished, key=lambda key: programs[key].rounds, default=None)


class _Compiled(NamedTuple):
    problem: AnyProblem
    plan: ProblemPlan


class SecondLook:
    def __init__(self, plan: Plan, runner: Runner) -> None:
        self._plan, self._runner = plan, runner
        self._steps = checks.steps(plan.assignment.language)
        self._round = 0
        self._in_round: dict[str, _Compiled | None] = {}
        self._with_case: dict[tuple[str, str], _Compiled | None] = {}

    def step(self, files: Files, progress: Progress, found: Sequence[FoundCase]) -> tuple[Progress, list[FoundCase]]:
        """Try the found cases that are new to this program, or else its next round. Returns any new cases too."""
        if progress.tried < len(found):
            new = [(place, case) for place, case in enumerate(found) if place >= progress.tried]
            asked = [(place, case) for place, case in new if case.problem in progress.right]
            fails = [place for place, case in asked if self._failure(case.problem, case.example, files)]
            broken = {found[place].problem for place in fails}
            still_open = tuple(id_ for id_ in progress.open if id_ not in broken)
            changes = {"open": still_open, "tried": len(found), "fails": (*progress.fails, *fails)}
            return progress.model_copy(update=changes), []
        return self._next_round(files, progress)

    def _next_round(self, files: Files, progress: Progress) -> tuple[Progress, list[FoundCase]]:
        number, cases, still_open, found = progress.rounds + 1, progress.cases, [], []
        for id_ in progress.open:
            usual = self._plan.problems[id_].case_count()
            fresh = self._fresh(id_, number) if usual else None
            if fresh is None or fresh.plan.case_count() <= usual:
                continue
            with Bench(self._plan.assignment.material, files, self._runner, seed=number) as bench:
                verdict = self._steps.grade_problem(fresh.problem, fresh.plan, bench)
            cases += max(0, min(verdict.cases, fresh.plan.case_count()) - usual)
            found += self._confirmed(id_, verdict, files)
            # Where far fewer could be drawn than were asked for, the next round would draw the same.
            if not verdict.findings and number < ROUNDS and fresh.plan.case_count() > _wanted(usual) / 2:
                still_open.append(id_)
        return progress.model_copy(update={"open": tuple(still_open), "rounds": number, "cases": cases}), found

    def _confirmed(self, id_: str, verdict: Verdict, files: Files) -> list[FoundCase]:
        for kind, written in verdict.examples.items():
            if kind in NOT_OF_ONE_CASE or written is None:
                continue
            if report := self._failure(id_, example := as_yaml(written), files):
                key = self._plan.assignment.problems[id_].examples_key
                return [FoundCase(problem=id_, key=key, example=example, report=report)]
        return []

    def _failure(self, id_: str, example: str, files: Files) -> ProblemReport | None:
        """The program's report if it would lose points, were the case added to the assignment."""
        if (id_, example) not in self._with_case:
            problem = self._plan.assignment.problems[id_]
            key = problem.examples_key
            annotation: Any = type(problem).model_fields[key].annotation
            examples = TypeAdapter(annotation).validate_python([json.loads(example), *getattr(problem, key)])
            self._with_case[id_, example] = self._compiled(problem.model_copy(update={key: examples}), seed=0)
        if (compiled := self._with_case[id_, example]) is None:
            return None
        amended = Plan("", replace(self._plan.assignment, problems={id_: compiled.problem}), {id_: compiled.plan})
        [report] = grade(amended, files, self._runner, "").problems
        return report if any(finding.kind not in NOT_OF_ONE_CASE for finding in report.findings) else None

    def _fresh(self, id_: str, number: int) -> _Compiled | None:
        if number != self._round:
            self._round, self._in_round = number, {}
        if id_ not in self._in_round:
            problem, wanted = self._plan.assignment.problems[id_], _wanted(self._plan.problems[id_].case_count())
            self._in_round[id_] = self._compiled(problem.model_copy(update={"cases": wanted}), number)
        return self._in_round[id_]

    def _compiled(self, problem: AnyProblem, seed: int) -> _Compiled | None:
        """None if the solution itself fails on one of the cases."""
        material = self._plan.assignment.material
        with Bench(material, material.solution, self._runner, seed=seed) as bench:
            try:
                return _Compiled(problem, self._steps.compile_problem(problem, bench))
            except (AuthorError, BadAssignment):
                return None


def _wanted(usual: int) -> int:
    return min(TIMES * usual, MOST_IN_A_ROUND)
