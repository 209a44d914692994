"""Loading and storing a course's rules and its assignments' policies."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.policy import CourseRules, FormerDeadline, GradedAssignment, Policy, SectionTimes, Worth
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment, AssignmentVersion
from grader.storage.tables.courses import Course
from grader.storage.tables.policies import StoredPolicy
from grader.storage.tables.regrades import Regrade

_SECTIONS = TypeAdapter(Mapping[str, SectionTimes])
_FORMER_DEADLINES = TypeAdapter(tuple[FormerDeadline, ...])


def load_rules(
    session: Session, now: datetime, course: Course, *, as_student: bool = False
) -> tuple[CourseRules, list[Assignment]]:
    """The rules, and the assignments in order of their due times. `as_student`: without what is released to nobody."""
    rows = session.execute(
        select(Assignment, StoredPolicy)
        .outerjoin(StoredPolicy)
        .where(Assignment.course_id == course.id, IS_PUBLISHED)
        .order_by(Assignment.due_at.asc().nulls_last(), Assignment.id)
    ).all()
    assignments = [assignment for assignment, _ in rows]
    regraded = _regraded_problems(session, [each.id for each in assignments if each.version.number > 1])
    graded = {
        each.id: graded_assignment(each, _policy(each, stored), regraded.get(each.id, ())) for each, stored in rows
    }
    course = rows[0][0].course if rows else course  # as it stands now: the caller's may be from before a change
    rules = CourseRules(course.timezone, course.grace_days, graded, course.drop_lowest, course.id)
    unreleased = [key for key, each in graded.items() if as_student and not each.policy.is_released(now)]
    return rules.withholding(unreleased), assignments


def graded_assignment(assignment: Assignment, policy: Policy, regraded: Sequence[str] = ()) -> GradedAssignment:
    problems = [
        Worth(each["id"], each["points"], each["check"] == "manual", each["hidden"], each.get("bonus", False))
        for each in assignment.version.problems
    ]
    return GradedAssignment(assignment.id, assignment.title, policy, problems, (), assignment.version_id, regraded)


def _regraded_problems(session: Session, assignment_ids: Collection[int]) -> dict[int, list[str]]:
    """By assignment, what its latest applied regrade checked."""
    if not assignment_ids:
        return {}
    applied = (
        select(Regrade.assignment_id, AssignmentVersion.problems)
        .join(Regrade.version)
        .where(Regrade.assignment_id.in_(assignment_ids), Regrade.state == "applied")
        .order_by(Regrade.id)
    )
    rows = session.execute(applied)
    return {key: [each["id"] for each in problems if each["check"] != "manual"] for key, problems in rows}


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
        lms_points=stored.lms_points,
        droppable=stored.droppable,
        sections=_SECTIONS.validate_python(stored.sections or {}),
        former_deadlines=_FORMER_DEADLINES.validate_python(stored.former_deadlines or ()),
    )


def store_policy(session: Session, now: datetime, assignment: Assignment, policy: Policy) -> None:
    """The only way in which a policy is written, so none contradicts itself and no move of a deadline is missed."""
    policy = policy.succeeding(policy_of(session, assignment), now)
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
            lms_points=policy.lms_points,
            droppable=policy.droppable,
            sections=_SECTIONS.dump_python(policy.sections, mode="json"),
            former_deadlines=_FORMER_DEADLINES.dump_python(policy.former_deadlines, mode="json"),
        )
    )
