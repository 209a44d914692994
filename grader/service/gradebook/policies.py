"""Setting the rules of a course and of its assignments. Grades follow by themselves, since they are derived."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete
from sqlalchemy.orm import Session

from grader.course.explanations import number
from grader.course.policy import CourseRules, Policy, extended
from grader.course.policy_form import FIELDS, MOST_DAYS, read_policy, write_policy
from grader.course.times import zone_named
from grader.model.errors import BadInput
from grader.model.wording import counted
from grader.service import audit
from grader.service.context import Service
from grader.service.courses.courses import checked_title, lock_course
from grader.service.errors import Conflict
from grader.service.gradebook.grades import gradebook, what_if
from grader.service.gradebook.policy_store import load_rules, policy_of, store_policy
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course
from grader.storage.tables.partners import Pairing

_FALLS_SHOWN = 3


class Effect(NamedTuple):
    """Of a change of rules on the grades so far, in any assignment: grace days tie them together."""

    risen: int = 0
    fallen: Sequence[str] = ()

    def __str__(self) -> str:
        if not self.risen and not self.fallen:
            return "No grade changed."
        return f"{counted(self.risen, 'grade')} rose and {len(self.fallen)} fell."


class WouldLowerGrades(Conflict):
    def __init__(self, fallen: Sequence[str]) -> None:
        more = f"; and {len(fallen) - _FALLS_SHOWN} more" if len(fallen) > _FALLS_SHOWN else ""
        super().__init__(
            f"This would lower {counted(len(fallen), 'grade')}, so nothing was changed: "
            f"{'; '.join(fallen[:_FALLS_SHOWN])}{more}."
        )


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
    may_lower: bool = False,
    actor_id: int | None = None,
) -> Effect:
    """Change the fields that `texts` names. Unless it `may_lower` a grade, one that would raises `WouldLowerGrades`.

    `seen` is the revision from which a form was filled.
    """
    rules, _ = course_rules(service, assignment.course)
    graded = rules.assignments[assignment.id]
    if seen not in (None, revision_of(graded.policy, rules.zone)):
        raise PolicyChangedMeanwhile
    policy = read_policy(graded.policy, texts, rules.zone)
    policy.validate()
    changed = replace(rules, assignments={**rules.assignments, graded.id: replace(graded, policy=policy)})
    effect = _effect(service, assignment.course, changed, may_lower)
    set_policy(service, assignment, policy, replacing=graded.policy, actor_id=actor_id)
    return effect


def revision_of(policy: Policy, zone: str) -> str:
    return "|".join(write_policy(policy, zone).values())


def check_new_due(service: Service, course: Course, slug: str, due: datetime) -> None:
    """Publishing can move a due time too, but has no way to confirm that grades may fall, so that is refused."""
    rules, assignments = course_rules(service, course)
    if graded := next((rules.assignments[each.id] for each in assignments if each.slug == slug), None):
        moved = replace(graded, policy=graded.policy.with_due(due))
        moved.policy.validate()
        try:
            _effect(
                service, course, replace(rules, assignments={**rules.assignments, graded.id: moved}), may_lower=False
            )
        except WouldLowerGrades as error:
            raise Conflict(f"{error} Move the due time under Policy, or with `grader policy set`.") from None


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
) -> None:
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


def set_grace_days(
    service: Service, course: Course, days: int, *, may_lower: bool = True, actor_id: int | None = None
) -> Effect:
    """How many each student has for the whole course."""
    if not 0 <= days <= MOST_DAYS:
        raise BadInput(f"A course has from 0 to {MOST_DAYS:,} grace days.")
    effect = _effect(service, course, replace(course_rules(service, course)[0], grace_days=days), may_lower)
    with service.write() as session:
        _set(session, service.now(), course, "grace_days", days, actor_id)
    course.grace_days = days
    return effect


def edit_course(
    service: Service, course: Course, title: str, timezone: str, grace_days: int, *, may_lower: bool, actor_id: int
) -> Effect:
    """In another zone, deadlines stay the same moments, and only read differently."""
    title, zone = checked_title(title), zone_named(timezone).key
    rules = replace(course_rules(service, course)[0], zone=zone, grace_days=grace_days)
    effect = _effect(service, course, rules, may_lower)
    with service.write() as session:
        for name, value in {"title": title, "timezone": zone, "grace_days": grace_days}.items():
            _set(session, service.now(), course, name, value, actor_id)
    return effect


def _set(session: Session, now: datetime, course: Course, name: str, value: object, actor_id: int | None) -> None:
    row = session.get_one(Course, course.id)
    if (old := getattr(row, name)) != value:
        setattr(row, name, value)
        summary = f"Changed the course's {name.replace('_', ' ')} from {old} to {value}"
        audit.record(session, now, audit.Actor(actor_id, course.id), "course.set", summary)


def _effect(service: Service, course: Course, rules: CourseRules, may_lower: bool) -> Effect:
    with service.read() as session:
        before = gradebook(session, service.now(), session.get_one(Course, course.id))
        if _scoring(before.rules) == _scoring(rules):
            return Effect()
        after = what_if(session, before, rules)
    risen, fallen = 0, []
    for student in before.students:
        for key, graded in rules.assignments.items():
            old, new = (book.grade(student.id, key).points or 0 for book in (before, after))
            risen += new > old
            if new < old:
                fallen.append(f"{student.name} in {graded.title}, from {number(old)} to {number(new)}")
    if fallen and not may_lower:
        raise WouldLowerGrades(fallen)
    return Effect(risen, fallen)


def _scoring(rules: CourseRules) -> object:
    """The rules that points depend on. Deriving a large class anew takes a second or two."""
    policies = {key: graded.policy for key, graded in rules.assignments.items()}
    scoring = {key: (p.due, p.late_penalty, p.max_grace_days, p.counts) for key, p in policies.items()}
    return rules.zone, rules.grace_days, scoring
