"""Storing what grading found, and choosing the run that counts."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm import Session

from grader.model.report import Report
from grader.service.dashboard.mistake_signatures import record_behaviours
from grader.service.dashboard.mistake_versions import link_behaviours
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import ProblemScore, Run, Submission

GRADER_VERSION = version("steadfast-grader")

_ASSIGNMENT = select(Submission.assignment_id).filter_by(id=bindparam("submission"))
_COUNT_FIRST = (
    update(Submission)
    .filter_by(id=bindparam("submission"), run_id=None)
    .values(run_id=bindparam("run"), status="graded")
)


@dataclass(frozen=True)
class Graded:
    report: Report
    engine: str
    seconds: float


def record_run(session: Session, now: datetime, job: Job, graded: Graded) -> Run:
    """Called once for each `grade` or `regrade` job, in the transaction that ends it."""
    report = graded.report
    visible = report.without_hidden()
    run = Run(
        job_id=job.id,
        submission_id=job.submission_id,
        version_id=job.version_id,
        score=report.score,
        max_score=report.max_score,
        visible_score=visible.score,
        visible_max_score=visible.max_score,
        engine=graded.engine,
        grader_version=GRADER_VERSION,
        seconds=graded.seconds,
        created_at=now,
        report_json=report.as_json(),
    )
    session.add(run)
    session.flush()
    scores = [
        {"run_id": run.id, "problem": each.id, "score": each.score, "max_score": each.max_score, "hidden": each.hidden}
        for each in report.problems
    ]
    chosen = {"submission": job.submission_id}
    if scores:
        session.connection().execute(insert(ProblemScore), scores)
        record_behaviours(session, session.scalars(_ASSIGNMENT, chosen).one(), run.id, report)
        if job.kind == "regrade":
            link_behaviours(session, run)
    if job.kind == "grade":
        # A regrade that was applied while this job waited takes precedence.
        session.connection().execute(_COUNT_FIRST, {**chosen, "run": run.id})
    return run


def set_counting_runs(session: Session, runs: Mapping[int, int]) -> None:
    """For each submission's id, make the run with the given id the one that counts."""
    rows = [{"id": submission, "run_id": run, "status": "graded"} for submission, run in sorted(runs.items())]
    if rows:
        session.execute(update(Submission), rows)
