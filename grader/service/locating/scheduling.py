"""Queues the search for faulty lines, and says whether one is still to come.

A run has one job for its visible problems and one for its hidden ones, so that no wait tells of a hidden result.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from grader.model.report import Report
from grader.service.context import wake_after_commit
from grader.service.queue.jobs import UNFINISHED, Priority
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import ProblemScore, Run, Submission

KIND = "locate"
WORTH_WAITING = timedelta(seconds=30)

Outlook = Literal["soon", "later"]


def queue_for_upload(session: Session, now: datetime, graded: Job, run: Run, report: Report) -> None:
    """`graded` is the upload's job."""
    rows = []
    if any(problem.can_be_located and not problem.hidden for problem in report.problems):
        is_awaited = graded.priority < Priority.BACKGROUND
        if is_awaited:
            _put_off_earlier(session, run.submission_id)
        priority = Priority.LOCATING if is_awaited else Priority.LOCATING_LATER
        rows.append(_job(run, priority, hidden=False))
    # Even if they are all right: a student can tell from the id of their next query how many jobs came between.
    if any(problem.hidden for problem in report.problems):
        rows.append(_job(run, Priority.LOCATING_LATER, hidden=True))
    _insert(session, now, graded.course_id, rows)


def queue_for_runs(session: Session, now: datetime, course_id: int, run_ids: Collection[int]) -> None:
    """For those of a regrade."""
    wrong = select(Run, ProblemScore.hidden).join(ProblemScore).where(ProblemScore.score < ProblemScore.max_score)
    found = session.execute(wrong.where(Run.id.in_(run_ids)).distinct().order_by(ProblemScore.hidden, Run.id))
    _insert(session, now, course_id, [_job(run, Priority.LOCATING_LATER, hidden=hidden) for run, hidden in found])


def outlook(session: Session, now: datetime, run: Run, whole: Report, shown: Report) -> Outlook | None:
    """When the lines of the problems that are `shown` may come, or None if no more will."""
    ids = {problem.id for problem in shown.problems}
    awaited = [
        {"run": run.id, "hidden": each.hidden} for each in whole.problems if each.id in ids and each.can_be_located
    ]
    if not awaited:
        return None
    own = session.scalars(select(Job).filter_by(submission_id=run.submission_id))
    jobs = [job for job in own if job.kind == KIND and job.state in UNFINISHED and job.arguments in awaited]
    if not jobs:
        return None
    is_busy = session.scalar(select(Job.id).where(Job.state == "queued", Job.priority < Priority.QUERY).limit(1))
    return "later" if is_busy or now - jobs[0].created_at > WORTH_WAITING else "soon"


def _put_off_earlier(session: Session, submission_id: int) -> None:
    """After a rush, everyone's newest attempt is searched before anyone's older ones."""
    newest = select(Submission.assignment_id, Submission.person_id).filter_by(id=submission_id)
    earlier = select(Submission.id).filter_by(**session.execute(newest).one()._asdict())
    waiting = update(Job).filter_by(state="queued", priority=Priority.LOCATING).where(Job.submission_id.in_(earlier))
    session.connection().execute(waiting.values(priority=Priority.LOCATING_LATER))


def _job(run: Run, priority: Priority, *, hidden: bool) -> dict[str, Any]:
    return {
        "submission_id": run.submission_id,
        "version_id": run.version_id,
        "priority": priority,
        "arguments": {"run": run.id, "hidden": hidden},
    }


def _insert(session: Session, now: datetime, course_id: int | None, rows: list[dict[str, Any]]) -> None:
    if rows:
        shared = {"kind": KIND, "course_id": course_id, "created_at": now, "ready_at": now}
        session.connection().execute(insert(Job), [shared | row for row in rows])
        wake_after_commit(session)
