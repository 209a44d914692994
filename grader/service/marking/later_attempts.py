"""A later attempt that loses more to the late penalty counts only once it is marked, so a marker must be told of it."""

from datetime import datetime

from grader.course.grades import Grade
from grader.course.policy import Attempt


def later_attempt(grade: Grade) -> Attempt | None:
    if not grade.late_attempts or grade.attempt is None:
        return None
    last = next(attempt for attempt in reversed(grade.work.attempts) if attempt.score is not None)
    late = grade.late_attempts.get(last.id)
    return last if late and late.penalty(grade.assignment) > grade.lateness.penalty(grade.assignment) else None


def came_after(later: Attempt | None, marked_at: datetime) -> bool:
    """Then the marker has not seen it."""
    return later is not None and later.arrived > marked_at
