"""Setting the rules of a course and of its assignments. Grades follow by themselves, since they are derived."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from sqlalchemy import delete
from sqlalchemy.orm import Session

from grader.course.policy import CourseRules, Policy, extended
from grader.course.policy_form import FIELDS, MOST_DAYS, read_policy, write_policy
from grader.course.times import zone_named
from grader.model.errors import BadInput
from grader.service import audit
from grader.service.context import Service
from grader.service.courses.courses import checked_title, lock_course
from grader.service.errors import Conflict
from grader.service.gradebook.grades import gradebook
from grader.service.gradebook.losses import Effect, effect_of
from grader.service.gradebook.policy_store import load_rules, policy_of, store_policy
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course
from grader.storage.tables.partners import Pairing


class PolicyChangedMeanwhile(Conflict):
    def __init__(self) -> None:
        super().__init__("The policy has changed meanwhile, so nothing was saved. Reload the page, and try again.")


def course_rules(service: Service, course: Course) -> tuple[CourseRules, list[Assignment]]:
    with service.read() as session:
        return load_rules(session, service.now(), session.get_one(Course, course.id))


def current_policy(service: Service, assignment: Assignment) -> Policy:
    with service.read() as session:
        return policy_of(session, session.get_one(Assignment, assignment.id))


def still_open_to(service: Service, assignment: Assignment) -> int:
    """How many students could upload now, and so make use of released results."""
    with service.read() as session:
        book = gradebook(session, service.now(), assignment.course)
    extensions = [book.grade(student.id, assignment.id).work.extension for student in book.students]
    closes = book.rules.assignments[assignment.id].policy.closes
    ends = [extended(closes, extension, book.rules.zone) for extension in extensions if not extension.excused]
    return sum(end is None or book.now <= end for end in ends)


def edit_policy(
    service: Service,
    assignment: Assignment,
    texts: Mapping[str, str],
    *,
    seen: str | None = None,
    actor_id: int | None = None,
) -> Effect:
    """Change the fields that `texts` names. `seen` is the revision from which a form was filled."""
    rules, _ = course_rules(service, assignment.course)
    old = rules.assignments[assignment.id].policy
    if seen not in (None, revision_of(old, rules.zone)):
        raise PolicyChangedMeanwhile
    return set_policy(service, assignment, read_policy(old, texts, rules.zone), replacing=old, actor_id=actor_id)


def revision_of(policy: Policy, zone: str) -> str:
    return "|".join(write_policy(policy, zone).values())


def release_grades(service: Service, assignment: Assignment, *, actor_id: int | None = None) -> None:
    old, now = current_policy(service, assignment), service.now().replace(second=0, microsecond=0)
    set_policy(service, assignment, replace(old, release=now), replacing=old, actor_id=actor_id)


def set_policy(
    service: Service,
    assignment: Assignment,
    policy: Policy,
    *,
    replacing: Policy | None = None,
    actor_id: int | None = None,
) -> Effect:
    with service.write() as session:
        lock_course(session, assignment.course_id)
        row = session.get_one(Assignment, assignment.id)
        if replacing not in (None, policy_of(session, row)):
            raise PolicyChangedMeanwhile
        old, new = (write_policy(each, row.course.timezone) for each in (policy_of(session, row), policy))
        store_policy(session, row, policy)
        if not policy.partners:
            session.flush()
            session.execute(delete(Pairing).filter_by(assignment_id=row.id))
        changes = [
            f"{field.label.lower()} {old[name] or 'none'} → {new[name] or 'none'}"
            for name, field in FIELDS.items()
            if old[name] != new[name]
        ]
        if changes:
            summary = f"Changed the policy of {row.slug}: {'; '.join(changes)}"
            audit.record(session, service.now(), audit.Actor(actor_id, row.course_id), "policy.set", summary)
    return effect_of(session)


def set_grace_days(service: Service, course: Course, days: int, *, actor_id: int | None = None) -> Effect:
    """How many each student has for the whole course."""
    if not 0 <= days <= MOST_DAYS:
        raise BadInput(f"A course has from 0 to {MOST_DAYS:,} grace days.")
    with service.write() as session:
        _set(session, service.now(), course, "grace_days", days, actor_id)
    course.grace_days = days
    return effect_of(session)


def edit_course(
    service: Service, course: Course, title: str, timezone: str, grace_days: int, *, actor_id: int
) -> Effect:
    """In another zone, deadlines stay the same moments, and only read differently."""
    title, zone = checked_title(title), zone_named(timezone).key
    with service.write() as session:
        for name, value in {"title": title, "timezone": zone, "grace_days": grace_days}.items():
            _set(session, service.now(), course, name, value, actor_id)
    return effect_of(session)


def _set(session: Session, now: datetime, course: Course, name: str, value: object, actor_id: int | None) -> None:
    row = session.get_one(Course, course.id)
    if (old := getattr(row, name)) != value:
        setattr(row, name, value)
        summary = f"Changed the course's {name.replace('_', ' ')} from {old} to {value}"
        audit.record(session, now, audit.Actor(actor_id, course.id), "course.set", summary)
