"""Grading an assignment's submissions again, and choosing whether the new runs count.

The new runs are made in the background and change nothing. Applying and undoing only move each submission's pointer
to the run that counts, in one transaction, so overrides, marks, comments and times of arrival are never touched.
"""

from dataclasses import dataclass

from sqlalchemy import func, insert, select, true, update
from sqlalchemy.orm import Session

from grader.service import audit
from grader.service.context import Service
from grader.service.errors import Conflict, NotFound
from grader.service.gradebook.grades import gradebook
from grader.service.queue import jobs
from grader.service.regrades.grade_changes import Rerun, never_lowering
from grader.service.submissions.runs import let_count
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.jobs import Job
from grader.storage.tables.regrades import Regrade, RegradedSubmission
from grader.storage.tables.submissions import Run, Submission


@dataclass(frozen=True)
class Progress:
    total: int
    waiting: int
    failed: int
    """Without the submissions that have no result to replace: one that always defeats the grader blocks no regrade."""


def list_regrades(service: Service, assignment: Assignment) -> tuple[list[Regrade], int]:
    """The regrades, newest first, and how many submissions have a result from an earlier version."""
    with service.read() as session:
        regrades = session.scalars(select(Regrade).filter_by(assignment_id=assignment.id).order_by(Regrade.id.desc()))
        behind = (
            select(func.count())
            .select_from(Submission)
            .join(Run, Run.id == Submission.run_id)
            .where(Submission.assignment_id == assignment.id, Run.version_id != assignment.version_id)
        )
        return list(regrades), session.scalars(behind).one()


def start(service: Service, assignment: Assignment, actor_id: int) -> Regrade:
    """Grade every attempt against the current version: which one is best may change. Ends an earlier preview."""
    with service.write() as session:
        now, assignment = service.now(), _locked(session, assignment)
        submissions = session.scalars(select(Submission.id).filter_by(assignment_id=assignment.id)).all()
        if not submissions:
            raise Conflict("Nothing has been submitted, so there is nothing to regrade.")
        for earlier in session.scalars(select(Regrade).filter_by(assignment_id=assignment.id, state="preview")).all():
            _discard(service, session, earlier)
        regrade = Regrade(assignment_id=assignment.id, version=assignment.version, created_at=now)
        session.add(regrade)
        session.flush()
        queued = jobs.enqueue_regrades(session, now, assignment.course_id, regrade.version_id, submissions)
        rows = [
            {"regrade_id": regrade.id, "submission_id": submission, "job_id": job}
            for submission, job in zip(submissions, queued, strict=True)
        ]
        session.execute(insert(RegradedSubmission), rows)
        _record(service, session, assignment, regrade, actor_id, "start", "Started")
        return regrade


def discard(service: Service, assignment: Assignment, regrade_id: int) -> None:
    with service.write() as session:
        _discard(service, session, find_regrade(session, _locked(session, assignment), regrade_id, "preview"))


def apply(service: Service, assignment: Assignment, regrade_id: int, actor_id: int, *, never_lower: bool) -> int:
    """Make the new runs count, all of them or none. Returns how many do."""
    # Deriving a large class's grades takes seconds, and on SQLite uploads would wait for a transaction that did it.
    with service.read() as session:
        chosen = reruns = reruns_of(session, find_regrade(session, assignment, regrade_id, "preview"))
        if never_lower:
            chosen = never_lowering(gradebook(session, service.now(), assignment.course), assignment.id, reruns)
    with service.write() as session:
        assignment = _locked(session, assignment)
        regrade = find_regrade(session, assignment, regrade_id, "preview")
        if obstacle := obstacle_to(session, assignment, regrade, progress_of(session, regrade)):
            raise Conflict(obstacle)
        if reruns_of(session, regrade) != reruns:
            raise Conflict("Some results changed just now, so nothing was applied. Look at the preview again.")
        let_count(session, {submission: rerun.new_run for submission, rerun in chosen.items()})
        replaced = [
            {"regrade_id": regrade.id, "submission_id": submission, "replaced_run_id": rerun.old_run}
            for submission, rerun in chosen.items()
        ]
        if replaced:
            session.execute(update(RegradedSubmission), replaced)
        regrade.state, regrade.never_lower, regrade.applied_at = "applied", never_lower, service.now()
        _record(service, session, assignment, regrade, actor_id, "apply", "Applied")
        return len(chosen)


