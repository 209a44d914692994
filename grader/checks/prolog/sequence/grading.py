"""Runs a program on the plan's sequences, and reports the first that goes wrong."""

from grader.checks._allowance import left_out
from grader.checks.base import Bench, Verdict
from grader.checks.prolog._shared.budgets import Budgeter
from grader.checks.prolog._shared.goals import run_with_retries
from grader.checks.prolog._shared.precheck import Precheck
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog.sequence import examples, explaining, screening
from grader.checks.prolog.sequence.compiling import solved_script
from grader.checks.prolog.sequence.keys import SequenceKeys
from grader.checks.prolog.sequence.plan import DatabaseCases, Script, SequencePlan, Steps
from grader.checks.prolog.sequence.running import Fault, StepRecord, first_fault, run, written
from grader.checks.prolog.sequence.shrinking import shrunk
from grader.model.material import is_hidden
from grader.model.report import Finding

SHRINKING_SHARE = 50
"""A loop is looked for on this fraction of the budget, and then confirmed on all of it."""
MOST_SUSPECTS = 12
"""The drawn sequences that get a fork of their own, when screening has not passed them."""


def grade_sequences(keys: SequenceKeys, plan: SequencePlan, bench: Bench) -> Verdict:
    total = sum(len(db_cases.scripts) for db_cases in plan.per_database)
    budgeter = keys.budgeter(bench, total)
    cases = drawn_cases = visible_left_out = 0
    for db_cases in plan.per_database:
        precheck = Precheck(bench, (call.declaration for call in db_cases.calls), db_cases.database)
        if precheck.faults:
            return Verdict(0, cases, precheck.faults)
        cases_before = cases
        screened = screening.screen(db_cases, keys.duplicates, bench, precheck.watch)
        for place, script in enumerate(db_cases.scripts):
            if place in screened.passed_scripts:
                cases += 1
                budgeter.finished_cheaply(1, None)
                continue
            if budgeter.should_skip():
                continue
            fault, budget = _fault_with_retries(keys, script, db_cases, budgeter, precheck, bench)
            if fault and fault.kind == "too_slow":
                if budgeter.may_leave_out():
                    continue
                budgeter.found_too_slow()
            cases += 1
            if fault:
                return _verdict(keys, fault, db_cases, budget, precheck, bench, cases)
        if not is_hidden(db_cases.database):  # or the number could tell of hidden facts
            visible_left_out += len(db_cases.scripts) - (cases - cases_before)
        drawn_cases += screened.passed_drawn
        for steps in screened.suspects[: keys.cases or MOST_SUSPECTS]:
            # A slow program has had its share on the basic sequences.
            if budgeter.is_slow or not (solved := solved_script(steps, db_cases, bench)):
                continue
            fault, budget = _fault_with_retries(keys, solved, db_cases, budgeter, precheck, bench)
            drawn_cases += 1
            if fault and fault.kind != "too_slow":
                return _verdict(keys, fault, db_cases, budget, precheck, bench, cases + drawn_cases)
    if not visible_left_out:
        return Verdict(1, cases + drawn_cases)
    name = plan.per_database[0].calls[0].declaration.shown
    return Verdict(1, cases + drawn_cases, notes=(left_out(name, visible_left_out, total, "sequences"),))


def _fault(
    keys: SequenceKeys, script: Script, db_cases: DatabaseCases, budget: int, precheck: Precheck, bench: Bench
) -> Fault | None:
    results = run(bench.tool(Program), db_cases.calls, script.steps, db_cases.database, budget, precheck.watch)
    return first_fault(db_cases, script, results, keys.duplicates, bench)


def _fault_with_retries(
    keys: SequenceKeys, script: Script, db_cases: DatabaseCases, budgeter: Budgeter, precheck: Precheck, bench: Bench
) -> tuple[Fault | None, int]:
    """Also returns the budget that each call was given."""

    def run_on(budget: int) -> list[StepRecord]:
        return run(bench.tool(Program), db_cases.calls, script.steps, db_cases.database, budget, precheck.watch)

    results, budget = run_with_retries(budgeter, run_on, db_cases.budget, written(db_cases.calls, script.steps))
    return first_fault(db_cases, script, results, keys.duplicates, bench), budget


def _verdict(
    keys: SequenceKeys, fault: Fault, db_cases: DatabaseCases, given: int, precheck: Precheck, bench: Bench, cases: int
) -> Verdict:
    finding = Finding(kind=fault.kind, message="A sequence goes wrong.")
    if bench.explain:
        fault = _smallest(keys, fault, db_cases, given, precheck, bench)
        with_budget = db_cases.model_copy(update={"budget": given})
        finding = explaining.finding(fault, with_budget, precheck.file, bench.tool(Program))
    return Verdict(0, cases, (finding,), examples={finding.kind: examples.written(fault.script.steps, db_cases.calls)})


def _smallest(
    keys: SequenceKeys, fault: Fault, db_cases: DatabaseCases, given: int, precheck: Precheck, bench: Bench
) -> Fault:
    stopped = fault.results[-1].stopped
    budget = max(1, db_cases.budget // SHRINKING_SHARE) if stopped == "budget" else db_cases.budget

    def fault_of(steps: Steps) -> Fault | None:
        script = solved_script(steps, db_cases, bench)
        return _fault(keys, script, db_cases, budget, precheck, bench) if script else None

    # Any other limit takes seconds to reach each time, and so does a slow program's end.
    slow = any(result.inferences > budget for result in fault.results)
    if stopped in (None, "budget", "halt", "forbidden") and not slow:
        smaller = shrunk(fault, db_cases.calls, 1 if keys.start else 0, fault_of)
        if smaller is not fault and budget < db_cases.budget:
            smaller = _fault(keys, smaller.script, db_cases, given, precheck, bench) or fault
        fault = smaller
    return fault
