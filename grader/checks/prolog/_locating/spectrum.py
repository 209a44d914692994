"""Decides in which cases a clause counts as taking part.

Prolog tries most clauses on most queries, so having run says little. A clause has several signs: each of its probes
was reached, was in a proof, or was the last that it reached. The sign that best tells the failing cases from the
passing ones stands for the clause.
"""

import math
from collections.abc import Iterator, Sequence

from grader.checks.prolog._shared.coverage import ClausePlace, Coverage, Trace


def taking_part(found: Coverage, passed: Sequence[bool]) -> dict[ClausePlace, frozenset[int]]:
    """For each clause that has probes, the cases that show its most telling sign."""
    traces = found.traces[: len(passed)]

    def telling(cases: frozenset[int]) -> float:
        return sum(not passed[case] for case in cases) / math.sqrt(len(cases) or 1)

    return {clause: max(_signs(own, traces), key=telling) for clause, own in found.by_clause().items()}


def _signs(probes: list[int], traces: Sequence[Trace]) -> Iterator[frozenset[int]]:
    for probe in probes:
        yield frozenset(case for case, trace in enumerate(traces) if probe in trace.reached)
        yield frozenset(case for case, trace in enumerate(traces) if probe in trace.proving)
    first, last = probes[0], probes[-1]
    yield frozenset(case for case, trace in enumerate(traces) if first in trace.reached and last not in trace.reached)
