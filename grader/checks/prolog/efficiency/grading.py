"""Grades an efficiency problem: runs the query at each size, and checks its answer and its cost."""

import math
from collections.abc import Sequence
from statistics import fmean

from grader.checks.base import Bench, Verdict
from grader.checks.prolog._shared.budgets import STEP, Budgeter
from grader.checks.prolog._shared.goals import charge_run, run_with_retries, stop_or_error_finding
from grader.checks.prolog._shared.hidden_databases import withheld
from grader.checks.prolog._shared.precheck import Precheck
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.checks.prolog._shared.student_syntax import spelt_as
from grader.checks.prolog.efficiency import measuring
from grader.checks.prolog.efficiency.explaining import inefficient
from grader.checks.prolog.efficiency.measuring import CALIBRATING, CostRecord, Growth
from grader.checks.prolog.efficiency.plan import Case, DatabaseCases, EfficiencyPlan, Measure
from grader.model.report import Finding, Part

WORTH_PLOTTING = 2_000_000
"""A run may go on to this many inferences past its allowance, so that the plot shows how it really grows."""


def grade_efficiency(
    plan: EfficiencyPlan, measures: Sequence[Measure], tolerance: float, budgeter: Budgeter, bench: Bench
) -> Verdict:
    found: dict[Measure, Finding] = {}
    cases = 0
    for db_cases in plan.per_database:
        precheck = Precheck(bench, db_cases.subjects, db_cases.database)
        if precheck.faults:
            return Verdict(0, cases, precheck.faults)
        series = _SizeSeries(db_cases, measures, tolerance, budgeter, bench)
        fault = series.run(precheck)
        cases += series.cases
        subject = f"`{db_cases.subjects[-1].shown}`"
        if fault:
            return Verdict(0, cases, (withheld(fault, db_cases.database, subject),))
        for growth in series.growths.values():
            if growth.measure in measures and growth.excess is not None and growth.measure not in found:
                found[growth.measure] = withheld(
                    inefficient(growth, db_cases, precheck.file, bench), db_cases.database, subject
                )
    parts = tuple(Part(name=measure, credit=measure not in found, cases=cases) for measure in measures)
    return Verdict(fmean(part.credit for part in parts), cases, tuple(found.values()), parts=parts)


class _SizeSeries:
    """Runs the query at each size in turn, until a run is stopped."""

    def __init__(
        self, db_cases: DatabaseCases, measures: Sequence[Measure], tolerance: float, budgeter: Budgeter, bench: Bench
    ) -> None:
        self._db_cases, self._measures, self._budgeter, self._bench = db_cases, measures, budgeter, bench
        self._program = bench.tool(Program)
        self.cases = 0
        self.growths = {
            measure: Growth(measure, [case.costs[measure] for case in db_cases.cases], tolerance)
            for measure in db_cases.cases[0].costs
        }

    def run(self, precheck: Precheck) -> Finding | None:
        """A fault other than growth costs the whole problem."""
        database = self._db_cases.database
        for place, case in enumerate(self._db_cases.cases):
            self.cases += 1
            run, budget = self._counted(case, place)
            if place >= CALIBRATING and run.stopped == "budget" and "inferences" in self._measures:
                self.growths["inferences"].stop_at(budget)
                return None
            fault = self._fault(case, run, budget)
            if fault and fault.kind == "too_slow" and place and "inferences" in self._measures:
                fault = fault.model_copy(update={"kind": "inefficient"})
            if not fault and place < CALIBRATING and precheck.watch != "[]":
                # Watching costs inferences and stack, so it has a run of its own.
                watched = measuring.counted(self._program, case.term, database, budget, precheck.watch)
                fault = self._fault(case, watched, budget) if watched.stopped == "forbidden" else None
            if not fault and "stack" in self.growths:
                sampled = measuring.stack(self._program, case.term, database, budget)
                self.growths["stack"].add(sampled.stack)
                fault = stop_or_error_finding(sampled, self._subject(case), budget)
            if fault:
                return fault.model_copy(
                    update={"query": case.shown, "database": database, "file": fault.file or precheck.file}
                )
            self.growths["inferences"].add(run.inferences)
        if "inferences" in self._measures and self.growths["inferences"].excess is None:
            self._add_built_in_work()
        return None

    def _add_built_in_work(self) -> None:
        """The smaller sizes are metered only if the largest is in doubt without them."""
        plain, db_cases = self.growths["inferences"], self._db_cases
        last = len(db_cases.cases) - 1

        def items_at(place: int, most: int) -> int:
            term, inferences = db_cases.cases[place].term, plain.own[place]
            return measuring.built_in_work(self._program, term, db_cases.database, inferences, most)

        room = plain.allowance(last) - plain.own[last]
        if items_at(last, room) <= room:
            return
        growth = self.growths["inferences"] = Growth("inferences", plain.solution, plain.tolerance)
        for place, case in enumerate(db_cases.cases):
            most = max(growth.allowance(place), WORTH_PLOTTING) if place >= CALIBRATING else case.budget
            items = items_at(place, most)
            if items > most and place >= CALIBRATING:
                growth.stop_at(plain.own[place] + items, items)
                return
            growth.add(plain.own[place] + items, items)

    def _counted(self, case: Case, place: int) -> tuple[CostRecord, int]:
        """The run and its budget. Only growth costs points, so a large constant factor gets the allowance."""

        def run_on(budget: int) -> list[CostRecord]:
            return [measuring.counted(self._program, case.term, self._db_cases.database, budget)]

        growth, most = self.growths["inferences"], math.inf
        if "inferences" in self._measures and place >= CALIBRATING:
            budget = self._budgeter.capped(max(growth.allowance(place), WORTH_PLOTTING), case.budget)
            [run] = run_on(budget)
            if run.stopped == "stack" and growth.allowance(place) < budget:
                # It may have met that limit only on the stretch that it was given for the plot.
                budget = growth.allowance(place)
                [run] = run_on(budget)
            charge_run(self._budgeter, run, budget)
            return run, budget
        if "inferences" in self._measures and place:
            most = STEP * growth.tolerance * growth.own[0] * growth.solution[place] / growth.solution[0]
        [run], budget = run_with_retries(self._budgeter, run_on, case.budget, case.shown, most)
        return run, budget

    def _subject(self, case: Case) -> str:
        return f"At size {case.size:,}, `{self._db_cases.subjects[-1].shown}`"

    def _fault(self, case: Case, run: CostRecord, budget: int) -> Finding | None:
        subject = self._subject(case)
        if found := stop_or_error_finding(run, subject, budget):
            return found
        if self._is_right(case, run.answer):
            return None
        kind, words = ("wrong_answer", "gives a wrong answer") if run.answer else ("missing_answer", "fails")
        return Finding(
            kind=kind,
            message=f"{subject} {words}, so its cost does not count.",
            expected=f"for example\n{case.expected}" if case.judge and case.answer else case.expected,
            actual=run.shown[:300],
        )

    def _is_right(self, case: Case, answer: str | None) -> bool:
        if answer is None or case.answer is None or answer == case.answer:
            return answer == case.answer
        if spelt_as([case.answer], [answer], self._bench, self._db_cases.database) == (case.answer,):
            return True
        if case.judge:
            return measuring.is_valid(self._bench.tool(Reference), case.judge, answer, self._db_cases.database)
        return measuring.is_same(self._bench.tool(Reference), self._db_cases, case.answer, answer)
