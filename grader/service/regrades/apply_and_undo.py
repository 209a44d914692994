"""Applying a regrade, and undoing it.

Both only move each submission's pointer to the run that counts, in one transaction, so overrides, marks, comments and
times of arrival are never touched.
"""

from sqlalchemy import func, select, update

from grader.service.context import Service
from grader.service.errors import Conflict
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import gradebook
from grader.service.locating.scheduling import queue_for_runs
from grader.service.regrades.grade_changes import never_lowering
from grader.service.regrades.regrades import (
    audit_regrade,
    find_regrade,
    lock_assignment,
    obstacle_to,
    progress_of,
    reruns_of,
)
from grader.service.submissions.runs import set_counting_runs
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.regrades import Regrade, RegradedSubmission


def apply(service: Service, assignment: Assignment, regrade_id: int, actor_id: int, *, never_lower: bool) -> int:
    """Make the new runs count, all of them or none. Returns how many do."""
    # Deriving a large class's grades takes seconds, and on SQLite uploads would wait for a transaction that did it.
    with service.read() as session:
        book = gradebook(session, service.now(), assignment.course)
        graded = book.rules.assignments[assignment.id]
        reruns = reruns_of(session, find_regrade(session, assignment, regrade_id, "preview"), graded)
        chosen = never_lowering(book, assignment.id, reruns) if never_lower else reruns
    with service.write() as session:
        assignment = lock_assignment(session, assignment)
        regrade = find_regrade(session, assignment, regrade_id, "preview")
        if obstacle := obstacle_to(session, assignment, regrade, progress_of(session, regrade)):
            raise Conflict(obstacle)
        if reruns_of(session, regrade, graded) != reruns:
            raise Conflict("Some results changed just now, so nothing was applied. Look at the preview again.")
        set_counting_runs(session, {submission: rerun.new_run for submission, rerun in chosen.items()})
        if service.locates:
            counted = [chosen[each].new_run for each in counted_work(book, assignment.id) if each in chosen]
            queue_for_runs(session, service.now(), assignment.course_id, counted)
        replaced = [
            {"regrade_id": regrade.id, "submission_id": submission, "replaced_run_id": rerun.old_run}
            for submission, rerun in chosen.items()
        ]
        if replaced:
            session.execute(update(RegradedSubmission), replaced)
        regrade.state, regrade.never_lower, regrade.applied_at = "applied", never_lower, service.now()
        audit_regrade(service, session, assignment, regrade, actor_id, "apply", "Applied")
        return len(chosen)


def undo(service: Service, assignment: Assignment, regrade_id: int, actor_id: int) -> None:
    """Bring back the earlier runs. A submission that had none, through a fault of ours, keeps its new one."""
    with service.write() as session:
        regrade = find_regrade(session, lock_assignment(session, assignment), regrade_id, "applied")
        applied = select(func.max(Regrade.id)).filter_by(assignment_id=assignment.id, state="applied")
        if session.scalar(applied) != regrade.id:
            raise Conflict("A later regrade has been applied. Undo that one first.")
        rows = session.scalars(select(RegradedSubmission).filter_by(regrade_id=regrade.id))
        set_counting_runs(session, {row.submission_id: row.replaced_run_id for row in rows if row.replaced_run_id})
        regrade.state = "undone"
        audit_regrade(service, session, assignment, regrade, actor_id, "undo", "Undid")
