"""Sending grades to a platform.

Nothing announces a new grade: what the platform last took is compared with the gradebook. So an override, a regrade or
a moved deadline arrives like an upload's result, and no outage or crash can lose one.
"""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.grades import Grade
from grader.lti.services import PlatformFailed, Score, Services
from grader.service.context import Service
from grader.service.gradebook.grades import gradebook
from grader.service.gradebook.policy_store import load_rules
from grader.service.gradebook.student_records import awaited_releases
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.lti import LtiColumn, LtiContext, LtiMember, LtiScore

SHORTEST_PAUSE, LONGEST_PAUSE = timedelta(seconds=15), timedelta(minutes=15)
TURN_SECONDS = 3
"""How long a worker sends grades before it yields to uploads."""


class Sent(NamedTuple):
    """A row of `LtiScore`. A large course has too many of them to load as objects at each look."""

    points: float | None
    max_points: float | None
    submitted_at: datetime | None
    error: str | None
    failures: int
    tried_at: datetime


_SENT = select(LtiScore.subject, *(getattr(LtiScore, name) for name in Sent._fields))


class Delivery(NamedTuple):
    """A grade that has yet to be sent to the platform."""

    column: LtiColumn
    subject: str
    score: Score
    last: Sent | None

    @property
    def is_new_upload(self) -> bool:
        """Otherwise only the points have changed."""
        return self.score.submitted_at not in (None, self.last and self.last.submitted_at)

    def is_due(self, now: datetime) -> bool:
        return not (self.last and self.last.failures) or now >= self.last.tried_at + pause_after(self.last.failures)


@dataclass(frozen=True)
class ColumnState:
    column: LtiColumn
    assignment: Assignment
    withheld: bool
    """Its hidden problems are not released, so its grades are not sent."""
    arrived: int
    waiting: list[Delivery]

    @property
    def error(self) -> str | None:
        return next((each.last.error for each in self.waiting if each.last and each.last.error), None)


def pause_after(failures: int) -> timedelta:
    return min(SHORTEST_PAUSE * 2 ** min(failures - 1, 10), LONGEST_PAUSE)


def column_states(session: Session, now: datetime, context: LtiContext) -> list[ColumnState]:
    columns = session.scalars(select(LtiColumn).filter_by(context_id=context.id).order_by(LtiColumn.id)).all()
    if not columns:
        return []
    book = gradebook(session, now, context.course)
    shown, _ = load_rules(session, now, context.course, as_student=True)
    assignments = {assignment.id: assignment for assignment in book.assignments}
    students = select(LtiMember.subject, LtiMember.person_id).filter_by(context_id=context.id, role="student")
    members = [(subject, person) for subject, person in session.execute(students) if person in book.by_student]
    awaited = awaited_releases(session, now, shown, {person for _, person in members})
    states = []
    for column in (each for each in columns if each.assignment_id in assignments):
        key, withheld = column.assignment_id, bool(shown.assignments[column.assignment_id].withheld)
        sent = {subject: Sent(*row) for subject, *row in session.execute(_SENT.filter_by(column_id=column.id))}
        # Nothing is sent, and nothing taken back, for a student whose own deadline comes after the release.
        ready = ((subject, person) for subject, person in members if key not in awaited[person])
        grades = {subject: None if withheld else book.grade(person, key) for subject, person in ready}
        waiting = list(_differences(column, grades, sent))
        current = grades.keys() - {each.subject for each in waiting}
        arrived = sum(row.points is not None for subject, row in sent.items() if subject in current)
        states.append(ColumnState(column, assignments[key], withheld, arrived, waiting))
    return states


def send_due(service: Service, context: LtiContext, platform: Services) -> tuple[int, bool]:
    """Returns how many grades arrived, and whether more are due. Raises `PlatformFailed` if no other would arrive."""
    # The platform orders grades by this time, so a worker that stalls cannot overwrite a newer one.
    now = service.now()
    with service.read() as session:
        due = [each for state in column_states(session, now, context) for each in state.waiting if each.is_due(now)]
    # What failed goes last, so that one grade that the platform chokes on holds up no other.
    due.sort(key=lambda each: each.last.failures if each.last else 0)
    ends, arrived = time.monotonic() + TURN_SECONDS, 0
    for delivery in due:
        if time.monotonic() > ends:
            return arrived, True
        try:
            column, subject, score, _ = delivery
            platform.send_score(column.url, subject, score, now, is_new_upload=delivery.is_new_upload)
        except PlatformFailed as failure:
            _note(service, delivery, str(failure))
            if failure.general:
                raise
        else:
            _note(service, delivery, None)
            arrived += 1
    return arrived, False


def _differences(column: LtiColumn, grades: dict[str, Grade | None], sent: dict[str, Sent]) -> Iterator[Delivery]:
    for subject, grade in grades.items():
        if grade and grade.status == "pending":
            continue
        score, last = Score(), sent.get(subject)
        if grade and grade.status == "graded" and grade.max_points > 0:
            time = grade.attempt.arrived if grade.attempt and grade.attempt.timing.is_timed else None
            score = Score(grade.points, grade.max_points, time)
        taken = (last.points, last.max_points) if last else (None, None)
        delivery = Delivery(column, subject, score, last)
        is_replaced = last and last.submitted_at and delivery.is_new_upload
        # After a failure the platform may or may not have taken the grade.
        if (score.points, score.max_points) != taken or is_replaced or (last and last.error):
            yield delivery


def _note(service: Service, delivery: Delivery, error: str | None) -> None:
    with service.write() as session:
        if session.get(LtiColumn, delivery.column.id, with_for_update={"key_share": True}) is None:
            return
        key = {"column_id": delivery.column.id, "subject": delivery.subject}
        row = session.get(LtiScore, key) or LtiScore(**key, failures=0)
        row.error, row.failures, row.tried_at = error, row.failures + 1 if error else 0, service.now()
        if error is None:
            row.points, row.max_points = delivery.score.points, delivery.score.max_points
            row.submitted_at = delivery.score.submitted_at or row.submitted_at
        session.add(row)
