"""Copying a course to a new term."""

from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select

from grader.course.policy import CourseRules, Policy
from grader.course.times import parse_time
from grader.model.errors import BadInput
from grader.service import audit
from grader.service.context import Service
from grader.service.courses.courses import add_course, find_course
from grader.service.gradebook.policy_store import load_rules, policy_of, store_policy
from grader.storage.tables.assignments import Assignment, AssignmentVersion
from grader.storage.tables.courses import Course, Enrolment

_TIMES = ("opens", "due", "closes", "release")
_CONTENT = ("digest", "files", "title", "language", "submit", "problems", "max_score", "author_id")


def first_deadline(rules: CourseRules) -> datetime | None:
    """What a copy's dates are counted from: the first due time, or else the first time of any kind."""
    policies = [graded.policy for graded in rules.assignments.values()]
    times = [due for each in policies for due in each.due_times]
    return min(times or filter(None, (getattr(each, name) for each in policies for name in _TIMES)), default=None)


def copy_course(
    service: Service, source: str, slug: str, title: str, first_due: str, *, actor_id: int | None = None
) -> Course:
    """Copy a course's assignments, their policies and its instructors, but nothing removed or of any student.

    All times move by the number of calendar days that puts the first deadline on the date `first_due`.
    """
    with service.write() as session:
        now, old = service.now(), find_course(session, source)
        rules, _ = load_rules(session, now, old)
        days = _days_to(rules, first_due)
        course = add_course(session, now, slug, title, old.timezone, actor_id=actor_id)
        course.grace_days, course.drop_lowest = old.grace_days, old.drop_lowest
        for each in session.scalars(select(Enrolment).filter_by(course_id=old.id, role="instructor", dropped=False)):
            session.add(Enrolment(course=course, person=each.person, role=each.role, username=each.username))
        kept = select(Assignment).where(Assignment.course_id == old.id, Assignment.state != "removed")
        for original in session.scalars(kept.order_by(Assignment.id)).all():
            copy = Assignment(course=course, slug=original.slug, state=original.state, created_at=now)
            session.add(copy)
            session.flush()
            content = {name: getattr(original.version, name) for name in _CONTENT}
            copy.version = AssignmentVersion(assignment_id=copy.id, number=1, created_at=now, **content)
            try:
                store_policy(session, now, copy, _shifted(policy_of(session, original), days, rules.zone))
            except BadInput as error:
                raise BadInput(f"The policy of {original.slug} cannot be copied. {error}") from None
        summary = f"Copied {source} to {course.slug}, with its dates moved by {days} days"
        for course_id in (old.id, course.id):
            audit.record(session, now, audit.Actor(actor_id, course_id), "course.copy", summary)
        return course


def _days_to(rules: CourseRules, first_due: str) -> int:
    if (first := first_deadline(rules)) is None:
        return 0
    if not first_due.strip():
        raise BadInput("Say on which date the first deadline of the new term falls.")
    zone = ZoneInfo(rules.zone)
    return (
        parse_time(first_due, rules.zone, day_at="12:00").astimezone(zone).date() - first.astimezone(zone).date()
    ).days


def _shifted(policy: Policy, days: int, zone: str) -> Policy:
    """The policy with its times moved, and without its LMS column, which belongs to one term."""
    return replace(policy.shifted(days, zone), lms_column=None, lms_points=None)
