"""Loading and storing a course's rules and its assignments' policies."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.policy import CourseRules, GradedAssignment, Policy
from grader.service.submissions.visibility import withheld_problems
from grader.storage.tables.assignments import Assignment, ProblemSummary
from grader.storage.tables.courses import Course
from grader.storage.tables.policies import StoredPolicy


def load_rules(
    session: Session, now: datetime, course: Course, *, as_student: bool = False
) -> tuple[CourseRules, list[Assignment]]:
    """The rules, and the assignments in order of their due times. For a student, without what is not released."""
    rows = session.execute(
        select(Assignment, StoredPolicy)
        .outerjoin(StoredPolicy)
        .where(Assignment.course_id == course.id)
        .order_by(Assignment.due_at.asc().nulls_last(), Assignment.id)
    ).all()
    assignments = {
        assignment.id: _graded_assignment(
            assignment, _policy(assignment, stored), withheld_problems(None, assignment, now) if as_student else []
        )
        for assignment, stored in rows
    }
    course = rows[0][0].course if rows else course  # as it stands now: the caller's may be from before a change
    return CourseRules(course.timezone, course.grace_days, assignments), [assignment for assignment, _ in rows]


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


def _graded_assignment(assignment: Assignment, policy: Policy, withheld: Sequence[ProblemSummary]) -> GradedAssignment:
    shown = [problem for problem in assignment.version.problems if problem not in withheld]
    return GradedAssignment(
        assignment.id,
        assignment.title,
        policy,
        max_points=round(sum(problem["points"] for problem in shown), 9),
        by_hand={problem["id"]: problem["points"] for problem in shown if problem["check"] == "manual"},
        withheld=sum(problem["points"] for problem in withheld),
    )


def store_policy(session: Session, assignment: Assignment, policy: Policy) -> None:
    """The only way in which a policy is written, so none is stored whose rules contradict each other."""
    policy.validate()
    assignment.due_at, assignment.released_at = policy.due, policy.release
    session.merge(
        StoredPolicy(
            assignment_id=assignment.id,
            opens_at=policy.opens,
            closes_at=policy.closes,
            late_penalty=policy.late_penalty,
            max_grace_days=policy.max_grace_days,
            max_attempts=policy.max_attempts,
            cooldown_seconds=int(policy.cooldown.total_seconds()),
            counts=policy.counts,
            weight=policy.weight,
            partners=policy.partners,
            lms_column=policy.lms_column,
        )
    )
