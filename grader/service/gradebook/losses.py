"""The one confirmation for every action that lowers a grade.

`Service.write` calls `require_confirmation` before it commits anything that is in a course's audit log, so no use case
can forget it. The grades as they are committed are compared with those that the open transaction sees.
"""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy.orm import Session

from grader.course.losses import Fall, Standing, falls, rises
from grader.course.policy import CourseRules, Policy
from grader.model.wording import counted
from grader.service.context import ANY_LOSSES, Service
from grader.service.errors import Conflict
from grader.service.gradebook.grade_cache import cached_grades, current_keys, derive_grades
from grader.service.gradebook.grades import Student, load_students
from grader.service.gradebook.policy_store import load_rules
from grader.storage.tables.audit import AuditEntry
from grader.storage.tables.courses import Course

MOST_IN_MESSAGE, MOST_IN_LOG = 20, 100
_UNSCORED = ("max_attempts", "cooldown", "partners", "release", "lms_column", "lms_points")


class Loss(NamedTuple):
    person_id: int
    name: str
    login: str | None
    """None while names are hidden."""
    fall: Fall

    def __str__(self) -> str:
        return f"{self.name} in {self.fall.title}, from {self.fall.before} to {self.fall.after}"


class Effect(NamedTuple):
    """What a transaction does to the grades, in any assignment: grace days tie them together."""

    risen: int = 0
    losses: Sequence[Loss] = ()

    def __str__(self) -> str:
        if not self.risen and not self.losses:
            return "No grade changed."
        return f"{counted(self.risen, 'grade')} rose and {len(self.losses)} fell."


class LowersGrades(Conflict):
    """Nothing was changed. The same action goes ahead on `service.confirming(error.confirmation)`."""

    def __init__(self, losses: Sequence[Loss], actions: Sequence[str], *, outdated: bool) -> None:
        self.losses, self.actions, self.confirmation = losses, actions, _confirmation_of(losses)
        self.outdated = outdated
        """Other losses were confirmed: the grades have changed since."""
        self.headline = f"This would lower {counted(len(losses), 'grade')}, so nothing was changed"
        lines = [f"{self.headline}:"]
        lines += [f"  {loss}. {loss.fall.why}" for loss in losses[:MOST_IN_MESSAGE]]
        if more := len(losses[MOST_IN_MESSAGE:]):
            lines.append(f"  And {more:,} more.")
        super().__init__("\n".join(lines))


def require_confirmation(service: Service, session: Session, entries: Sequence[AuditEntry]) -> None:
    """Raise `LowersGrades` unless exactly this transaction's losses are confirmed. Confirmed ones go in the log."""
    session.flush()
    last_entries = {entry.course_id: entry for entry in entries if entry.course_id is not None}
    # A session of its own on the transaction, since the use case's may hold rows that its statements have outdated.
    with service.read() as committed, Session(session.connection(), info=session.info) as changed:
        effects = {course: _effect(committed, changed, service.now(), course) for course in last_entries}
    losses = [loss for effect in effects.values() for loss in effect.losses]
    if alias := session.info.get("alias"):
        losses = [loss._replace(name=alias, login=None) for loss in losses]
    if losses and service.confirmed not in (ANY_LOSSES, _confirmation_of(losses)):
        actions = list(dict.fromkeys(entry.summary for entry in entries))
        raise LowersGrades(losses, actions, outdated=service.confirmed is not None)
    for course, effect in effects.items():
        if effect.losses:
            lowered = [str(loss._replace(name=alias or loss.name)) for loss in effect.losses[:MOST_IN_LOG]]
            last_entries[course].details = {**last_entries[course].details, "lowered": lowered}
    session.info["effect"] = Effect(sum(effect.risen for effect in effects.values()), losses)


def effect_of(session: Session) -> Effect:
    """Of a transaction that has ended."""
    effect: Effect = session.info.get("effect", Effect())
    return effect


def hide_names_behind(session: Session, alias: str) -> None:
    """Name whoever loses through this transaction by `alias`, for a marker who must not learn who it is."""
    session.info["alias"] = alias


def note_merged(session: Session, kept_for: Mapping[int, int]) -> None:
    """Compare the grades of the accounts that this transaction merges away with those of the ones that it keeps."""
    session.info.setdefault("merged", {}).update(kept_for)


def _effect(committed: Session, changed: Session, now: datetime, course_id: int) -> Effect:
    risen, losses = 0, []
    for student, before, after in _standings(committed, changed, now, course_id):
        risen += rises(before, after)
        losses += [Loss(student.id, student.name, student.login, fall) for fall in falls(before, after, now)]
    return Effect(risen, losses)


def _standings(
    committed: Session, changed: Session, now: datetime, course_id: int
) -> Iterator[tuple[Student, Standing, Standing]]:
    """Before and after, for each student whose grades can differ.

    Before is read first: PostgreSQL shows both sessions what others commit meanwhile, and a result that arrives between
    the two reads must not look like a loss.
    """
    if (course := committed.get(Course, course_id)) is None:
        return
    old_rules, _ = load_rules(committed, now, course)
    new_rules, _ = load_rules(changed, now, changed.get_one(Course, course_id))
    old_keys, new_keys = (current_keys(session, course_id, old_rules) for session in (committed, changed))
    people = old_keys.keys() & new_keys.keys()
    if _scoring(old_rules) == _scoring(new_rules):
        people = {person for person in people if old_keys[person] != new_keys[person]}
    merged = {old: new for old, new in changed.info.get("merged", {}).items() if old in old_keys and new in new_keys}
    successors = {person: person for person in people} | merged
    if not successors:
        return
    before = cached_grades(committed, course_id, old_rules, successors.keys())
    after = derive_grades(changed, new_rules, set(successors.values()))
    earlier = {new: old for old, new in merged.items()}
    for student in load_students(changed, course, after.keys()):
        for person in sorted(before.keys() & {student.id, earlier.get(student.id, student.id)}):
            yield student, Standing(old_rules, before[person]), Standing(new_rules, after[student.id])


def _scoring(rules: CourseRules) -> CourseRules:
    """Without the rules that no grade depends on. Deriving a large class anew takes a second or two."""
    unscored = {name: getattr(Policy(), name) for name in _UNSCORED}
    assignments = {
        key: replace(graded, title="", policy=replace(graded.policy, **unscored))
        for key, graded in rules.assignments.items()
    }
    return replace(rules, assignments=assignments)


def _confirmation_of(losses: Sequence[Loss]) -> str:
    falls = [(loss.person_id, loss.fall.assignment_id, loss.fall.before, loss.fall.after) for loss in losses]
    return hashlib.sha256(repr(falls).encode()).hexdigest()[:20]
