"""Starting a regrade and following its progress. Its runs are made in the background, and count only once applied."""

from dataclasses import dataclass

from sqlalchemy import func, insert, select, true
from sqlalchemy.orm import Session

from grader.course.policy import GradedAssignment
from grader.service import audit
from grader.service.context import Service
from grader.service.errors import Conflict, NotFound
from grader.service.gradebook.counted_scores import RUN_COLUMNS, counted_scores
from grader.service.queue import jobs
from grader.service.regrades.grade_changes import Rerun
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


def has_submissions(service: Service, assignment: Assignment) -> bool:
    with service.read() as session:
        return session.scalar(select(Submission.id).filter_by(assignment_id=assignment.id).limit(1)) is not None


def start(service: Service, assignment: Assignment, actor_id: int) -> Regrade:
    """Grade every attempt against the current version: which one is best may change. Ends an earlier preview."""
    with service.write() as session:
        now, assignment = service.now(), lock_assignment(session, assignment)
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
        audit_regrade(service, session, assignment, regrade, actor_id, "start", "Started")
        return regrade


def discard(service: Service, assignment: Assignment, regrade_id: int) -> None:
    with service.write() as session:
        _discard(service, session, find_regrade(session, lock_assignment(session, assignment), regrade_id, "preview"))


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


def reruns_of(
    session: Session, regrade: Regrade, assignment: GradedAssignment, *, differing: bool = False
) -> dict[int, Rerun]:
    """By submission, for those that have been graded again, or only for those whose score is `differing`.

    An old score is counted against the current version, as it is in a grade.
    """
    new = Run.__table__.alias()
    may_differ = new.c.score.is_distinct_from(Run.score) | (Run.version_id != new.c.version_id)
    rows = (
        session.connection()
        .execute(
            select(Submission.id, new.c.id, new.c.score, *RUN_COLUMNS)
            .select_from(RegradedSubmission)
            .join(Submission)
            .join(new, new.c.job_id == RegradedSubmission.job_id)
            .outerjoin(Run, Run.id == Submission.run_id)
            .where(RegradedSubmission.regrade_id == regrade.id, may_differ if differing else true())
        )
        .all()
    )
    counted = counted_scores(session, [(assignment, row[3:]) for row in rows])
    reruns = {
        submission: Rerun(old_run, old.score if old else None, new_run, new_score)
        for (submission, new_run, new_score, old_run, *_), old in zip(rows, counted, strict=True)
    }
    return {key: each for key, each in reruns.items() if not differing or each.old_score != each.new_score}


def lock_assignment(session: Session, assignment: Assignment) -> Assignment:
    """Lock and reload the assignment, which serialises its regrades with each other and with publishing."""
    session.execute(select(Assignment.id).filter_by(id=assignment.id).with_for_update(key_share=True))
    return session.get_one(Assignment, assignment.id)


def _discard(service: Service, session: Session, regrade: Regrade) -> None:
    jobs.cancel(session, service.now(), select(RegradedSubmission.job_id).filter_by(regrade_id=regrade.id))
    regrade.state = "discarded"


def audit_regrade(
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
