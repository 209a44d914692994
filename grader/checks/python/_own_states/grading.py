"""Grades a class with states of its own, or a heuristic on those states."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from grader.checks._credit import Credit
from grader.checks.base import Verdict
from grader.checks.python._own_states.flaws import Flaw
from grader.checks.python._own_states.plan import Contract, Instance
from grader.checks.python._own_states.trial import Case, WalkTrial
from grader.checks.python._shared.examiner import Examiner, build_finding
from grader.checks.python._shared.notation import number
from grader.checks.python._shared.program import Program
from grader.checks.python._spaces.strength import reached_tiers, too_weak, with_tiers
from grader.engines.python import Call, Failure


def verdict_of(
    program: Program, contract: Contract, instances: Sequence[Instance], credit: Credit, tiers: Sequence[float] = ()
) -> Verdict:
    # Two names are called, and a failure does not say which one is missing.
    [probe] = program.session.run(Call("split", contract.class_name), [None], 1000)
    is_missing = isinstance(probe, Failure) and (probe.cause == "undefined" or program.session.broken)
    if is_missing and (whole := program.unusable(contract.class_name, probe)):
        return Verdict(0, 0, (whole,))
    trial, cases = WalkTrial(contract, instances), [Case(instance) for instance in instances]
    examination = Examiner(program, trial, credit).examine(cases)
    verdict = examination.verdict()
    if not tiers or not verdict.credit:
        return verdict

    judged = [(case, trial.judge(case, outcome)[0]) for case, outcome in zip(cases, examination.outcomes, strict=False)]
    shares = [(share, case, judge, state) for case, judge in judged if judge for share, state in judge.shares()]
    strength = fmean([each[0] for each in shares] or [not verdict.findings])
    reached = reached_tiers(strength, tiers)
    verdict = with_tiers(verdict, tiers, reached)
    if all(reached) or verdict.findings:
        return verdict
    _, case, judge, state = min(shares, key=lambda each: each[0])
    fault = too_weak(contract.name, "on these problems", strength, tiers[sum(reached)], len(tiers) > 1)
    expected = f"nearer to {number(judge.distances[state])}, the true distance"
    flaw = Flaw(fault, "estimate", state, expected, number(judge.graph.states[state].estimate))
    return replace(
        verdict, findings=(build_finding(program, contract.name, fault, trial.evidence_of(case, judge, flaw)),)
    )
