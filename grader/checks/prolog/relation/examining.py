"""Runs a program on a relation's cases: cheaply where it is right, and with care where it is not."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from grader.checks.base import Bench
from grader.checks.prolog._sandboxes import Inspection, Program
from grader.checks.prolog.relation.judging import Judge, Ruling
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import FAILS, STREAM, Batch, Case, Sheet
from grader.checks.prolog.relation.running import SLOWEST_INFERENCES_PER_SECOND, WITHOUT_END, Observer, still_arriving
from grader.engines.prolog import Outcome
from grader.engines.prolog.outcomes import FIELD, SETTLED

LEAST_ROOM = 300
MOST_UNCOUNTED_SECONDS = 30
"""CPU time that a program's inferences do not account for, over all the queries of one database."""

SUCCEEDS = re.compile(rf"(?:{FIELD}>)?{FIELD}(?:\[\]|v\(\[V0(?:,V\d+)*\]\)){FIELD}\.(?:end|more)")


@dataclass(frozen=True)
class Result:
    sheet: Sheet
    case: Case
    outcome: Outcome
    ruling: Ruling
    alone: bool
    """It was the first query of a fresh fork, with its full budget."""


@dataclass
class Tally:
    """What the examinations of one problem have found so far."""

    results: list[Result] = field(default_factory=list)
    """Those with a fault or a repeated answer."""
    stopped: dict[str, float] = field(default_factory=dict)
    """The modes in which a query passed a limit, and the most that each can still earn."""
    records: set[str] = field(default_factory=set)
    cases: int = 0

    def is_constant(self) -> bool:
        """Whether the program always failed, or always succeeded and bound nothing."""
        return self.records == {FAILS} or all(SUCCEEDS.fullmatch(record) for record in self.records)


