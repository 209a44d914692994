"""A wrong Python program, whose edits are tried as patches in one sandbox."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from grader.checks._locating.faulty_program import Candidate, CoveredCase, Effort, Unit
from grader.checks._locating.ranking import ochiai
from grader.checks.base import Bench
from grader.checks.python._edits import REVERSALS, repairs
from grader.checks.python._locating.sampling import Survey, budget_for, own_steps, run_cases
from grader.checks.python._locating.statements import Statements
from grader.checks.python._shared.budgets import is_stopped
from grader.checks.python._shared.watch import SECONDS_A_STEP, SECONDS_AN_EVENT, Enough, SeenCase, WatchedBench
from grader.engines.python import Measured
from grader.engines.python.probe import Trace
from grader.model.edits import Edit, edited
from grader.model.report import Finding
from grader.model.text import source_bytes

SECONDS_TO_SURVEY, SECONDS_TO_TRACE, SECONDS_TO_CONFIRM = 1.2, 0.5, 1.5
"""Each may be taken even when the effort is spent: without them, the rest of it would be wasted."""
SECONDS_A_SANDBOX, SECONDS_AN_EDIT = 0.06, 0.00005
MOST_SECONDS_A_STEP = 100 * SECONDS_A_STEP
STEPS_OF_A_DRIVER = 20
"""About what the code around a call is worth, whose events are traced too."""
CASES_BEFORE_THE_WHOLE = 4
MOST_LINES_SWITCHED_OFF = 1
RARE = 0.1
"""If a smaller share of the cases fail, a test that most of them run cannot be the wrong way round."""
OF_ESTIMATES, LIKELY = ("not_admissible", "not_consistent"), 0.8
"""Almost any edit that weakens an estimate makes it pass, so only the likely slips are tried there."""

Grade = Callable[[Bench], bool]
"""Grades the problem on a bench, and says whether there are findings."""


class FaultyPython:
    """Where no single case fails, as when a search expands too much, the check as a whole is the failing case."""

    def __init__(self, bench: Bench, grade: Grade, statements: Statements, effort: Effort, finding: Finding) -> None:
        self._least_likelihood = LIKELY if finding.kind in OF_ESTIMATES else 0
        self._raising = statements.code_raising(finding)
        self._bench = bench.enter_context(WatchedBench(bench, bench.program, effort))
        self._grade, self._statements, self._effort = grade, statements, effort
        effort.spend(SECONDS_A_SANDBOX)
        self._allow(SECONDS_TO_SURVEY)
        survey = Survey(self._bench)
        survey.run(lambda: grade(self._bench), ends_early=True)
        self._allow(SECONDS_TO_TRACE)
        self._sample: list[SeenCase | None] = []
        """None stands for the whole check."""
        runs = self._traced(survey.sample())
        if survey.has_findings and all(passed for passed, _ in runs):
            self._sample.insert(0, None)
            runs.insert(0, (False, self._traces_of_whole()))
        self._bench.limit = effort.seconds
        self.cases: list[CoveredCase] = statements.covered(runs)
        run = {unit for case in self.cases if not case.passed for unit in case.units}
        self._calls = statements.covered([call for passed, traces in runs for call in _calls_in(passed, traces)])
        self.units = list(ochiai([unit for unit in statements.units if unit in run], self._calls))
        self._is_rare = survey.failing_share() < RARE
        self._passes_whole: dict[Candidate, bool] = {}

    def suspects(self, marked: Sequence[Unit]) -> list[Unit]:
        return [unit for unit, score in ochiai(self.units, self._calls).items() if score]

    def edits(self, unit: Unit) -> list[Edit]:
        found = repairs(self._statements.sources[unit.file], self._statements.blamable[unit])
        self._effort.spend(SECONDS_AN_EDIT * len(found))
        passing = [unit in case.units for case in self.cases if case.passed]
        if self._is_rare and 2 * sum(passing) > len(passing):
            found = [edit for edit in found if edit.kind not in REVERSALS]
        return [edit for edit in found if edit.likelihood >= self._least_likelihood]

    def mending(self, candidates: Sequence[Candidate], case: int) -> Iterator[Candidate]:
        # The whole check is costly, so cheap cases go before it.
        cheap = range(len(self.cases) - 1, 0, -5) if self._sample[case] is None else ()
        for candidate in takewhile(lambda _: self._effort.left, candidates):
            if all(self.passes(candidate, cheap)) and all(self.passes(candidate, [case])):
                yield candidate

    def passes(self, candidate: Candidate, cases: Sequence[int]) -> list[bool]:
        """Past the first screen, the first case that runs out of budget gets a larger one, and so do the rest."""
        self._bench.patch = self._statements.patch(*candidate)
        passed: dict[int, bool] = {}
        patient, may_wait = False, len(cases) > 1
        with suppress(Enough):
            while rest := [number for number in cases if number not in passed]:
                if (first := self._sample[rest[0]]) is None:
                    passed[rest[0]] = self._whole(candidate)
                    continue
                batch = {n: each for n in rest if (each := self._sample[n]) and each.judge is first.judge}
                results = run_cases(list(batch.values()), budget_for(list(batch.values()), patient=patient))
                for number, (each, _) in zip(batch, results, strict=False):
                    if is_stopped(each.failure):
                        patient, may_wait = may_wait, False
                        if patient:
                            break
                    passed[number] = each.passed
                if any(self.cases[number].passed and not passes for number, passes in passed.items()):
                    break  # it is refuted, and each further loop would cost a batch
        return [passed.get(number, False) for number in cases]

    def passes_plan(self, candidate: Candidate) -> bool | None:
        """In a new sandbox, with the edited file itself."""
        of_passing, of_any = self._code_switched_off(candidate)
        if len(of_passing) > MOST_LINES_SWITCHED_OFF:
            return False  # it leaves work undone, as when it makes a heuristic return 0
        if len(of_any) > MOST_LINES_SWITCHED_OFF or of_any & self._raising:
            return None  # it only goes round the fault, which makes its line a suspect
        text = edited(self._statements.sources[candidate.file].text, candidate.edits)
        files = {**self._bench.program, candidate.file: source_bytes(candidate.file, text)}
        self._effort.spend(SECONDS_A_SANDBOX)
        with WatchedBench(self._bench, files, self._effort) as bench:
            bench.seconds_a_step = self._bench.seconds_a_step
            bench.limit = max(self._effort.seconds, self._effort.spent + SECONDS_TO_CONFIRM)
            survey = Survey(bench)
            survey.run(lambda: self._grade(bench), ends_early=True)
        if refuting := survey.failing():
            self._add_case(min(refuting, key=own_steps))
            return False
        return not survey.has_findings if survey.is_complete else None

    def _code_switched_off(self, candidate: Candidate) -> tuple[set[str], set[str]]:
        """The lines that are no longer reached: of those that passing cases ran, and of those that any did."""
        self._bench.patch = patch = self._statements.patch(*candidate)
        self._allow(SECONDS_TO_TRACE)
        traces = [trace for _, trace in self._traces([each for each in self._sample if each])]
        self._bench.limit = self._effort.seconds
        if len(traces) < len(self._sample) - (None in self._sample):
            return set(), set()
        after = self._statements.code_run(traces, patch, ())
        of_passing, of_any = (
            self._statements.code_run(before, None, candidate.edits) - after
            for before in (self._passing_traces, self._all_traces)
        )
        return of_passing, of_any

    def _add_case(self, refuting: SeenCase) -> None:
        """With how the program as it was submitted does on it. Its judge may lean on the bench that is now closed."""
        same = (each for each in self._sample if each and type(each.judge) is type(refuting.judge))
        if (like := next(same, None)) is None:
            return
        self._bench.patch = None
        with suppress(Enough):
            [(case, _)] = run_cases([like._replace(case=refuting.case)], budget_for([like, refuting]))
            self._sample.append(case._replace(steps=max(own_steps(case), own_steps(refuting))))
            self.cases.append(CoveredCase(case.passed, frozenset(() if case.passed else self.units)))

    def _traced(self, sample: list[SeenCase]) -> list[tuple[bool, list[Trace]]]:
        """Also sets the rate of the program's steps: one that calls `deepcopy` costs far more than a plain one."""
        traced = self._traces(sample)
        self._sample += [case for case, _ in traced]
        self._passing_traces = [trace for case, trace in traced if case.passed]
        self._all_traces = [trace for _, trace in traced]
        events = sum(trace.events for case, trace in traced if own_steps(case))
        rate = SECONDS_AN_EVENT * events / (1 + sum(own_steps(case) + STEPS_OF_A_DRIVER for case, _ in traced))
        self._bench.seconds_a_step = min(max(SECONDS_A_STEP, rate), MOST_SECONDS_A_STEP)
        return [(case.passed, [trace]) for case, trace in traced]

    def _traces(self, cases: list[SeenCase]) -> list[tuple[SeenCase, Trace]]:
        """Those of the cases that there is time to trace, and that do not take the worker down."""
        traced: list[tuple[SeenCase, Trace]] = []
        self._bench.traced = tuple(self._statements.sources)
        with suppress(Enough):
            while cases:
                batch = [each for each in cases if each.judge is cases[0].judge]
                results = run_cases(batch, budget_for(batch))
                traced += [(case, trace) for case, (_, trace) in zip(batch, results, strict=False) if trace]
                cases = [*batch[len(results) :], *(each for each in cases if each.judge is not batch[0].judge)]
        self._bench.traced = ()
        return traced

    def _traces_of_whole(self) -> list[Trace]:
        traces: list[Trace] = []

        def note(results: Sequence[Measured]) -> None:
            traces.extend(result.trace for result in results if result.trace)

        self._allow(SECONDS_TO_TRACE)
        self._bench.most_cases = CASES_BEFORE_THE_WHOLE
        self._bench.traced, self._bench.on_batch = tuple(self._statements.sources), note
        with suppress(Enough):
            self._grade(self._bench)
        self._bench.traced, self._bench.on_batch = (), lambda results: None
        return traces

    def _whole(self, candidate: Candidate) -> bool:
        if candidate not in self._passes_whole:
            self._passes_whole[candidate] = not self._grade(self._bench)
        return self._passes_whole[candidate]

    def _allow(self, seconds: float) -> None:
        self._bench.limit = self._effort.spent + seconds


def _calls_in(passed: bool, traces: list[Trace]) -> list[tuple[bool, list[Trace]]]:
    """A test ends at its first failure. So of many calls of one function, all but the last count as passing cases."""
    if len(traces) != 1 or not (calls := traces[0].calls):
        return [(passed, traces)]
    return [(passed or number < len(calls), [Trace(0, jumps)]) for number, jumps in enumerate(calls, 1)]
