"""How close a Prolog problem's floats must be, as the term that runtimes/prolog/relation/meaning.pl takes."""

import re
from collections.abc import Callable, Iterable, Iterator

from grader.checks._floats import Bounds, closeness_for
from grader.checks.prolog._shared.sessions import Reference
from grader.engines.prolog import items, string

MAY_HOLD_FLOAT = re.compile(r"\d\.\d")


def closeness(
    reference: Reference,
    database: str | None,
    bounds: Bounds,
    answers: Iterable[str],
    solve_again: Callable[[], Iterable[str]],
) -> str | None:
    """None if the solution's `answers` have no float and the author set no tolerance.

    `solve_again` gives the same answers anew. It is called with another direction of rounding.
    """

    def reruns() -> Iterator[list[float]]:
        for direction in ("to_positive", "to_negative"):
            _round(reference, database, direction)
            try:
                again = list(solve_again())
            finally:
                _round(reference, database, "to_nearest")
            yield _floats_in(reference, database, again)

    floats = _floats_in(reference, database, answers)
    if not floats and bounds == Bounds():
        return None
    found = closeness_for(bounds, floats, reruns)
    return f"closeness({found.relative:.15e},{found.absolute:.15e},{str(found.tiny_is_real).lower()})"


def _round(reference: Reference, database: str | None, direction: str) -> None:
    reference.call(f"set_prolog_flag(float_rounding,{direction})", database, fork=False)


def _floats_in(reference: Reference, database: str | None, answers: Iterable[str]) -> list[float]:
    texts = [string(answer) for answer in answers if MAY_HOLD_FLOAT.search(answer)]
    if not texts:
        return []
    reply = reference.ask(f"grader_meaning:report_floats({items(texts)})", database)
    return [float(field) for fields in reply.fields() for field in fields]
