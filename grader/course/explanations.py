"""Grades and rules in words, for the student whom they concern."""

from collections.abc import Sequence
from datetime import timedelta

from grader.course.grades import Grade
from grader.course.policy import CourseRules, Extension, Policy, extended
from grader.course.times import show_time
from grader.course.totals import Share, percent
from grader.model.wording import counted


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def explain(grade: Grade, zone: str) -> list[str]:
    """The arithmetic of a grade, one step on each line."""
    assignment, work = grade.assignment, grade.work
    if grade.status == "excused":
        return ["Excused: this assignment is left out of the course total, and spends no grace days."]
    lines = []
    if grade.attempt:
        lines = _counted_attempt(grade, zone)
    elif grade.points is not None:
        lines = _marks(grade)
    if grade.grace_days > grade.lateness.covered:
        lines.append(f"Late uploads to this assignment have spent {counted(grade.grace_days, 'grace day')} in all.")
    if work.override and not assignment.withheld:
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
    if assignment.withheld:
        lines.append(f"Hidden problems worth {number(assignment.withheld)} more are added when grades are released.")
    if grade.points is not None:
        label = "So far" if grade.status == "pending" or assignment.withheld else "Grade"
        lines.append(f"{label}: {number(grade.points)} of {number(assignment.max_points)}.")
    return lines


def _counted_attempt(grade: Grade, zone: str) -> list[str]:
    assignment, work, attempt, late = grade.assignment, grade.work, grade.attempt, grade.lateness
    assert attempt is not None and attempt.score is not None
    place = [other for other in work.attempts if not other.failed].index(attempt) + 1
    lines = [
        f"The {assignment.policy.counts} attempt counts: number {place} of {grade.attempts_used}, "
        f"which arrived on {show_time(attempt.arrived, zone)}."
    ]
    if automatic := assignment.max_points - sum(assignment.by_hand.values()):
        lines.append(f"The grader gave it {number(attempt.score)} of {number(automatic)}.")
    lines += _marks(grade)
    due = extended(assignment.policy.due, work.extension, zone)
    if due and work.extension.days:
        lines.append(
            f"An extension of {counted(work.extension.days, 'day')} moved the due time to {show_time(due, zone)}."
        )
    if late.days:
        covered = f", of which grace days covered {late.covered}" if late.covered else ""
        lines.append(f"It was {counted(late.days, 'day')} late{covered}.")
    if (penalty := late.penalty(assignment)) and grade.points is not None:
        earned = attempt.score + sum(
            min(work.marks.get(problem, 0), most) for problem, most in assignment.by_hand.items()
        )
        lines.append(
            f"{counted(late.days - late.covered, 'day')} at {number(assignment.policy.late_penalty)}% a day: "
            f"{number(earned)} − {number(penalty)}% = {number(late.reduced(earned, assignment))}."
        )
    return lines


def _marks(grade: Grade) -> list[str]:
    marks = grade.work.marks
    return [
        f"{problem}, marked by hand: {number(min(marks[problem], most))} of {number(most)}."
        if problem in marks
        else f"{problem} is still to be marked by hand."
        for problem, most in grade.assignment.by_hand.items()
    ]


def explain_total(parts: Sequence[Share]) -> list[str]:
    """The arithmetic of a course total."""
    total = percent(parts)
    if total is None:
        return ["Nothing counts toward the total yet."]
    lines = [
        f"{part.grade.assignment.title}{' (missing)' if part.grade.status == 'missing' else ''}: "
        f"{number(part.grade.points or 0)} ÷ {number(part.grade.max_points)} × weight {number(part.weight)} "
        f"= {number(part.earned)}"
        for part in parts
    ]
    earned, weight = sum(part.earned for part in parts), sum(part.weight for part in parts)
    return [*lines, f"Total: {number(earned)} ÷ {number(weight)} = {number(total)}%"]


def describe(rules: CourseRules, policy: Policy, extension: Extension) -> list[str]:
    """An assignment's rules as they stand for one student."""
    moved = f", with an extension of {counted(extension.days, 'day')}" if extension.days else ""
    lines = [f"Opens on {show_time(policy.opens, rules.zone)}."] if policy.opens else []
    if due := extended(policy.due, extension, rules.zone):
        lines.append(f"Due on {show_time(due, rules.zone)}{moved}.")
    if closes := extended(policy.closes, extension, rules.zone):
        lines.append(f"No uploads after {show_time(closes, rules.zone)}{moved}.")
    if due and due != closes and policy.late_penalty:
        cost = f"costs {number(policy.late_penalty)}% of the points earned"
        most = rules.grace_days if policy.max_grace_days is None else min(rules.grace_days, policy.max_grace_days)
        cap = f", at most {most} here" if most < rules.grace_days else ""
        lines.append(
            f"Each late day begun spends a grace day (you get {rules.grace_days} for the whole course{cap}). "
            f"Without one, it {cost}."
            if most
            else f"Each late day begun {cost}."
        )
    limit = (
        counted(policy.max_attempts + extension.attempts, "attempt") if policy.max_attempts else "Unlimited attempts"
    )
    lines.append(f"{limit}; the {policy.counts} one counts.")
    if policy.cooldown:
        lines.append(f"Wait {counted(policy.cooldown // timedelta(minutes=1), 'minute')} between uploads.")
    if policy.partners:
        lines.append("You may work with a partner.")
    return lines


def describe_extension(extension: Extension) -> str:
    parts = [
        "excused" if extension.excused else "",
        counted(extension.days, "more day") if extension.days else "",
        counted(extension.attempts, "more attempt") if extension.attempts else "",
    ]
    return ", ".join(filter(None, parts)) or "nothing"
