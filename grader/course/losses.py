"""What counts as lowering a student's grade, and how it is put to the staff who must confirm it."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from grader.course.explanations import explain, explain_total
from grader.course.grades import Grade, StudentGrades
from grader.course.policy import CourseRules
from grader.course.totals import percent, shares
from grader.model.points import number, rounded

TOTAL = "the course total"
_ROUNDING = 0.005


class Standing(NamedTuple):
    """One student's grades, with the rules that they were derived under."""

    rules: CourseRules
    student_grades: StudentGrades


class Fall(NamedTuple):
    assignment_id: int | None
    """None for the course total."""
    title: str
    before: str
    after: str
    why: str
    """The steps of the student's arithmetic that change."""


def falls(before: Standing, after: Standing, now: datetime) -> list[Fall]:
    """The grades that fall. If none does, the course total still can: through a weight, say, or an excusal."""
    fallen = [
        Fall(
            new.assignment.id,
            new.assignment.title,
            _shown(old),
            "what the new upload earns" if _is_being_replaced(old, new) else _shown(new),
            _why(old, new, before.rules.zone, after.rules.zone),
        )
        for old, new in _pairs(before, after)
        if _is_lower(old, new) or _is_being_replaced(old, new)
    ]
    # A first result can pull a total down, but it takes nothing away.
    if fallen or any(old.points is None and new.points is not None for old, new in _pairs(before, after)):
        return fallen
    old_parts, new_parts = shares(*before, now), shares(*after, now)
    old_total, new_total = percent(old_parts), percent(new_parts)
    if old_total is None or new_total is None or new_total >= old_total:
        return []
    why = _difference(explain_total(old_parts)[:-1], explain_total(new_parts)[:-1], "; ")
    return [Fall(None, TOTAL, f"{number(old_total)}%", f"{number(new_total)}%", why)]


def rises(before: Standing, after: Standing) -> int:
    return sum((new.points or 0) > (old.points or 0) and not _is_lower(old, new) for old, new in _pairs(before, after))


def _pairs(before: Standing, after: Standing) -> Iterator[tuple[Grade, Grade]]:
    earlier = before.student_grades.grades
    return ((earlier[key], new) for key, new in after.student_grades.grades.items() if key in earlier)


def _is_lower(old: Grade, new: Grade) -> bool:
    """Fewer points, a smaller share of the most points, or less than full points in place of an excusal."""
    if new.status == "excused":
        return False
    had, has = old.points or 0, new.points or 0
    if old.status == "excused":
        return has < rounded(new.max_points)
    # Each side is rounded: 0.67 of 1 that becomes 1.33 of 2 is no loss.
    return has < had or (has + _ROUNDING) * old.max_points < (had - _ROUNDING) * new.max_points


def _is_being_replaced(old: Grade, new: Grade) -> bool:
    """The last attempt counts, and that is now one whose score is not known yet."""
    if new.assignment.policy.counts != "last" or not old.points or new.work.override or new.status == "excused":
        return False
    last = next((attempt for attempt in reversed(new.work.attempts) if not attempt.failed), None)
    if last is None or last.score is not None:
        return False
    return old.assignment.policy.counts != "last" or all(
        each.id != last.id or each.failed for each in old.work.attempts
    )


def _shown(grade: Grade) -> str:
    return grade.status if grade.points is None else f"{number(grade.points)} of {number(grade.max_points)}"


def _why(old: Grade, new: Grade, old_zone: str, new_zone: str) -> str:
    if old.status == "excused":
        return "The excusal ends."
    if _is_being_replaced(old, new):
        return "The last attempt counts, and it is not graded yet."
    steps = _difference(_steps(old, old_zone), _steps(new, new_zone), " ")
    if old.max_points != new.max_points:
        return f"The assignment is now worth {number(new.max_points)}. {steps}".strip()
    return steps


def _steps(grade: Grade, zone: str) -> list[str]:
    """Without the last line, which only repeats the points."""
    lines = explain(grade, zone)
    return lines if grade.points is None else lines[:-1]


def _difference(old: Sequence[str], new: Sequence[str], separator: str) -> str:
    if added := [line for line in new if line not in old]:
        return separator.join(added)
    gone = [line for line in old if line not in new]
    return f"No longer: {separator.join(gone)}" if gone else ""
