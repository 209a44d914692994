"""The scores of stored runs, counted against their assignments' current versions without reading a report."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.counted_results import CountedScore, counted_score
from grader.course.policy import GradedAssignment
from grader.storage.tables.assignments import AssignmentVersion
from grader.storage.tables.submissions import ProblemScore, Run

RUN_COLUMNS = (Run.id, Run.version_id, Run.score, Run.visible_score)
_BATCH = 10_000
"""Runs in one statement, well within the databases' limits on parameters."""


def counted_scores(
    session: Session, runs: Sequence[tuple[GradedAssignment, Sequence[Any]]]
) -> list[CountedScore | None]:
    """Each run is given as its assignment and its `RUN_COLUMNS`, which are empty if a submission has no run yet."""
    versions = {run[1]: assignment for assignment, run in runs if run[1] is not None}
    unlike = _unlike_current(session, {version: each.version_id for version, each in versions.items()})
    # For other versions, a run's stored total is already the right one.
    by_problem = unlike | {version for version, each in versions.items() if any(one.bonus for one in each.checked)}
    results = _results(session, {run[0] for _, run in runs if run[1] in by_problem})

    def counted(assignment: GradedAssignment, run_id: int, version: int, score: float, visible: float) -> CountedScore:
        if version in by_problem:
            return counted_score(assignment, results[run_id])
        return CountedScore(visible if assignment.withheld else score)

    return [None if run[0] is None else counted(assignment, *run) for assignment, run in runs]


def shown_scores(
    session: Session, assignment: GradedAssignment, runs: Sequence[Sequence[Any]]
) -> list[tuple[float | None, float | None]]:
    """For a list of one assignment's submissions: each score, and what it is out of."""
    scores = counted_scores(session, [(assignment, run) for run in runs])
    return [(each.score, assignment.max_checked) if each else (None, None) for each in scores]


def _unlike_current(session: Session, current: dict[int, int | None]) -> set[int]:
    """Of these versions, those whose problems differ from their assignment's `current` version's."""
    earlier = {version: now for version, now in current.items() if version != now}
    if not earlier:
        return set()
    query = select(AssignmentVersion.id, AssignmentVersion.problems)
    rows = session.execute(query.where(AssignmentVersion.id.in_([*earlier, *earlier.values()])))
    problems: dict[int | None, object] = {
        version: [{"bonus": False, **each} for each in stored] for version, stored in rows
    }
    return {version for version, now in earlier.items() if problems[version] != problems.get(now)}


def _results(session: Session, run_ids: Collection[int]) -> dict[int, dict[str, tuple[float, float]]]:
    results: dict[int, dict[str, tuple[float, float]]] = defaultdict(dict)
    query = select(ProblemScore.run_id, ProblemScore.problem, ProblemScore.score, ProblemScore.max_score)
    ids = sorted(run_ids)
    for start in range(0, len(ids), _BATCH):
        batch = query.where(ProblemScore.run_id.in_(ids[start : start + _BATCH]))
        for run_id, problem, score, out_of in session.connection().execute(batch).all():
            results[run_id][problem] = score, out_of
    return results
