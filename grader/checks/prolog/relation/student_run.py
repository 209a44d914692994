"""Runs a program on a relation's cases: cheaply where it is right, and with care where it is not.

Cases first run in one batch on a small budget. Those that this cannot settle run on their own budgets. A case that
passes its budget is a loop, or is postponed and run again on a larger one: see `_shared/budgets.py`.
"""

import random
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.checks.base import Bench
from grader.checks.prolog._shared.budgets import Budgeter, Overrun
from grader.checks.prolog._shared.messages import SLOW_STATUS
from grader.checks.prolog._shared.sessions import Inspection, Program
from grader.checks.prolog.relation.answer_comparison import Judge
from grader.checks.prolog.relation.case_runner import CaseRunner
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import Batch, Case, DatabaseCases
from grader.checks.prolog.relation.query_requests import ALL_ANSWERS, still_arriving
from grader.checks.prolog.relation.results import CaseResult, Progress
from grader.engines.prolog import Outcome
from grader.engines.prolog.outcomes import SETTLED

MOST_POSTPONED = 4
"""So many cases may pass their budgets before one is run again. Meanwhile the others show what is normal."""
INFERENCES_PER_ANSWER = 30
"""Our own work, which a budget does not count and the allowance must."""


def budgeter_for(keys: Keys, bench: Bench, per_database: Sequence[DatabaseCases]) -> Budgeter:
    """The budgeter that a problem's runs on all databases share."""
    groups = Counter((db_cases.database, case.query.mode) for db_cases in per_database for case in db_cases.cases)
    return Budgeter(bench, dict(groups.items()), keys.budget)


class StudentRun:
    """One program on the cases of one database."""

    def __init__(
        self, keys: Keys, bench: Bench, db_cases: DatabaseCases, inspection: Inspection, budgeter: Budgeter
    ) -> None:
        if db_cases.declaration.reads:
            inspection = inspection.when_fed()
        self.keys, self.db_cases, self.inspection, self.budgeter = keys, db_cases, inspection, budgeter
        self.isolated = inspection.isolation == "fork"
        self.ran_away = False
        """A query ran out of time or memory, and might again however few inferences it is given."""
        self.runner = CaseRunner(keys, bench.tool(Program), db_cases, inspection, budgeter)
        self.judge = Judge(keys, bench, db_cases)

    @property
    def database(self) -> str | None:
        """The file that a student needs to see a fault, if any."""
        needed = self.db_cases.needs_facts or self.inspection.given or self.inspection.opaque
        return self.db_cases.database if needed else None

    def run_cases(self, cases: list[Case], progress: Progress) -> None:
        """A loop ends its mode. After a right answer, the mode's other cases are run for their first answers."""
        passed_over = _Pass(self, cases, progress, only_first=self.keys.answers == "first").run()
        _Pass(self, passed_over, progress, only_first=True).run()

    def alone(self, case: Case, *, only_first: bool = False) -> CaseResult:
        """The case in a fresh fork, on its budget."""
        [outcome] = self.runner.carefully([case], [case.budget], self.runner.most_answers(case, only_first))
        return self.result(case, self.settled_overrun(case, outcome) or outcome)

    def result(self, case: Case, outcome: Outcome) -> CaseResult:
        return CaseResult(self.db_cases, case, outcome, self.judge.judgements([(case, outcome)])[0], alone=True)

    def settled_overrun(self, case: Case, outcome: Outcome) -> Outcome | None:
        """Treat an overrun with no sign of a loop as finished, if running on could not change its verdict."""
        if not _is_overrun(outcome) or outcome.details or not outcome.answers:
            return None
        stopped_by_us = replace(outcome, status="more")
        if self.result(case, stopped_by_us).judgement.faults:
            return None if self.runner.loop_sign(case, ALL_ANSWERS) else stopped_by_us
        repeating = outcome.usage.answers > len(set(outcome.answers)) and still_arriving(outcome, case.budget)
        ended = replace(outcome, status="end")
        if repeating and self.keys.duplicates == "allowed" and not self.result(case, ended).judgement.faults:
            return None if self.runner.loop_sign(case, ALL_ANSWERS) else ended
        return None


class _Postponed(NamedTuple):
    case: Case
    outcome: Outcome
    overrun: Overrun