class Examination:
    def __init__(self, keys: Keys, bench: Bench, sheet: Sheet, inspection: Inspection) -> None:
        options = (*inspection.options(sheet.declaration.forbid), *(["printing"] if keys.output == "same" else []))
        self.sheet = sheet
        self.inspection = inspection
        self.isolated = inspection.isolation == "fork"
        self._program = bench.tool(Program)
        self.observer = Observer(self._program, sheet.database, sheet.declaration, options)
        self._keys = keys
        self._judge = Judge(keys, bench, sheet)
        self._room = max(LEAST_ROOM, 2 * sheet.most)
        self._uncounted = 0.0

    @property
    def database(self) -> str | None:
        """The file that a student needs to see a fault, if any."""
        needed = self.sheet.needs_facts or self.inspection.given or self.inspection.opaque
        return self.sheet.database if needed else None

    def examine(self, cases: list[Case], tally: Tally) -> None:
        """One loop is enough for a mode. If it came after a right answer, first answers still decide half."""
        left = self._pass(cases, tally, only_first=self._keys.answers == "first")
        self._pass(left, tally, only_first=True)

    def alone(self, case: Case, *, only_first: bool = False) -> Result:
        """The case in a fresh fork, with the full budget and nothing to undo."""
        plain = replace(self.observer, options=tuple(option for option in self.observer.options if option != "undo"))
        most = self._most(case, only_first or self._keys.answers == "first")
        [seen] = plain.careful([(case.budget, case.query.arguments)], most, self._room)
        outcome = self._understood(case, seen)
        return Result(self.sheet, case, outcome, self._judge.rulings([(case, outcome)])[0], alone=True)

    def _pass(self, cases: list[Case], tally: Tally, *, only_first: bool) -> list[Case]:
        """Returns the cases that were passed over, and whose first answers still matter."""
        later: list[Case] = []
        waiting = cases
        differing: list[tuple[Case, Outcome]] = []
        careful = self.isolated
        while True:
            if tally.stopped:
                later += [case for case in waiting if not only_first and tally.stopped.get(case.query.mode)]
                waiting = [case for case in waiting if tally.stopped.get(case.query.mode, 1) > (0.5, 0)[only_first]]
            if not waiting:
                break
            if careful:
                waiting, limited = self._carefully(waiting, tally, differing, only_first)
                careful = self.isolated or not limited
            else:
                waiting = self._quickly(waiting, tally, differing, only_first)
                careful = True
        for (case, outcome), ruling in zip(differing, self._judge.rulings(differing), strict=True):
            if ruling.faults or ruling.repeated:
                tally.results.append(Result(self.sheet, case, outcome, ruling, alone=False))
        return later

    def _quickly(
        self, cases: list[Case], tally: Tally, differing: list[tuple[Case, Outcome]], only_first: bool
    ) -> list[Case]:
        """Returns the cases that it could not settle."""
        batch = self.sheet.batch if cases is self.sheet.cases else Batch.of(cases)
        fork = not self.inspection.pure or bool(self.observer.options) or self._program.lost_a_slot
        reply = self.observer.quick(batch, 1 if only_first else self.sheet.most, fork=fork)
        self._program.lost_a_slot |= bool(reply.stopped)
        records = reply.records[: len(cases)]
        if records == batch.expected:
            tally.records.update(records)
            tally.cases += len(records)
            return []
        unsettled = []
        for case, record in zip(cases, records, strict=False):
            if record != case.expected:
                outcome = Outcome.parse(record)
                cut_short = outcome.status == "more" and self._most(case, only_first) == WITHOUT_END
                if cut_short or outcome.status not in SETTLED:
                    unsettled.append(case)
                    continue
                differing.append((case, outcome))
            tally.records.add(record)
        tally.cases += len(records) - len(unsettled)
        return unsettled + cases[len(records) :]

    def _carefully(
        self, cases: list[Case], tally: Tally, differing: list[tuple[Case, Outcome]], only_first: bool
    ) -> tuple[list[Case], bool]:
        """Returns the cases that are left, and whether one passed a limit: that counts only for the first."""
        most = self._most(cases[0], only_first)
        if endless := self._proved_endless(cases[0], most):
            tally.cases += 1
            tally.records.add(endless.record())
            self._stop(cases[0], endless, tally)
            return cases[1:], True
        batch = cases[:1] if self.isolated else [case for case in cases if self._most(case, only_first) == most]
        done: set[int] = set()
        limited = False
        queries = [(case.budget, case.query.arguments) for case in batch]
        seen = self.observer.careful(queries, most, self._room, *([] if self.isolated else ["roomy"]))
        for case, raw in zip(batch, seen, strict=False):
            outcome = self._understood(case, raw)
            self._uncounted += raw.tally.milliseconds / 1000 - raw.tally.used / SLOWEST_INFERENCES_PER_SECOND
            if self._uncounted > MOST_UNCOUNTED_SECONDS:
                outcome = replace(outcome, status="cpu")
            limited = outcome.status not in SETTLED
            if limited and done:
                cases = [case, *(other for other in cases if other is not case)]
                limited = False
                break
            done.add(id(case))
            tally.cases += 1
            tally.records.add(outcome.record())
            if limited:
                self._stop(case, outcome, tally)
                break
            if outcome.record() != case.expected:
                differing.append((case, outcome))
        return [case for case in cases if id(case) not in done], limited

    def _proved_endless(self, case: Case, most: int) -> Outcome | None:
        """The start of a run that cannot end. A loop that unifies on its way back takes seconds to use up a budget."""
        if self._may_stream(case) or self._keys.answers == "first" or not self.inspection.pure or self.isolated:
            return None
        if not self.observer.recurs(case.query.arguments):
            return None
        [seen] = self.observer.careful([(Batch.of([case]).budget, case.query.arguments)], most, self._room, "brief")
        # A right first answer that came later would still earn half.
        settled = seen.answers or case.expected == FAILS
        return seen if seen.status == "budget" and settled else None

    def _stop(self, case: Case, outcome: Outcome, tally: Tally) -> None:
        [ruling] = self._judge.rulings([(case, outcome)])
        tally.results.append(Result(self.sheet, case, outcome, ruling, alone=True))
        modes: Iterable[str] = [case.query.mode]
        if outcome.status == "forbidden":
            modes = {other.query.mode for other in self.sheet.cases}
        for mode in modes:
            tally.stopped[mode] = 0 if outcome.status == "forbidden" else ruling.credit

    def _most(self, case: Case, only_first: bool) -> int:
        if only_first:
            return 1
        return STREAM if self._may_stream(case) else WITHOUT_END

    def _may_stream(self, case: Case) -> bool:
        return case.infinite or self._keys.answers == "some"

    def _understood(self, case: Case, outcome: Outcome) -> Outcome:
        """Where answers were left unseen, and may be, the outcome ends with `more`."""
        streams = self._may_stream(case) and still_arriving(outcome, case.budget)
        overflowed = outcome.status == "end" and len(outcome.answers) >= 2 * self._room
        return replace(outcome, status="more") if streams or overflowed else outcome
