"""A course's rules, read from its rows."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.policy import Policy, Task, Terms
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course
from grader.storage.tables.policies import StoredPolicy


def load_terms(
    session: Session, now: datetime, course: Course, *, as_student: bool = False
) -> tuple[Terms, list[Assignment]]:
    """The rules, and the assignments in order of their due times. For a student, without what is not released."""
    rows = session.execute(
        select(Assignment, StoredPolicy)
        .outerjoin(StoredPolicy)
        .where(Assignment.course_id == course.id)
        .order_by(Assignment.due_at.asc().nulls_last(), Assignment.id)
    ).all()
    tasks = {
        assignment.id: _task(assignment, _policy(assignment, stored), as_student and not assignment.is_released(now))
        for assignment, stored in rows
    }
    course = rows[0][0].course if rows else course  # as it stands now: the caller's may be from before a change
    return Terms(course.timezone, course.grace_days, tasks), [assignment for assignment, _ in rows]


def policy_of(session: Session, assignment: Assignment) -> Policy:
    return _policy(assignment, session.get(StoredPolicy, assignment.id))


def _policy(assignment: Assignment, stored: StoredPolicy | None) -> Policy:
    if stored is None:
        return Policy(due=assignment.due_at, release=assignment.released_at)
    return Policy(
        opens=stored.opens_at,
        due=assignment.due_at,
        # Rows written by 0.1.0 can have a closing time before the due time.
        closes=stored.closes_at and max(stored.closes_at, assignment.due_at or stored.closes_at),
        late_penalty=stored.late_penalty,
        max_grace_days=stored.max_grace_days,
        max_attempts=stored.max_attempts,
        cooldown=timedelta(seconds=stored.cooldown_seconds),
        counts="last" if stored.counts == "last" else "best",
        weight=stored.weight,
        partners=stored.partners,
        release=assignment.released_at,
        lms_column=stored.lms_column,
    )


def _task(assignment: Assignment, policy: Policy, withhold: bool) -> Task:
    problems = assignment.version.problems
    shown = [problem for problem in problems if not (withhold and problem["hidden"])]
    return Task(
        assignment.id,
        assignment.title,
        policy,
        max_points=round(sum(problem["points"] for problem in shown), 9),
        by_hand={problem["id"]: problem["points"] for problem in shown if problem["check"] == "manual"},
        withheld=sum(problem["points"] for problem in problems if problem not in shown),
    )
