"""Which parts of a program's clauses some cases run, from runtimes/prolog/explaining/coverage.pl."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel

from grader.checks.prolog._shared.sessions import Program
from grader.engines.prolog import items
from grader.model.runner import MEGABYTE

SECONDS = 3
PROBES_COST = 8
"""A run with probes takes up to so many times the inferences."""

ClausePlace = tuple[str, int]
"""A file, and the line on which a clause begins."""


class Probe(NamedTuple):
    """The end of a head or of a goal."""

    file: str
    clause: int
    """The line on which its clause begins."""
    line: int


class _Probes(BaseModel):
    probes: list[Probe] = []


class Trace(NamedTuple):
    """The probes of one case, by their places."""

    reached: frozenset[int]
    proving: frozenset[int]
    """Those in the proof of an answer."""
    inferences: int


@dataclass(frozen=True)
class Coverage:
    probes: list[Probe]
    traces: list[Trace]
    """For the first cases, if one of them ended the run."""

    def by_clause(self) -> dict[ClausePlace, list[int]]:
        """The places of each clause's probes."""
        places: dict[ClausePlace, list[int]] = {}
        for place, probe in enumerate(self.probes):
            places.setdefault((probe.file, probe.clause), []).append(place)
        return places


def coverage(
    program: Program, database: str | None, subjects: Collection[str], barred: Collection[str], goal: str
) -> Coverage:
    """`goal` calls `covered/2` for each case. The `barred` predicates, and what only they call, have no probes."""
    probing = f"grader_coverage:add_probes({items(sorted(subjects))},{items(sorted(barred))})"
    reply = program.call(
        f"catch(ignore(({probing},{goal})),_,true)", database, cpu_seconds=SECONDS, output=4 * MEGABYTE
    )
    probes = _Probes.model_validate(next(reply.dicts(), {})).probes
    traces = [
        Trace(_marked(digits[: len(probes)], "12"), _marked(digits[: len(probes)], "2"), int(used[:12]))
        for used, digits in reply.fields()
    ]
    return Coverage(probes, traces)


def _marked(digits: str, among: str) -> frozenset[int]:
    return frozenset(place for place, digit in enumerate(digits) if digit in among)
