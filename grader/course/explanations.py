"""Grades and rules in words, for the student whom they concern."""

from collections.abc import Sequence
from datetime import timedelta

from grader.course.grades import Grade
from grader.course.policy import Allowance, Policy, Terms, extended
from grader.course.times import show_time
from grader.course.totals import Share, percent


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def count(amount: int, thing: str) -> str:
    return f"{amount} {thing}{'' if amount == 1 else 's'}"


def explain(grade: Grade, zone: str) -> list[str]:
    """How a grade came about, a step a line."""
    task, work = grade.task, grade.work
    if grade.status == "excused":
        return ["Excused: this assignment is left out of the course total, and spends no grace days."]
    lines = _counted_attempt(grade, zone) if grade.attempt else _marks(grade) if grade.points is not None else []
    if grade.grace_days > grade.lateness.covered:
        lines.append(f"Late uploads to this assignment have spent {count(grade.grace_days, 'grace day')} in all.")
    if work.override and not task.withheld:
        lines.append(f"Staff set the grade to {number(work.override.points)}: {work.override.reason}")
    elif not work.attempts:
        lines.append("Nothing has been uploaded.")
    elif work.attempts[-1].failed:
        lines.append(
            "The grader failed on the last upload. That uses no attempt, and the grade waits until it is graded."
        )
    elif any(attempt.score is None and not attempt.failed for attempt in work.attempts):
        lines.append("An upload is waiting to be graded.")
    elif any(attempt.failed for attempt in work.attempts):
        lines.append(
            "The grader failed on an earlier upload. That uses no attempt, and staff can have it graded again."
        )
    if task.withheld:
        lines.append(f"Hidden problems worth {number(task.withheld)} more are added when grades are released.")
    if grade.points is not None:
        label = "So far" if grade.status == "pending" or task.withheld else "Grade"
        lines.append(f"{label}: {number(grade.points)} of {number(task.max_points)}.")
    return lines


def _counted_attempt(grade: Grade, zone: str) -> list[str]:
    task, work, attempt, late = grade.task, grade.work, grade.attempt, grade.lateness
    assert attempt is not None and attempt.score is not None
    place = [other for other in work.attempts if not other.failed].index(attempt) + 1
    lines = [
        f"The {task.policy.counts} attempt counts: number {place} of {grade.attempts_used}, "
        f"which arrived on {show_time(attempt.arrived, zone)}."
    ]
    if automatic := task.max_points - sum(task.by_hand.values()):
        lines.append(f"The grader gave it {number(attempt.score)} of {number(automatic)}.")
    lines += _marks(grade)
    due = extended(task.policy.due, work.allowance, zone)
    if due and work.allowance.days:
        lines.append(
            f"An extension of {count(work.allowance.days, 'day')} moved the due time to {show_time(due, zone)}."
        )
    if late.days:
        covered = f", of which grace days covered {late.covered}" if late.covered else ""
        lines.append(f"It was {count(late.days, 'day')} late{covered}.")
    if (penalty := late.penalty(task)) and grade.points is not None:
        earned = attempt.score + sum(min(work.marks.get(problem, 0), most) for problem, most in task.by_hand.items())
        lines.append(
            f"{count(late.days - late.covered, 'day')} at {number(task.policy.late_penalty)}% a day: "
            f"{number(earned)} − {number(penalty)}% = {number(earned * (1 - penalty / 100))}."
        )
    return lines


def _marks(grade: Grade) -> list[str]:
    marks = grade.work.marks
    return [
        f"{problem}, marked by hand: {number(min(marks[problem], most))} of {number(most)}."
        if problem in marks
        else f"{problem} is still to be marked by hand."
        for problem, most in grade.task.by_hand.items()
    ]


def explain_total(parts: Sequence[Share]) -> list[str]:
    """How a course total came about."""
    total = percent(parts)
    if total is None:
        return ["Nothing counts toward the total yet."]
    lines = [
        f"{part.grade.task.title}{' (missing)' if part.grade.status == 'missing' else ''}: "
        f"{number(part.grade.points or 0)} ÷ {number(part.grade.max_points)} × weight {number(part.weight)} "
        f"= {number(part.earned)}"
        for part in parts
    ]
    earned, weight = sum(part.earned for part in parts), sum(part.weight for part in parts)
    return [*lines, f"Total: {number(earned)} ÷ {number(weight)} = {number(total)}%"]


def describe(terms: Terms, policy: Policy, allowance: Allowance) -> list[str]:
    """An assignment's rules as they stand for one student."""
    moved = f", with an extension of {count(allowance.days, 'day')}" if allowance.days else ""
    lines = [f"Opens on {show_time(policy.opens, terms.zone)}."] if policy.opens else []
    if due := extended(policy.due, allowance, terms.zone):
        lines.append(f"Due on {show_time(due, terms.zone)}{moved}.")
    if closes := extended(policy.closes, allowance, terms.zone):
        lines.append(f"No uploads after {show_time(closes, terms.zone)}{moved}.")
    if due and due != closes and policy.late_penalty:
        cost = f"costs {number(policy.late_penalty)}% of the points earned"
        most = terms.grace_days if policy.max_grace_days is None else min(terms.grace_days, policy.max_grace_days)
        cap = f", at most {most} here" if most < terms.grace_days else ""
        lines.append(
            f"Each late day begun spends a grace day (you get {terms.grace_days} for the whole course{cap}). "
            f"Without one, it {cost}."
            if most
            else f"Each late day begun {cost}."
        )
    limit = count(policy.max_attempts + allowance.attempts, "attempt") if policy.max_attempts else "Unlimited attempts"
    lines.append(f"{limit}; the {policy.counts} one counts.")
    if policy.cooldown:
        lines.append(f"Wait {count(policy.cooldown // timedelta(minutes=1), 'minute')} between uploads.")
    if policy.partners:
        lines.append("You may work with a partner.")
    return lines


def describe_allowance(allowance: Allowance) -> str:
    parts = [
        "excused" if allowance.excused else "",
        count(allowance.days, "more day") if allowance.days else "",
        count(allowance.attempts, "more attempt") if allowance.attempts else "",
    ]
    return ", ".join(filter(None, parts)) or "nothing"
