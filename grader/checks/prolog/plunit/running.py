"""The tests of a file, in their order and on one state, as plunit runs them."""

from collections.abc import Sequence
from itertools import groupby

from grader.checks.base import Bench
from grader.checks.prolog._attempts import Said, attempts, located
from grader.checks.prolog._sandboxes import Reference
from grader.checks.prolog.plunit.plan import Case, Suite
from grader.engines.prolog import Session, items, string

MOST_SLOW_STOPS = 3
"""Tests that may each run into a limit of time or memory before the rest are given up."""


class Result(Said, frozen=True):
    outcome: str = ""
    shown: str = ""
    seen: str | None = None
    passed: bool = False


def run(session: Session, suite: Suite, watch: str = "[]", stubs: str = "[]") -> list[Result]:
    """A test that ends its fork is left out, and the others are run again without it."""
    fatal: dict[int, Result] = {}
    while True:
        waiting = [n for n in range(len(suite.cases)) if n not in fatal]
        cases = [suite.cases[n] for n in waiting]
        goal = _request(suite, cases, watch, stubs)
        results = attempts(session, goal, suite.database, Result, sum(c.budget for c in cases), least=len(cases))
        done = dict(zip(waiting, results, strict=False))
        if len(done) < len(cases) and not results[-1].stopped:
            done[waiting[len(done)]] = Result(stopped="crash")
        stopped = next((n for n, result in done.items() if result.stopped), None)
        if stopped is None:
            return [(fatal | done)[n] for n in range(len(suite.cases))]
        # The other cases of a test with `forall` cannot save it.
        fatal |= {
            n: done[stopped] for n in waiting if n >= stopped and suite.cases[n].name == suite.cases[stopped].name
        }
        slow = {suite.cases[n].name for n, result in fatal.items() if result.stopped not in ("budget", "halt")}
        if len(slow) >= MOST_SLOW_STOPS or done[stopped].stopped == "forbidden":
            return [(done | fatal).get(n, Result(outcome="not_run")) for n in range(len(suite.cases))]


def with_line(session: Session, suite: Suite, results: Sequence[Result], place: int) -> Result:
    """The result at `place`, with the line of its error."""
    cases = [case for case, result in zip(suite.cases[: place + 1], results, strict=False) if not result.stopped]
    budget = sum(case.budget for case in cases)
    return located(session, _request(suite, cases), suite.database, budget, results[place], len(cases) - 1)


def passes(case: Case, result: Result, database: str | None, bench: Bench) -> bool:
    if result.seen is None or result.seen == case.seen:
        return result.seen is not None
    goal = f"grader_suite_judge:judge_test({case.judge},{string(result.seen)})"
    return attempts(bench.tool(Reference), goal, database, Result, 0)[-1].passed


def _request(suite: Suite, cases: Sequence[Case], watch: str = "[]", stubs: str = "[]") -> str:
    units = items(
        f"{fixture}-{items(f'test({case.budget},{case.run})' for case in own)}"
        for fixture, own in groupby(cases, key=lambda case: case.fixture)
    )
    return f"grader_suite_run:run_suite({suite.prelude},{units},{watch},{stubs})"
