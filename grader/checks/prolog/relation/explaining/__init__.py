"""Where a fault comes from, found by running the student's program again.

An explanation never changes a score. Where none can be established, the finding stays plain.
"""

from collections.abc import Callable

from pydantic import ValidationError

from grader.checks.prolog.relation.explaining import answers, duplicates_and_order, errors, failures, loops
from grader.checks.prolog.relation.explaining.context import Cause, FaultContext
from grader.model.report import Finding

__all__ = ["FaultContext", "explained"]

EXPLAINERS: dict[str, Callable[[FaultContext], Cause | None]] = {
    "wrong_answer": answers.wrong_answer,
    "wrong_output": answers.wrong_output,
    "missing_answer": failures.missing_answer,
    "duplicate_answer": duplicates_and_order.duplicate_answer,
    "wrong_order": duplicates_and_order.wrong_order,
    "no_termination": loops.no_termination,
    "too_slow": loops.too_slow,
    "error": errors.error,
}
RUN_ONCE = ("wrong_answer", "wrong_output", "too_slow", "error")
"""The others compare several runs, which state would make differ."""
MOST_LINES = 8


def explained(finding: Finding, context: FaultContext) -> Finding:
    if context.student_run.inspection.isolation != "none" and finding.kind not in RUN_ONCE:
        return finding
    try:
        cause = EXPLAINERS[finding.kind](context)
    except (ValidationError, RecursionError):  # the program's own process wrote the reply
        return finding
    if not cause:
        return finding
    places = [place for place in cause.places if place and context.has(place)]
    file = places[0][0] if places else finding.file
    lines = list(dict.fromkeys(line for own, line in places if own == file))[:MOST_LINES]
    exhibits = (*finding.exhibits, *cause.exhibits)
    return finding.model_copy(
        update={"file": file, "lines": tuple(sorted(lines)), "hint": cause.hint, "exhibits": exhibits}
    )
