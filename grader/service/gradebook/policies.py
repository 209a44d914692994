"""Setting the rules of a course and of its assignments. Grades follow by themselves, since they are derived."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.course.policy import CourseRules, Policy
from grader.course.policy_form import MOST_DAYS, label_of, read_policy, write_policy
from grader.course.times import show_time, zone_named
from grader.model.errors import BadInput
from grader.model.wording import suggestion
from grader.service import audit
from grader.service.context import Service
from grader.service.courses.courses import checked_title, lock_course
from grader.service.errors import Conflict
from grader.service.gradebook.grades import gradebook
from grader.service.gradebook.losses import Effect, effect_of
from grader.service.gradebook.policy_store import load_rules, policy_of, store_policy
from grader.service.gradebook.student_records import awaited_releases
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.partners import Pairing

MOST_DROPPED = 100


class PolicyChangedMeanwhile(Conflict):
    def __init__(self) -> None:
        super().__init__("The policy has changed meanwhile, so nothing was saved. Reload the page, and try again.")


def course_rules(service: Service, course: Course) -> tuple[CourseRules, list[Assignment]]:
    with service.read() as session:
        return load_rules(session, service.now(), session.get_one(Course, course.id))


def current_policy(service: Service, assignment: Assignment) -> Policy:
    with service.read() as session:
        return policy_of(session, session.get_one(Assignment, assignment.id))


class Audience(NamedTuple):
    """Of an assignment's hidden results, if they are released by now."""

    can_upload: int
    """Students who see them and can still make use of them."""
    waiting: int
    """Students who do not see them before their own deadline, or their partner's."""


def release_audience(service: Service, assignment: Assignment) -> Audience:
    with service.read() as session:
        book = gradebook(session, service.now(), assignment.course)
        graded = book.rules.assignments[assignment.id]
        policy = graded.policy if graded.policy.is_released(book.now) else replace(graded.policy, release=book.now)
        rules = replace(book.rules, assignments={assignment.id: replace(graded, policy=policy)})
        awaited = awaited_releases(session, book.now, rules, book.by_student)
    works = {person: book.grade(person, assignment.id).work for person in book.by_student}
    expected = [person for person, work in works.items() if not work.extension.excused]
    seeing = [policy.times_for(works[person], rules.zone) for person in expected if not awaited[person]]
    return Audience(sum(own.closes is None or book.now <= own.closes for own in seeing), len(expected) - len(seeing))


def section_sizes(service: Service, course: Course) -> dict[str, int]:
    """How many students each section has."""
    query = select(Enrolment.section, func.count()).filter_by(course_id=course.id, role="student", dropped=False)
    with service.read() as session:
        return {name: size for name, size in session.execute(query.group_by(Enrolment.section)) if name}


class Edited(NamedTuple):
    effect: Effect
    moved_release: str | None
    """The new time, if the release had to follow a deadline."""

    def __str__(self) -> str:
        moved = f" The release of grades moved with the deadline, to {self.moved_release}."
        return f"{self.effect}{moved if self.moved_release else ''}"


def edit_policy(
    service: Service,
    assignment: Assignment,
    texts: Mapping[str, str],
    *,
    seen: str | None = None,
    actor_id: int | None = None,
) -> Edited:
    """Change the fields that `texts` names. `seen` is the revision from which a form was filled."""
    rules, _ = course_rules(service, assignment.course)
    old = rules.assignments[assignment.id].policy
    if seen not in (None, revision_of(old, rules.zone)):
        raise PolicyChangedMeanwhile
    policy = read_policy(old, texts, rules.zone)
    if added := policy.sections.keys() - old.sections.keys():
        _require_sections(added, section_sizes(service, assignment.course))
    effect = set_policy(service, assignment, policy, replacing=old, actor_id=actor_id)
    release = current_policy(service, assignment).release
    return Edited(effect, show_time(release, rules.zone) if release and release != policy.release else None)


def _require_sections(names: Collection[str], known: Collection[str]) -> None:
    """A misspelt section's deadline would hold for nobody. Until the roster has sections, any name will do."""
    if known and (unknown := sorted(name for name in names if name not in known)):
        raise BadInput(f"No student is in a section `{unknown[0]}`{suggestion(unknown[0], sorted(known))}")


def revision_of(policy: Policy, zone: str) -> str:
    return hashlib.sha256(repr(write_policy(policy, zone)).encode()).hexdigest()[:20]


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
        old = write_policy(policy_of(session, row), row.course.timezone)
        store_policy(session, service.now(), row, policy)
        session.flush()
        new = write_policy(policy_of(session, row), row.course.timezone)
        if not policy.partners:
            session.execute(delete(Pairing).filter_by(assignment_id=row.id))
        changes = [
            f"{label[0].lower()}{label[1:]} {old.get(name) or 'none'} → {new.get(name) or 'none'}"
            for name in old | new
            if old.get(name, "") != new.get(name, "") and (label := label_of(name))
        ]
        if changes:
            summary = f"Changed the policy of {row.slug}: {'; '.join(changes)}"
            audit.record(session, service.now(), audit.Actor(actor_id, row.course_id), "policy.set", summary)
    return effect_of(session)


def set_grace_days(service: Service, course: Course, days: int, *, actor_id: int | None = None) -> Effect:
    """How many each student has for the whole course."""
    return edit_course(service, course, grace_days=days, actor_id=actor_id)


def edit_course(
    service: Service,
    course: Course,
    title: str | None = None,
    timezone: str | None = None,
    grace_days: int | None = None,
    drop_lowest: int | None = None,
    *,
    actor_id: int | None = None,
) -> Effect:
    """Change what is given. In another zone, deadlines stay the same moments, and only read differently."""
    if not 0 <= (grace_days or 0) <= MOST_DAYS:
        raise BadInput(f"A course has from 0 to {MOST_DAYS:,} grace days.")
    if not 0 <= (drop_lowest or 0) <= MOST_DROPPED:
        raise BadInput(f"A course drops from 0 to {MOST_DROPPED} grades.")
    given = {
        "title": None if title is None else checked_title(title),
        "timezone": None if timezone is None else zone_named(timezone).key,
        "grace_days": grace_days,
        "drop_lowest": drop_lowest,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    with service.write() as session:
        for name, value in changes.items():
            _set(session, service.now(), course, name, value, actor_id)
    for name, value in changes.items():
        setattr(course, name, value)
    return effect_of(session)


def _set(session: Session, now: datetime, course: Course, name: str, value: object, actor_id: int | None) -> None:
    row = session.get_one(Course, course.id)
    if (old := getattr(row, name)) != value:
        setattr(row, name, value)
        what = "number of dropped grades" if name == "drop_lowest" else name.replace("_", " ")
        summary = f"Changed the course's {what} from {old} to {value}"
        audit.record(session, now, audit.Actor(actor_id, course.id), "course.set", summary)