class _Pass:
    """One pass over some cases, asking for all their answers or only for the first."""

    def __init__(self, student_run: StudentRun, cases: list[Case], progress: Progress, *, only_first: bool) -> None:
        self._student_run, self._progress, self._only_first = student_run, progress, only_first
        self._runner, self._budgeter = student_run.runner, student_run.budgeter
        self._waiting = cases
        self._postponed: deque[_Postponed] = deque()
        self._too_costly: list[_Postponed] = []
        self._passed_over: list[Case] = []
        self._differing: list[tuple[Case, Outcome]] = []
        self._suspects: set[Case] = set()
        """Cases that passed a budget in a batch."""
        self._try_quickly = True
        self._shuffled = False
        self._finished = 0

    def run(self) -> list[Case]:
        """Returns the cases that were passed over after a loop, and whose first answers still matter."""
        while self._drop_needless():
            if self._should_retry():
                self._retry(self._postponed.popleft())
            elif self._try_quickly and not (self._student_run.isolated or self._budgeter.is_slow):
                self._run_quickly()
            else:
                self._run_carefully()
        for each in self._too_costly:
            if self._budgeter.may_leave_out(self._group(each.case)):
                self._leave_out(1)
            elif self._is_open(each.case):
                self._stop_as_slow(each)
        db_cases = self._student_run.db_cases
        for trial, judgement in zip(self._differing, self._student_run.judge.judgements(self._differing), strict=True):
            if judgement.faults or judgement.repeated:
                self._progress.results.append(CaseResult(db_cases, *trial, judgement, alone=False))
        return self._passed_over

    def _drop_needless(self) -> bool:
        """Drop the cases of stopped modes, and those that a slow program is spared. Returns whether any are left."""
        if self._progress.stopped:
            self._waiting = [case for case in self._waiting if self._is_open(case)]
            self._postponed = deque(each for each in self._postponed if self._is_open(each.case))
        if self._budgeter.is_slow:
            groups = {self._group(case) for case in self._waiting}
            spared = {group for group in groups if self._budgeter.should_skip(group)}
            kept = [case for case in self._waiting if self._group(case) not in spared]
            self._leave_out(len(self._waiting) - len(kept))
            self._waiting = kept
        return bool(self._waiting or self._postponed)

    def _is_open(self, case: Case) -> bool:
        """Whether this pass can still lower its mode's credit. If only a later pass can, it is kept for that."""
        credit = self._progress.stopped.get(case.query.mode, 1)
        if self._only_first:
            return credit > 0
        if 0 < credit < 1:
            self._passed_over.append(case)
        return credit == 1

    def _should_retry(self) -> bool:
        if not self._postponed:
            return False
        room = MOST_POSTPONED + (self._finished if self._budgeter.is_slow else 0)
        # Running out of CPU time is costly, so settle such a case before meeting more of them.
        return not self._waiting or len(self._postponed) >= room or self._postponed[-1].outcome.status == "cpu"

    def _run_quickly(self) -> None:
        cases, db_cases = self._waiting, self._student_run.db_cases
        batch = db_cases.batch if cases is db_cases.cases else Batch.of(cases)
        records = self._runner.quickly(batch, only_first=self._only_first)
        self._try_quickly = False
        if records == batch.expected:
            settled, unsettled = cases, list[Case]()
            self._progress.records.update(records)
        else:
            settled, unsettled = self._sort_out(cases, records)
        self._progress.cases += len(settled)
        self._note_settled(settled)
        for mode, count in Counter(case.query.mode for case in settled).items():
            self._budgeter.finished_cheaply(count, (db_cases.database, mode))
        self._waiting = unsettled + cases[len(records) :]

    def _sort_out(self, cases: list[Case], records: list[str]) -> tuple[list[Case], list[Case]]:
        """The cases that these records of a quick run settle, and those that they do not."""
        settled, unsettled = [], []
        for case, record in zip(cases, records, strict=False):
            if record != case.expected:
                outcome = Outcome.parse(record)
                cut_short = outcome.status == "more" and self._most(case) == ALL_ANSWERS
                if outcome.status == "budget":
                    self._suspects.add(case)
                if cut_short or outcome.status not in SETTLED:
                    unsettled.append(case)
                    continue
                self._differing.append((case, outcome))
            settled.append(case)
            self._progress.records.add(record)
        return settled, unsettled

    def _run_carefully(self) -> None:
        """A limit counts only against the first query of a fork, so a later one that passes it goes to the front."""
        first, most = self._waiting[0], self._most(self._waiting[0])
        if first in self._suspects and (endless := self._runner.start_of_proved_loop(first, most)):
            self._waiting = self._waiting[1:]
            self._stop(first, replace(endless, details=("proved",)))
            return
        size = 1 if self._student_run.isolated else self._budgeter.batch_size
        batch = [case for case in self._waiting if self._most(case) == most][:size]
        budgets = [self._budgeter.first_budget(case.budget, self._group(case)) for case in batch]
        done: list[Case] = []
        front: list[Case] = []
        for case, budget, outcome in zip(batch, budgets, self._runner.carefully(batch, budgets, most), strict=False):
            only_slow = outcome.status == "budget" and not outcome.details and self._budgeter.is_slow
            if done and outcome.status not in SETTLED and not only_slow:
                front = [case]
                if outcome.status == "budget":
                    self._suspects.add(case)
                break
            done.append(case)
            self._conclude(case, budget, outcome)
        gone = set(map(id, done + front))
        self._waiting = front + [case for case in self._waiting if id(case) not in gone]

    def _retry(self, postponed: _Postponed) -> None:
        case = postponed.case
        if budget := self._next_budget(postponed):
            [outcome] = self._runner.carefully([case], [budget], self._most(case))
            self._conclude(case, budget, outcome, postponed.overrun.sign)
        else:
            self._give_up(postponed)

    def _conclude(self, case: Case, budget: int, outcome: Outcome, earlier_sign: str | None = None) -> None:
        """Charge a careful run to the allowance, and record, postpone or stop its case."""
        usage = outcome.usage
        used = budget if outcome.status == "budget" else min(usage.used, budget)
        seconds = usage.milliseconds / 1000
        self._budgeter.charge(used + INFERENCES_PER_ANSWER * usage.answers, seconds)
        given = case._replace(budget=budget)
        if _is_overrun(outcome):
            self._budgeter.overran()
            self._shuffle()
            outcome = self._student_run.settled_overrun(given, outcome) or outcome

        if self._student_run.keys.budget and self._budgeter.is_spent:
            self._stop(given, replace(outcome, status="cpu"))
        elif outcome.status in SETTLED:
            self._budgeter.finished(used, case.budget, self._group(case), seconds)
            self._finished += 1
            self._note_settled([case])
            self._count(outcome)
            if outcome.record() != case.expected:
                self._differing.append((given, outcome))
        elif _is_overrun(outcome):
            sign = self._sign(case, outcome, earlier_sign)
            self._postpone(_Postponed(case, outcome, Overrun(budget, sign)))
        else:
            self._stop(given, outcome)

    def _sign(self, case: Case, outcome: Outcome, earlier: str | None) -> str | None:
        own = next(iter(outcome.details), None)
        if outcome.status == "cpu":
            return own or earlier
        return own if own == "descends" else self._runner.loop_sign(case, self._most(case)) or own

    def _postpone(self, postponed: _Postponed) -> None:
        self._try_quickly = True
        if postponed.case.query.origin == "drawn" and not (postponed.overrun.sign or self._student_run.keys.budget):
            return  # such a case is an extra, which only a quick program gets
        # What a slow program can afford, and what is normal for it, may still change.
        if postponed.overrun.sign != "proved" and (self._budgeter.is_slow or self._next_budget(postponed)):
            self._postponed.append(postponed)
        else:
            self._give_up(postponed)

    def _give_up(self, postponed: _Postponed) -> None:
        case, outcome, overrun = postponed
        if overrun.sign == "proved" or self._budgeter.is_loop(overrun, _text(case)):
            self._stop(case._replace(budget=overrun.budget), replace(outcome, details=(overrun.sign or "",)))
        elif self._budgeter.is_slow:
            self._too_costly.append(postponed)
        else:
            self._stop_as_slow(postponed)

    def _stop_as_slow(self, postponed: _Postponed) -> None:
        self._budgeter.found_too_slow()
        case, outcome, overrun = postponed
        self._stop(case._replace(budget=overrun.budget), replace(outcome, status=SLOW_STATUS[outcome.status]))

    def _stop(self, case: Case, outcome: Outcome) -> None:
        """Record a query that passed a limit, which ends its mode."""
        result = self._student_run.result(case, outcome)
        self._count(outcome)
        self._progress.results.append(result)
        self._budgeter.found_loop()
        self._student_run.ran_away |= outcome.status not in ("budget", "halt", "forbidden")
        self._try_quickly = not self._student_run.ran_away
        if outcome.status == "forbidden":
            self._progress.stopped |= {other.query.mode: 0 for other in self._student_run.db_cases.cases}
        else:
            self._progress.stopped[case.query.mode] = result.judgement.credit

    def _shuffle(self) -> None:
        """Once a slow program may be spared some cases, those that it does run should be of every size."""
        if self._budgeter.is_slow and not self._shuffled:
            self._waiting = random.Random(0).sample(self._waiting, len(self._waiting))
            self._shuffled = True

    def _leave_out(self, count: int) -> None:
        if not self._student_run.db_cases.hidden:  # or the number could tell of hidden facts
            self._progress.left_out += count

    def _note_settled(self, cases: list[Case]) -> None:
        is_whole = not self._only_first or self._student_run.keys.answers == "first"
        by_database = self._progress.ended if is_whole else self._progress.first_only
        by_database[self._student_run.db_cases.database] += cases

    def _count(self, outcome: Outcome) -> None:
        self._progress.cases += 1
        self._progress.records.add(outcome.record())

    def _next_budget(self, postponed: _Postponed) -> int | None:
        return self._budgeter.next_budget(postponed.overrun, _text(postponed.case), self._group(postponed.case))

    def _group(self, case: Case) -> tuple[str | None, str]:
        return self._student_run.db_cases.database, case.query.mode

    def _most(self, case: Case) -> int:
        return self._runner.most_answers(case, self._only_first)


def _is_overrun(outcome: Outcome) -> bool:
    return outcome.status in ("budget", "cpu")


def _text(case: Case) -> str:
    return case.query.arguments + case.expected
