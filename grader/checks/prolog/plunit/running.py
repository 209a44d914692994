"""Runs the tests of a file in order and on shared state, as plunit does."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from grader.checks.base import Bench
from grader.checks.prolog._shared.budgets import STEP, Budgeter, Overrun
from grader.checks.prolog._shared.goals import GoalRecord, as_loop_or_slow, charge_run, run_goal, with_error_line
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.plunit.plan import Case, Suite
from grader.engines.prolog import Quotes, Session, items, string

MOST_SLOW_STOPS = 3
"""Tests that may each run into a limit of time or memory before the rest are given up."""


class PlunitRecord(GoalRecord, frozen=True):
    outcome: str = ""
    shown: str = ""
    seen: str | None = None


def run(
    session: Session,
    suite: Suite,
    watch: str = "[]",
    stubs: str = "[]",
    known: Mapping[int, PlunitRecord] | None = None,
) -> list[PlunitRecord]:
    """A test that ends its fork is left out, and the others are run again without it. So are the `known` cases."""
    fatal = dict(known or {})
    while True:
        waiting = [n for n in range(len(suite.cases)) if n not in fatal]
        cases = [suite.cases[n] for n in waiting]
        goal = request(suite, cases, watch, stubs)
        results = run_goal(session, goal, suite.database, PlunitRecord, sum(c.budget for c in cases), least=len(cases))
        done = dict(zip(waiting, results, strict=False))
        if len(done) < len(cases) and not results[-1].stopped:
            done[waiting[len(done)]] = PlunitRecord(stopped="crash")
        stopped = next((n for n, result in done.items() if result.stopped), None)
        if stopped is None:
            return [(fatal | done)[n] for n in range(len(suite.cases))]
        # The other cases of a test with `forall` cannot save it.
        fatal |= {
            n: done[stopped] for n in waiting if n >= stopped and suite.cases[n].name == suite.cases[stopped].name
        }
        slow = {suite.cases[n].name for n, result in fatal.items() if result.stopped not in ("budget", "halt")}
        if len(slow) >= MOST_SLOW_STOPS or done[stopped].stopped == "forbidden":
            return [(done | fatal).get(n, PlunitRecord(outcome="not_run")) for n in range(len(suite.cases))]


def run_with_retries(
    session: Session, suite: Suite, watch: str, budgeter: Budgeter
) -> tuple[Suite, list[PlunitRecord]]:
    """Tests that pass their budgets get larger ones, in turn. Also returns the suite with the budgets last given."""
    budgets = [case.budget for case in suite.cases]
    known: dict[int, PlunitRecord] = {}
    overruns: dict[str, Overrun] = {}
    counted: set[int] = set()
    while True:
        given = _with_budgets(suite, budgets)
        results = run(session, given, watch, known=known)
        for n, (case, result) in enumerate(zip(suite.cases, results, strict=True)):
            if n in known or case.name in overruns or result.outcome == "not_run":
                continue
            if overrun := charge_run(budgeter, result, budgets[n]):
                overruns[case.name] = overrun
            elif n not in counted:
                counted.add(n)
                budgeter.finished(min(result.inferences, budgets[n]), case.budget)
        raised, results = _raised_budgets(suite, results, overruns, budgeter)
        if not raised:
            return given, results
        budgets = [raised.get(case.name, budget) for case, budget in zip(suite.cases, budgets, strict=True)]
        overruns = {name: overrun for name, overrun in overruns.items() if name not in raised}
        known = {n: result for n, result in enumerate(results) if result.stopped and suite.cases[n].name not in raised}


def _raised_budgets(
    suite: Suite, results: Sequence[PlunitRecord], overruns: Mapping[str, Overrun], budgeter: Budgeter
) -> tuple[dict[str, int], list[PlunitRecord]]:
    """By test, those for the next run. If there are none, the results say which tests are loops and which are slow."""
    raised: dict[str, int] = {}
    judged = list(results)
    hopeless = False
    for n, case in enumerate(suite.cases):
        overrun = overruns.get(case.name)
        if not overrun or not results[n].stopped or case.name in raised:
            continue
        budget = budgeter.next_budget(overrun, case.query)
        if budget and hopeless:
            budget = min(budget, STEP * case.budget) if overrun.budget == case.budget else None
        if not budget:
            judged[n] = as_loop_or_slow(budgeter, results[n], overrun, case.query)
            hopeless = not budgeter.is_slow
        elif not raised or budgeter.is_slow:
            raised[case.name] = budget
    return raised, list(results) if raised else judged


def _with_budgets(suite: Suite, budgets: Sequence[int]) -> Suite:
    cases = (case.model_copy(update={"budget": budget}) for case, budget in zip(suite.cases, budgets, strict=True))
    return suite.model_copy(update={"cases": tuple(cases)})


def with_line(session: Session, suite: Suite, results: Sequence[PlunitRecord], place: int) -> PlunitRecord:
    """The result at `place`, with the line of its error."""
    cases = [case for case, result in zip(suite.cases[: place + 1], results, strict=False) if not result.stopped]
    budget = sum(case.budget for case in cases)
    return with_error_line(session, request(suite, cases), suite.database, budget, results[place], len(cases) - 1)


def passes(case: Case, result: PlunitRecord, suite: Suite, quotes: Quotes, bench: Bench) -> bool:
    """`quotes` is what "text" means to the program that ran, and so in the test's expectation."""
    if result.seen is None or (result.seen, quotes) == (case.seen, suite.quotes):
        return result.seen is not None
    goal = f"grader_suite_judge:judge_test({case.judge},{string(result.seen)})"
    reply = bench.tool(Reference).call(goal, suite.database, quotes=quotes)
    return any(said.get("passed") for said in reply.dicts())


def request(suite: Suite, cases: Sequence[Case], watch: str = "[]", stubs: str = "[]") -> str:
    units = items(
        f"{fixture}-{items(f'test({case.budget},{case.run})' for case in own)}"
        for fixture, own in groupby(cases, key=lambda case: case.fixture)
    )
    return f"grader_suite_run:run_suite({suite.prelude},{units},{watch},{stubs})"
