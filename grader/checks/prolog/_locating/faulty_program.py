"""A wrong Prolog program on one problem, as the search for its faulty line sees it. Its units are clauses."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from statistics import median

from grader.checks._locating.faulty_program import Candidate, CoveredCase, Unit
from grader.checks.prolog._locating.clause_edits import changes, edits_of
from grader.checks.prolog._locating.sampling import OWN_SLOWDOWN, SampledCase, small_budget
from grader.checks.prolog._locating.spectrum import taking_part
from grader.checks.prolog._locating.suspects import likeliest_clauses
from grader.checks.prolog._locating.trials import UNCHANGED, Trials
from grader.checks.prolog._shared.coverage import PROBES_COST, coverage
from grader.checks.prolog._shared.outline import Outline, SourceClause
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog._shared.verdicts import UNREADABLE
from grader.model.edits import Edit, edited
from grader.model.files import Files

COVERAGE_SECONDS = 0.5
EDITS_SECONDS, SECONDS_PER_EDIT = 0.01, 0.0001
BATCH_SECONDS = 0.15
"""About what one request may cost, so that the search can stop in time."""
MOST_STOPS = 3
"""After so many of a candidate's cases have passed a limit, the others count as failed."""
GRADING_SECONDS = 0.25
"""What grading an edited program costs beyond its cases."""
MOST_GRADINGS = 4
"""Each tells one bit about the hidden facts."""


