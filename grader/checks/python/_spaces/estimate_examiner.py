"""Grades a heuristic on a whole space: admissibility state by state, then consistency and strength."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from grader.checks._credit import CaseScore, Credit, Tally
from grader.checks.base import Verdict
from grader.checks.python._shared.examiner import Evidence, Examiner, build_finding
from grader.checks.python._shared.notation import is_number, number
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python._spaces.estimate_trial import SLACK, EstimateTrial
from grader.checks.python._spaces.plan import Case
from grader.checks.python._spaces.strength import reached_tiers, too_weak, with_tiers
from grader.model.report import Finding


@dataclass(frozen=True)
class WitnessedFinding:
    """A finding, with the cases whose estimates are confirmed in a fresh process before it is reported."""

    finding: Finding
    witnesses: Sequence[Case]


class EstimateExaminer:
    def __init__(self, program: Program, trial: EstimateTrial, credit: Credit = "strict") -> None:
        self._program, self._trial, self._plan, self._name = program, trial, trial.plan, trial.name
        self._examiner, self._credit = Examiner(program, self._trial, credit), credit
        self._estimates: list[list[float]] = []
        """For each level, in the order of its space."""

    def verdict(self, is_consistent: bool, tiers: Sequence[float]) -> Verdict:
        verdict, witnesses = self._attempt(is_consistent, tiers)
        if any(self._examiner.alone(case) != self._estimates[case.level][case.number] for case in witnesses):
            self._examiner.isolate()
            verdict, _ = self._attempt(is_consistent, tiers)
        return verdict

    def _attempt(self, is_consistent: bool, tiers: Sequence[float]) -> tuple[Verdict, list[Case]]:
        cases = self._plan.cases
        examination = self._examiner.examine(cases)
        verdict = examination.verdict()
        outcomes = examination.outcomes
        is_complete = len(outcomes) >= len(cases) and (not verdict.findings or all(map(is_number, outcomes)))
        if not is_complete and not examination.tally:
            return verdict, []
        self._estimates = [[0] * len(level.distances) for level in self._plan.levels]
        for case, estimate in zip(cases, outcomes, strict=False):
            self._estimates[case.level][case.number] = estimate if is_complete or is_number(estimate) else 0
        witnessed = list(self._inconsistency()) if is_consistent and is_complete else []
        is_sound = not verdict.findings and not witnessed
        strengths = [self._strength(level) for level in range(len(self._plan.levels))] if tiers else []
        reached = reached_tiers(min(strengths, default=1), tiers)
        if not all(reached) and is_complete:
            witnessed.append(self._weakness(strengths, tiers[sum(reached)], len(tiers) > 1))
        soundness = replace(verdict, credit=int(is_sound))
        if not is_sound and self._credit == "cases" and self._program.explain:
            credit, scoring = self._tally(outcomes, is_consistent).earned()
            soundness = replace(verdict, credit=credit, scoring=scoring)
        findings = (*verdict.findings, *(each.finding for each in witnessed))
        verdict = replace(with_tiers(soundness, tiers, reached), findings=findings)
        return verdict, [case for each in witnessed for case in each.witnesses]

    def _tally(self, outcomes: Sequence[Any], is_consistent: bool) -> Tally:
        """A state is right if its estimate is admissible and, where that is required, falls no faster than the cost."""
        levels = zip(self._plan.spaces, self._estimates, strict=True)
        ceilings = [space.ceilings(estimates) for space, estimates in levels] if is_consistent else None

        def scored(case: Case, outcome: Any) -> CaseScore:
            is_right = self._trial.is_right(case, outcome)
            if is_right and ceilings:
                is_right = outcome <= ceilings[case.level][case.number] + SLACK
            return CaseScore(int(is_right))

        cases = self._plan.cases
        untried = [CaseScore(0, is_untried=True)] * (len(cases) - len(outcomes))
        is_constant = not untried and all(outcome == outcomes[0] for outcome in outcomes)
        return Tally([*map(scored, cases, outcomes), *untried], self._trial.case_noun, is_constant)

    def _inconsistency(self) -> Iterator[WitnessedFinding]:
        """The first state at which a move lowers the estimate too much; failing that, a goal above zero."""
        for level, (space, estimates) in enumerate(zip(self._plan.spaces, self._estimates, strict=True)):
            ceilings = space.ceilings(estimates)
            cases = (case for case in self._plan.cases if case.level == level)
            if steep := [case for case in cases if estimates[case.number] > ceilings[case.number] + SLACK]:
                yield self._steep_move(steep[0], len(steep))
                return
        for case in self._plan.cases:
            estimate = self._estimates[case.level][case.number]
            if case.distance == 0 and estimate > SLACK:
                fault = Fault("not_consistent", f"`{self._name}` is not 0 at a goal, as a consistent estimate is.")
                yield WitnessedFinding(
                    build_finding(self._program, self._name, fault, self._trial.evidence(case, estimate)), [case]
                )
                return

    def _steep_move(self, case: Case, how_many: int) -> WitnessedFinding:
        space, estimates = self._plan.spaces[case.level], self._estimates[case.level]
        after, cost = min(space.moves(case.state), key=lambda move: move[1] + estimates[space.numbers[move[0]]])
        other = case._replace(state=after, number=space.numbers[after])
        high, low = number(estimates[case.number]), number(estimates[other.number])
        move = self._trial.move(case.state, after)
        message = (
            f"`{self._name}` drops from {high} to {low} over a move that costs {number(cost)}. It drops too fast from "
            f"{how_many:,} of the {len(estimates):,} states of size {self._plan.levels[case.level].size}."
        )
        evidence = Evidence(
            query=self._trial.query(case),
            expected=f"at most {number(cost)} + {low}, the estimate if you {move}",
            actual=high,
            exhibits=self._trial.pictured("The move", [(f"estimate {high}", case.state), (f"estimate {low}", after)]),
            snippet=self._trial.snippet(case, other),
        )
        fault = Fault("not_consistent", message, "How much of what you count can one move change?")
        return WitnessedFinding(build_finding(self._program, self._name, fault, evidence), [case, other])

    def _strength(self, level: int) -> float:
        pairs = zip(self._estimates[level], self._plan.levels[level].distances, strict=True)
        shares = [estimate / distance for estimate, distance in pairs if 0 < distance < math.inf]
        return sum(shares) / len(shares) if shares else 1

    def _weakness(self, strengths: Sequence[float], wanted: float, is_tiered: bool) -> WitnessedFinding:
        level = next((level for level, strength in enumerate(strengths) if not strength >= wanted - SLACK), 0)
        estimates = self._estimates[level]
        cases = [case for case in self._plan.cases if case.level == level and 0 < case.distance < math.inf]
        worst = max(cases, key=lambda case: case.distance - estimates[case.number])
        evidence = self._trial.evidence(worst, estimates[worst.number])
        evidence = replace(evidence, expected=f"nearer to {number(worst.distance)}, the true distance")
        fault = too_weak(self._name, f"at size {self._plan.levels[level].size}", strengths[level], wanted, is_tiered)
        return WitnessedFinding(
            build_finding(self._program, self._name, fault, evidence), [worst, cases[len(cases) // 2], cases[-1]]
        )
