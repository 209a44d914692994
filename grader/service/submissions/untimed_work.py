"""Imported work whose time is not known, and the late days that staff give it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from grader.course.numbers import parse_whole
from grader.course.policy_form import MOST_DAYS
from grader.model.wording import counted
from grader.service import audit
from grader.service.context import Service
from grader.service.errors import ChangedMeanwhile, NotFound
from grader.service.gradebook.grades import Student, gradebook
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.submissions import STANDS, Submission


class Untimed(NamedTuple):
    submission: Submission
    students: Sequence[Student]
    waits: bool
    """Its lateness is not known, and would cost points."""

    @property
    def state(self) -> str:
        if (days := self.submission.days_late) is not None:
            return f"{counted(days, 'day')} late" if days else "waived"
        known = "late" if self.submission.called_late else "not known"
        return f"{known}, pending" if self.waits else f"{known}, no penalty"


def list_untimed(service: Service, assignment: Assignment) -> list[Untimed]:
    """What waits comes first. Work that the learning system called on time is left out."""
    with service.read() as session:
        found = {each.id: each for each in _untimed(session, assignment)}
        if not found:
            return []
        book = gradebook(session, service.now(), assignment.course)
    students: dict[int, list[Student]] = {key: [] for key in found}
    waiting = set()
    for student in book.students:
        grade = book.grade(student.id, assignment.id)
        waiting |= {key for key, lateness in grade.late_attempts.items() if lateness.is_unknown}
        for attempt in (each for each in grade.work.attempts if each.id in found):
            students[attempt.id].append(student)
    rows = [Untimed(found[key], own, key in waiting) for key, own in students.items() if own]
    return sorted(rows, key=lambda each: (not each.waits, each.students[0].name))


def give_days(
    service: Service,
    assignment: Assignment,
    days: Mapping[int, int | None],
    actor_id: int | None,
    seen: Mapping[int, int | None] | None = None,
) -> int:
    """By submission: 0 waives its lateness, and None takes the days back. Returns how many have changed.

    `seen` are the days that a form showed. What it leaves as it was is not touched.
    """
    with service.write() as session:
        found, changes = {each.id: each for each in _untimed(session, assignment, lock=True)}, []
        for key, given in days.items():
            if seen is not None and given == seen.get(key):
                continue
            if (submission := found.get(key)) is None:
                raise NotFound(f"Submission {key} is not imported work without a time in {assignment.slug}.")
            if given == submission.days_late:
                continue
            if seen is not None and submission.days_late != seen.get(key):
                meanwhile = f"{submission.person.name} has been given {_described(submission.days_late)} meanwhile."
                raise ChangedMeanwhile(f"{meanwhile} Send the form again to replace that.")
            submission.days_late = given
            changes.append(f"{submission.person.login}: {_described(given)}")
        if changes:
            what = changes[0] if len(changes) == 1 else counted(len(changes), "submission")
            actor = audit.Actor(actor_id, assignment.course_id)
            summary = f"Set the lateness of imported work in {assignment.slug} for {what}"
            audit.record(session, service.now(), actor, "submission.days_late", summary, changes=changes)
    return len(changes)


def give_all(
    service: Service, assignment: Assignment, ids: Sequence[int] | None, days: int | None, actor_id: int | None
) -> int:
    """The same days for these submissions, or else for all that wait."""
    if ids is None:
        ids = [each.submission.id for each in list_untimed(service, assignment) if each.waits]
    return give_days(service, assignment, dict.fromkeys(ids, days), actor_id)


def read_days(text: str) -> int | None:
    return parse_whole(text, MOST_DAYS) if text.strip() else None


def read_days_of(texts: Mapping[str, str]) -> dict[int, int | None]:
    """From a form's fields, by the submissions' ids."""
    return {parse_whole(key, 999_999_999): read_days(text) for key, text in texts.items()}


def _untimed(session: Session, assignment: Assignment, *, lock: bool = False) -> Sequence[Submission]:
    is_open = ~Submission.is_timed & Submission.called_late.is_not(False)
    query = select(Submission).filter_by(assignment_id=assignment.id).order_by(Submission.id)
    query = query.where(STANDS, or_(is_open, Submission.days_late.is_not(None)))
    return session.scalars(query.with_for_update(key_share=True) if lock else query).all()


def _described(days: int | None) -> str:
    if days is None:
        return "no days"
    return f"{counted(days, 'day')} late" if days else "a waiver"