class FaultyClauses:
    """The `FaultyProgram` of the Prolog checks. The `barred` predicates are neither blamed nor edited."""

    def __init__(
        self,
        trials: Trials,
        sample: list[SampledCase],
        subjects: Collection[str],
        barred: Collection[str],
        has_full_marks: Callable[[Files], bool],
    ) -> None:
        self._trials, self._effort, self._has_full_marks = trials, trials.effort, has_full_marks
        self._program = trials.bench.tool(Program)
        self._outline = trials.bench.tool(Outline).clauses
        self._gradings = 0
        self._sample = self._affordable(sample)
        self._clauses: dict[Unit, list[SourceClause]] = {}
        self._goals: dict[Unit, int] = {}
        self._starters: set[Unit] = set()
        """Each is its predicate's only clause and runs in every case. Most often it just starts the others."""
        self.cases = self._covered(subjects, barred)
        self.units = sorted(self._clauses, key=self._starters.__contains__)

    def suspects(self, marked: Sequence[Unit]) -> list[Unit]:
        # A fact takes part in every loop that gives an answer, and is the cause of none.
        loops = any(case.stopped for case in self._sample)
        innocent = ("renaming", "fact") if loops else ("renaming",)
        goals = {unit: count for unit, count in self._goals.items() if self._clauses[unit][0].shape not in innocent}
        goals = goals or self._goals
        return likeliest_clauses(goals | dict.fromkeys(goals.keys() & self._starters, 0), self.cases, marked)

    def edits(self, unit: Unit) -> list[Edit]:
        database = self._trials.cases.database
        edits = [edit for clause in self._clauses[unit] for edit in edits_of(clause, self._program, database)]
        self._effort.spend(EDITS_SECONDS + SECONDS_PER_EDIT * len(edits))
        return edits

    def mending(self, candidates: Sequence[Candidate], case: int) -> Iterator[Candidate]:
        place, budget = self._sample[case].place, self._sample[case].budget
        size = max(1, int(BATCH_SECONDS / self._trials.seconds(budget)))
        for start in range(0, len(candidates), size):
            if not self._effort.left:
                return
            batch = candidates[start : start + size]
            found = self._trials.run([changes(candidate, self._outline) for candidate in batch], {place: budget})
            yield from (each for each, results in zip(batch, found, strict=True) if results and results[place].passed)

    def passes(self, candidate: Candidate, cases: Sequence[int]) -> list[bool]:
        sampled = [self._sample[case] for case in cases]
        waiting = {case.place: case.budget for case in sampled}
        passed: set[int] = set()
        for _ in range(MOST_STOPS):
            [results] = self._trials.run([changes(candidate, self._outline)], waiting)
            passed |= {place for place, result in results.items() if result.passed}
            waiting = {place: budget for place, budget in waiting.items() if place not in results}
            if not waiting or any(case.passed and case.place in results.keys() - passed for case in sampled):
                break
        return [case.place in passed for case in sampled]

    def passes_plan(self, candidate: Candidate) -> bool | None:
        """Its visible cases are run first: that bounds the cost, and names a case that refutes it."""
        if self._gradings >= MOST_GRADINGS:
            return None
        before = self._effort.spent
        if not (passes := self._passes_visible(candidate)):
            return passes
        self._gradings += 1
        self._effort.spend(GRADING_SECONDS + (self._effort.spent - before) / 2)
        text = edited(self._program.texts[candidate.file], candidate.edits)
        try:
            return self._has_full_marks({**self._trials.bench.program, candidate.file: text.encode()})
        except UNREADABLE:
            return False

    def _passes_visible(self, candidate: Candidate) -> bool | None:
        planned, began = self._trials.cases.cases, self._effort.spent
        slowdown = OWN_SLOWDOWN * max(
            1, median(case.budget / small_budget(planned[case.place]) for case in self._sample)
        )
        waiting = sorted(set(range(len(planned))) - {case.place for case in self._sample})
        random.Random(0).shuffle(waiting)
        size, allowed = 16, max(self._effort.left, self._effort.seconds / 3)
        while waiting:
            if self._effort.spent - began > allowed:
                return None
            budgets = {place: small_budget(planned[place], slowdown) for place in waiting[:size]}
            before = self._effort.spent
            [results] = self._trials.run([changes(candidate, self._outline)], budgets)
            if wrong := [place for place, result in results.items() if not result.passed]:
                self._add_case(min(wrong), budgets[min(wrong)])
                return False
            size *= 4 if self._effort.spent - before < BATCH_SECONDS / 4 else 1
            waiting = [place for place in waiting if place not in results]
        return True

    def _add_case(self, place: int, budget: int) -> None:
        [results] = self._trials.run([UNCHANGED], {place: budget})
        if result := results.get(place):
            self._sample.append(SampledCase(place, *result, budget))
            self.cases.append(CoveredCase(result.passed, frozenset()))

    def _affordable(self, sample: list[SampledCase]) -> list[SampledCase]:
        """Thinned out until its coverage is cheap enough."""
        while sum(self._trials.seconds(2 * case.inferences) for case in sample) > COVERAGE_SECONDS and len(sample) > 4:
            sample = sorted(case for passed in (False, True) for case in _with(sample, passed)[::2])
        return sample

    def _covered(self, subjects: Collection[str], barred: Collection[str]) -> list[CoveredCase]:
        cases, sample = self._trials.cases, self._sample
        budget = PROBES_COST * max([1000, *(case.inferences for case in sample if not case.stopped)])
        goal = cases.covering([case.place for case in sample], budget)
        found = coverage(self._program, cases.database, subjects, barred, goal)
        self._effort.spend(sum(self._trials.seconds(min(trace.inferences, budget)) for trace in found.traces))
        parts = taking_part(found, [case.passed for case in sample])
        probes = found.by_clause()
        sizes = Counter(clause.indicator for clause in self._outline)
        for clause in self._outline:
            if clause.indicator and (own := probes.get((clause.file, clause.first))):
                unit = Unit(clause.file, clause.first, clause.last)
                self._clauses.setdefault(unit, []).append(clause)
                self._goals[unit] = len(own) - 1
                if sizes[clause.indicator] == 1 and all(own[0] in trace.reached for trace in found.traces):
                    self._starters.add(unit)
        return [
            CoveredCase(case.passed, frozenset(unit for unit in self._clauses if number in parts[unit[:2]]))
            for number, case in enumerate(sample)
        ]


def _with(sample: Iterable[SampledCase], passed: bool) -> list[SampledCase]:
    return [case for case in sample if case.passed == passed]