def undo(service: Service, assignment: Assignment, regrade_id: int, actor_id: int) -> None:
    """Bring back the earlier runs. A submission that had none, through a fault of ours, keeps its new one."""
    with service.write() as session:
        regrade = find_regrade(session, _locked(session, assignment), regrade_id, "applied")
        applied = select(func.max(Regrade.id)).filter_by(assignment_id=assignment.id, state="applied")
        if session.scalar(applied) != regrade.id:
            raise Conflict("A later regrade has been applied. Undo that one first.")
        rows = session.scalars(select(RegradedSubmission).filter_by(regrade_id=regrade.id))
        let_count(session, {row.submission_id: row.replaced_run_id for row in rows if row.replaced_run_id})
        regrade.state = "undone"
        _record(service, session, assignment, regrade, actor_id, "undo", "Undid")


def is_running(service: Service, assignment: Assignment, regrade_id: int) -> bool:
    with service.read() as session:
        return progress_of(session, find_regrade(session, assignment, regrade_id)).waiting > 0


def find_regrade(session: Session, assignment: Assignment, regrade_id: int, state: str | None = None) -> Regrade:
    regrade = session.scalar(select(Regrade).filter_by(id=regrade_id, assignment_id=assignment.id))
    if regrade is None:
        raise NotFound(f"This assignment has no regrade {regrade_id}.")
    if state and regrade.state != state:
        standing = "has not been applied" if regrade.state == "preview" else f"is already {regrade.state}"
        raise Conflict(f"This regrade {standing}. Nothing was changed.")
    return regrade


def progress_of(session: Session, regrade: Regrade) -> Progress:
    waiting, failed = Job.state.in_(jobs.UNFINISHED), (Job.state == "failed") & (Submission.status != "failed")
    counts = (
        select(func.count(), func.count().filter(waiting), func.count().filter(failed))
        .select_from(RegradedSubmission)
        .join(Job)
        .join(Submission, Submission.id == RegradedSubmission.submission_id)
        .where(RegradedSubmission.regrade_id == regrade.id)
    )
    return Progress(*session.execute(counts).one())


def obstacle_to(session: Session, assignment: Assignment, regrade: Regrade, progress: Progress) -> str | None:
    """Why a preview cannot be applied as a whole."""
    if regrade.version_id != assignment.version_id:
        return f"Version {assignment.version.number} has been published since. Start a new regrade."
    if progress.waiting:
        return "Some submissions are still being graded."
    if progress.failed:
        return f"The grader failed on {progress.failed} of the submissions. Retry them in the queue, or start again."
    included = select(RegradedSubmission.submission_id).filter_by(regrade_id=regrade.id)
    missed = select(Submission.id).filter_by(assignment_id=assignment.id).where(Submission.id.not_in(included))
    if session.scalar(missed.where(Submission.version_id != regrade.version_id).limit(1)):
        return "An upload for the version before arrived just as this regrade began. Start a new one."
    return None


def reruns_of(session: Session, regrade: Regrade, *, differing: bool = False) -> dict[int, Rerun]:
    """By submission, for those that have been graded again, or only for those whose score is `differing`."""
    old, new = Run.__table__.alias(), Run.__table__.alias()
    rows = session.connection().execute(
        select(Submission.id, old.c.id, old.c.score, new.c.id, new.c.score)
        .select_from(RegradedSubmission)
        .join(Submission)
        .join(new, new.c.job_id == RegradedSubmission.job_id)
        .outerjoin(old, old.c.id == Submission.run_id)
        .where(RegradedSubmission.regrade_id == regrade.id)
        .where(new.c.score.is_distinct_from(old.c.score) if differing else true())
    )
    return {row[0]: Rerun._make(row[1:]) for row in rows.all()}


def _locked(session: Session, assignment: Assignment) -> Assignment:
    """Regrades of one assignment take turns with each other and with publishing."""
    session.execute(select(Assignment.id).filter_by(id=assignment.id).with_for_update(key_share=True))
    return session.get_one(Assignment, assignment.id)


def _discard(service: Service, session: Session, regrade: Regrade) -> None:
    jobs.cancel(session, service.now(), select(RegradedSubmission.job_id).filter_by(regrade_id=regrade.id))
    regrade.state = "discarded"


def _record(
    service: Service, session: Session, assignment: Assignment, regrade: Regrade, actor_id: int, action: str, verb: str
) -> None:
    audit.record(
        session,
        service.now(),
        audit.Actor(actor_id, assignment.course_id),
        f"regrade.{action}",
        f"{verb} a regrade of {assignment.slug} against version {regrade.version.number}",
        regrade=regrade.id,
        never_lower=regrade.never_lower,
    )
