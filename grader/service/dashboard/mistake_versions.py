"""Recognises a mistake again under another version of its assignment, so that its comments carry over.

A new version can fail the same program on other smallest cases, which gives the mistake a new signature. The evidence
that two signatures are one mistake is a program that was graded under both versions.
"""

from datetime import datetime

from sqlalchemy import Subquery, exists, func, select, union
from sqlalchemy.orm import Session, aliased

from grader.service.queue.jobs import UNFINISHED, enqueue_regrades
from grader.storage.database import insert
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.behaviours import Behaviour, BehaviourLink, RunBehaviour
from grader.storage.tables.feedback import Comment
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Run

EXAMPLES = 3
"""Of each mistake: the new version may tell apart programs that the old one could not."""


def regrade_examples(session: Session, now: datetime, assignment: Assignment) -> None:
    """Grade examples of the commented mistakes against the current version, with right programs for comparison.

    These runs never count.
    """
    commented = select(Comment.behaviour_id).filter_by(assignment_id=assignment.id)
    problems = select(Behaviour.problem).where(Behaviour.id.in_(commented))
    is_right = Behaviour.kind.is_(None) & Behaviour.problem.in_(problems)
    wanted = select(Behaviour.id).filter_by(assignment_id=assignment.id).where(Behaviour.id.in_(commented) | is_right)
    if not (behaviours := session.scalars(wanted).all()):
        return
    place = func.row_number().over(partition_by=RunBehaviour.behaviour_id, order_by=Run.id).label("place")
    shown = select(Run.submission_id, place).join(RunBehaviour).where(RunBehaviour.behaviour_id.in_(behaviours))
    ranked = shown.where(Run.version_id != assignment.version_id).subquery()
    examples = set(session.scalars(select(ranked.c.submission_id).where(ranked.c.place <= EXAMPLES)))
    graded = select(Job.submission_id).filter_by(version_id=assignment.version_id)
    graded = graded.where(Job.submission_id.in_(examples), Job.state.in_((*UNFINISHED, "done")))
    assert assignment.version_id is not None
    enqueue_regrades(
        session, now, assignment.course_id, assignment.version_id, sorted(examples - set(session.scalars(graded)))
    )


def link_behaviours(session: Session, run: Run) -> None:
    """Link each mistake in this run to the same program's earlier behaviour, if that was right or of the same kind."""
    earlier, later = aliased(Behaviour), aliased(Behaviour)
    other_runs = select(Run.id).where(Run.submission_id == run.submission_id, Run.version_id != run.version_id)
    links = (
        select(later.id, earlier.id)
        .join(earlier, (earlier.problem == later.problem) & (earlier.id != later.id))
        .where(later.id.in_(select(RunBehaviour.behaviour_id).filter_by(run_id=run.id)), later.kind.is_not(None))
        .where(earlier.id.in_(select(RunBehaviour.behaviour_id).where(RunBehaviour.run_id.in_(other_runs))))
        .where(earlier.kind.is_(None) | (earlier.kind == later.kind))
        .order_by(later.id, earlier.id)  # in one order, so that two workers cannot deadlock
    )
    session.execute(
        insert(session, BehaviourLink).from_select(["later_id", "earlier_id"], links).on_conflict_do_nothing()
    )


def comments_by_mistake() -> Subquery:
    """Each `behaviour_id` with the `comment_id` of its own comments, and of those that it has from other versions.

    It has none from there if a program that was right makes it too: then it is new with its version.
    """
    own = select(Comment.behaviour_id, Comment.id.label("comment_id")).where(Comment.behaviour_id.is_not(None))
    other = aliased(BehaviourLink)
    was_right = exists().where(
        other.later_id == BehaviourLink.later_id, Behaviour.id == other.earlier_id, Behaviour.kind.is_(None)
    )
    carried = select(BehaviourLink.later_id, Comment.id).join(Comment, Comment.behaviour_id == BehaviourLink.earlier_id)
    return union(own, carried.where(~was_right.correlate(BehaviourLink))).subquery()
