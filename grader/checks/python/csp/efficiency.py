"""Counts constraint checks. The constraints stay outside the sandbox, so the count cannot be forged.

Each problem has pairs of variables that allow one combination only. After any wrong value, forward checking empties
the partner's domain, so it never goes back, in whatever order it works. Plain backtracking meets the partner only
after trying every combination of the variables that are listed in between.
"""

import random
from dataclasses import replace
from itertools import pairwise
from typing import Any

from grader.checks._credit import Credit
from grader.checks.base import Verdict
from grader.checks.python._shared import csp_text
from grader.checks.python._shared.examiner import (
    Evidence,
    TooManySteps,
    build_finding,
    examine_interactively,
    may_run_away,
    with_efficiency_finding,
)
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python.csp.task import case_of
from grader.checks.python.csp.trial import SolvingTrial
from grader.model.report import Finding
from grader.oracles.csp import CSP, Name, constrained

PAIRS, VALUES, PROBLEMS = 14, 3, 3
VARIABLES = 2 * PAIRS
MOST_CHECKS = 10_000
MOST_QUESTIONS = 10 * MOST_CHECKS
"""Includes calls about variables that are not neighbours, which a right solver may make."""
MOST_STEPS = 10_000_000
"""For plain backtracking that remembers its checks, and so makes few."""


class TooManyChecks(Exception):
    pass


def problem(number: int) -> CSP:
    rng = random.Random(number)
    firsts, seconds = [f"a{n}" for n in range(PAIRS)], [f"b{n}" for n in range(PAIRS)]
    planted: dict[Name, int] = {variable: rng.randrange(VALUES) for variable in (*firsts, *seconds)}
    planted["a0"] = VALUES - 1 - number % VALUES  # no order of values is lucky in all the problems
    pairs = list(zip(firsts, seconds, strict=True))

    def allows(x: Name, a: Name, y: Name, b: Name) -> bool:
        return (x, y) not in pairs or (a, b) == (planted[x], planted[y])

    # The links along the first row forbid nothing. They make each wasted choice cost a check.
    return constrained(dict.fromkeys(planted, range(VALUES)), [*pairs, *pairwise(firsts)], allows)


def examine(program: Program, trial: SolvingTrial, so_far: Verdict, credit: Credit) -> Verdict:
    if may_run_away(so_far):
        return so_far
    for number in range(PROBLEMS):
        if finding := _finding(program, trial, problem(number)):
            return with_efficiency_finding(so_far, finding, credit, number + 1)
    return replace(so_far, cases=so_far.cases + PROBLEMS)


def _finding(program: Program, trial: SolvingTrial, csp: CSP) -> Finding | None:
    conflicts, neighbors = list(csp.conflicts()), [*csp.edges, *(edge[::-1] for edge in csp.edges)]
    checks = asked = 0

    def answer(question: tuple[Any, ...]) -> bool:
        nonlocal checks, asked
        is_check = question[::2] in neighbors
        if (checks := checks + is_check) > MOST_CHECKS or (asked := asked + 1) > MOST_QUESTIONS:
            raise TooManyChecks
        return not is_check or question not in conflicts

    try:
        sent = ((csp.domains, csp.edges, None), (), None)
        return examine_interactively(program, trial, case_of("solve", csp), sent, answer, MOST_STEPS)
    except TooManyChecks:
        excess, limit = "checks far more constraints", f"{MOST_CHECKS:,} calls of constraints"
    except TooManySteps:
        excess, limit = "takes far more steps", f"{MOST_STEPS:,} steps"
    hint = "How soon could it have known that the first variable's value leads nowhere?"
    fault = Fault("inefficient", f"`{trial.name}` {excess} than propagation needs.", hint)
    return build_finding(program, trial.name, fault, _evidence(trial.name, csp, limit))


def _evidence(name: str, csp: CSP, limit: str) -> Evidence:
    return Evidence(
        query=f"{name}(csp)  # on {VARIABLES} variables",
        expected=f"at most {limit}",
        actual="more, and still no result",
        exhibits=[csp_text.problem_exhibit(csp)],
        snippet=[
            *csp_text.snippet(csp),
            "calls, plain = [], csp.constraints",
            "csp.constraints = lambda *pair: calls.append(1) or plain(*pair)",
            f"print({name}(csp), len(calls), 'calls of constraints')",
        ],
    )
