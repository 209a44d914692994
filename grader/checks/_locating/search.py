"""Searches for one or two edits that make a wrong program pass.

An edit is screened on one failing case, then on a few dozen cases, and only then on the whole plan. A second edit is
tried only after one that mends some cases and breaks none.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby, islice
from typing import NamedTuple

from grader.checks._locating.faulty_program import Candidate, Effort, FaultyProgram, Unit
from grader.checks._locating.ranking import ochiai
from grader.model.edits import Edit

BATCH = 32
"""Candidates that are handed to the first screen together."""
FIRST_CASES = 5
"""The second screen starts with so many, which refute most candidates."""
MOST_FIRST_EDITS = 3
SHARE_FOR_SECOND_EDITS = 0.4
LEAST_SCORE = 0.01
"""Code that no failing case runs is edited late, but before the edits that come last."""


class Improvement(NamedTuple):
    """An edit that mends some of the screened cases, and breaks none."""

    unit: Unit
    candidate: Candidate
    mended: frozenset[int]


class RepairSearch:
    def __init__(self, program: FaultyProgram, effort: Effort) -> None:
        self._program, self._effort = program, effort
        self._edits: dict[Unit, list[Edit]] = {}
        self._refuting: list[int] = []
        """The passing cases that edits have broken, the latest first."""
        self.improvements: list[Improvement] = []
        """Those that mend most come first."""

    def run(self) -> Candidate | None:
        """The first candidate that passes the whole plan, if the effort is enough to find one."""
        reserve = SHARE_FOR_SECOND_EDITS * self._effort.left
        singles = self._candidates(None)
        while self._effort.left > (reserve if self._first_edits() else 0) and (batch := list(islice(singles, BATCH))):
            if repair := self._repair_in(batch, frozenset()):
                return repair
        firsts = self._first_edits()
        for number, first in enumerate(firsts):
            reserve = self._effort.left / 2 if number + 1 < len(firsts) else 0
            if repair := self._repair_among(self._candidates(first), first.mended, reserve):
                return repair
        return self._repair_among(singles, frozenset(), 0)

    def _first_edits(self) -> list[Improvement]:
        """The best improvements that leave a case failing, each of which mends other cases."""
        distinct: dict[frozenset[int], Improvement] = {}
        for each in self.improvements:
            if self._failing(each.mended):
                distinct.setdefault(each.mended, each)
        return list(distinct.values())[:MOST_FIRST_EDITS]

    def _repair_among(
        self, candidates: Iterator[tuple[Candidate, Unit]], mended: frozenset[int], reserve: float
    ) -> Candidate | None:
        while self._effort.left > reserve and (batch := list(islice(candidates, BATCH))):
            if repair := self._repair_in(batch, mended):
                return repair
        return None

    def _repair_in(self, batch: Sequence[tuple[Candidate, Unit]], mended: frozenset[int]) -> Candidate | None:
        """`mended` are the cases that the candidates' first edit has mended, if they have two."""
        for case, alike in groupby(batch, key=lambda each: self._first_case(each[1], mended)):
            units = dict(alike)
            for candidate in list(units) if case is None else self._program.mending(list(units), case):
                if not self._effort.left:
                    return None
                if self._is_repair(candidate, units[candidate]):
                    return candidate
        return None

    def _is_repair(self, candidate: Candidate, unit: Unit) -> bool:
        if (mended := self._mended_by(candidate)) is None:
            return False
        if not self._failing(mended):
            known = len(self._program.cases)
            if is_right := self._program.passes_plan(candidate):
                return True
            refuting = self._program.cases[known:]
            if any(case.passed for case in refuting):
                self._refuting.insert(0, known)
            if is_right is not None and all(case.passed for case in refuting):
                return False
        if mended and len(candidate.edits) == 1:
            self.improvements.append(Improvement(unit, candidate, mended))
            self.improvements.sort(key=lambda each: -len(each.mended))
        return False

    def _mended_by(self, candidate: Candidate) -> frozenset[int] | None:
        """The failing cases that it passes. None if it breaks a passing one."""
        cases = self._program.cases
        passing = [number for number in reversed(range(len(cases))) if cases[number].passed]
        passing = list(dict.fromkeys([*self._refuting, *passing]))
        mended: set[int] = set()
        for numbers in filter(None, (passing[:FIRST_CASES], [*passing[FIRST_CASES:], *self._failing(frozenset())])):
            for number, passes in zip(numbers, self._program.passes(candidate, numbers), strict=True):
                if cases[number].passed and not passes:
                    self._refuting = list(dict.fromkeys([number, *self._refuting]))
                    return None
                if passes and not cases[number].passed:
                    mended.add(number)
        return frozenset(mended)

    def _failing(self, mended: frozenset[int]) -> list[int]:
        return [number for number, case in enumerate(self._program.cases) if not case.passed and number not in mended]

    def _first_case(self, unit: Unit, mended: frozenset[int]) -> int | None:
        """The simplest failing case in which the unit takes part, or else the simplest of all."""
        return min(self._failing(mended), key=lambda n: unit not in self._program.cases[n].units, default=None)

    def _candidates(self, first: Improvement | None) -> Iterator[tuple[Candidate, Unit]]:
        """Each edit alone, or after a `first` one, with the unit that it changes."""
        cases = [case for number, case in enumerate(self._program.cases) if not first or number not in first.mended]
        before = first.candidate.edits if first else ()
        units = [unit for unit in self._program.units if not first or unit.file == first.unit.file]
        for unit, edit in self._likeliest_first(ochiai(units, cases)):
            if not any(map(edit.overlaps, before)):
                yield Candidate(unit.file, (*before, edit)), unit

    def _likeliest_first(self, scores: Mapping[Unit, float]) -> Iterator[tuple[Unit, Edit]]:
        """By the unit's score times the edit's likelihood. A unit's edits are made only once one could be next."""
        waiting: list[tuple[float, int, Unit, Edit]] = []
        order = count()
        for unit, score in scores.items():
            score = max(score, LEAST_SCORE)
            while waiting and -waiting[0][0] >= score:
                yield heapq.heappop(waiting)[2:]
            if unit not in self._edits:
                self._edits[unit] = list(self._program.edits(unit))
            for edit in self._edits[unit]:
                heapq.heappush(waiting, (-score * edit.likelihood, next(order), unit, edit))
        while waiting:
            yield heapq.heappop(waiting)[2:]
