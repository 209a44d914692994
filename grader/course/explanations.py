"""Grades and rules in words, for the student whom they concern."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from grader.course.counted_attempt import later_lateness
from grader.course.grades import Grade, awaits_regrade
from grader.course.late_penalty import Lateness
from grader.course.policy import CourseRules, Extension, Policy, StudentWork
from grader.course.times import show_time
from grader.course.timing import Timing
from grader.course.totals import Share, percent
from grader.model.points import number, rounded
from grader.model.wording import counted, listed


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
    if grade.status == "pending" and any(late.is_unknown for late in grade.late_attempts.values()):
        lines.append("Work was imported without its time. The grade waits until an instructor says how late it was.")
    if grade.grace_days > grade.lateness.covered:
        lines.append(f"Late uploads to this assignment have spent {counted(grade.grace_days, 'grace day')} in all.")
    if work.override and not assignment.withheld:
        lines += _override(grade)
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
        worth = f"{number(assignment.withheld)} more" if assignment.max_points else number(assignment.withheld)
        lines.append(f"Hidden problems worth {worth} are added when grades are released.")
    if grade.points is not None:
        label = "So far" if grade.status == "pending" or assignment.withheld else "Grade"
        lines.append(f"{label}: {number(grade.points)} of {number(assignment.max_points)}.")
    return lines


def _counted_attempt(grade: Grade, zone: str) -> list[str]:
    assignment, work, attempt, late = grade.assignment, grade.work, grade.attempt, grade.lateness
    assert attempt is not None and attempt.score is not None
    place = [other for other in work.attempts if not other.failed].index(attempt) + 1
    arrival = f"arrived on {show_time(attempt.arrived, zone)}" if attempt.timing.is_timed else "was imported"
    lines = [
        f"The {assignment.policy.counts} attempt counts: number {place} of {grade.attempts_used}, which {arrival}."
    ]
    if assignment.max_checked:
        lines.append(f"The grader gave it {number(attempt.score - attempt.bonus)} of {number(assignment.max_checked)}.")
    if bonus := sum(each.points for each in assignment.checked if each.bonus):
        lines.append(f"Bonus problems add {number(attempt.bonus)} of {number(bonus)}.")
    if attempt.unchecked:
        fate = "until staff regrade it" if awaits_regrade(assignment, attempt) else "for this attempt"
        lines.append(f"Added after it was graded, and so without points {fate}: {listed(attempt.unchecked)}.")
    lines += _marks(grade)
    if own := assignment.policy.sections.get(work.section or ""):
        lines.append(f"The due time of the section {work.section} is {show_time(own.due, zone)}.")
    due = assignment.policy.times_for(work, zone).due
    if due and work.extension.days:
        lines.append(
            f"An extension of {counted(work.extension.days, 'day')} moved the due time to {show_time(due, zone)}."
        )
    if assignment.policy.late_penalty and (said := _said_of_lateness(attempt.timing)):
        lines.append(said)
    if late.days:
        covered = f", of which grace days covered {late.covered}" if late.covered else ""
        lines.append(f"It was {counted(late.days, 'day')} late{covered}.")
    if (penalty := late.penalty(assignment)) and grade.points is not None:
        marks = (work.marks.get(each, 0) for each in assignment.by_hand if not _later_lateness(grade, each))
        earned = attempt.score + sum(marks)
        lines.append(
            f"{counted(late.days - late.covered, 'day')} at {number(assignment.policy.late_penalty)}% a day: "
            f"{number(earned)} − {number(penalty)}% = {number(late.reduced(earned, assignment))}."
        )
    return lines


def _said_of_lateness(timing: Timing) -> str | None:
    if timing.days is None:
        return "The learning system called it on time." if timing.called_late is False else None
    return f"Staff set its late days to {timing.days}." if timing.days else "Staff have waived any lateness."


def _marks(grade: Grade) -> list[str]:
    marks = grade.work.marks
    names = {
        each: f"{each.id} (bonus)" if each.bonus else each.id for each in grade.assignment.problems if each.by_hand
    }
    return [
        f"{name}, marked by hand: {number(marks[each.id])} of {number(each.points)}." + _other_attempt(grade, each.id)
        if each.id in marks
        else f"{name} is still to be marked by hand."
        for each, name in names.items()
    ]


def _other_attempt(grade: Grade, problem: str) -> str:
    marked = grade.work.marked_attempts.get(problem)
    if grade.attempt is None or marked in (None, grade.attempt.id):
        return ""
    numbers = {attempt.id: place for place, attempt in enumerate((a for a in grade.work.attempts if not a.failed), 1)}
    which = f"attempt {numbers[marked]}" if marked in numbers else "another attempt"
    words = f" That is the mark of {which}, and stands until staff mark this one."
    if late := _later_lateness(grade, problem):
        mark, penalty = grade.work.marks[problem], late.penalty(grade.assignment)
        left = late.reduced(mark, grade.assignment)
        words += f" It keeps that attempt's late penalty: {number(mark)} − {number(penalty)}% = {number(left)}."
    return words


def _later_lateness(grade: Grade, problem: str) -> Lateness | None:
    return later_lateness(grade.assignment, grade.work, problem, grade.lateness, grade.late_attempts)


def _override(grade: Grade) -> list[str]:
    override = grade.work.override
    assert override is not None and grade.points is not None
    lines = [f"Staff set the grade to {number(override.points)}: {override.reason}"]
    if grade.points < rounded(override.points):
        lines.append(f"The assignment is worth less since then, so that counts as {number(grade.points)}.")
    if (extra := rounded(grade.points - grade.max_points)) > 0:
        lines.append(f"That includes {number(extra)} of extra credit.")
    return lines


def explain_total(parts: Sequence[Share]) -> list[str]:
    """The arithmetic of a course total."""
    total = percent(parts)
    if total is None:
        return ["Nothing counts toward the total yet."]
    kept = [part for part in parts if not part.dropped]
    earned, weight = sum(part.earned for part in kept), sum(part.weight for part in kept)
    return [*map(_share, parts), f"Total: {number(earned)} ÷ {number(weight)} = {number(total)}%"]


def _share(part: Share) -> str:
    grade = part.grade
    title = f"{grade.assignment.title}{' (missing)' if grade.status == 'missing' else ''}"
    fraction = f"{number(grade.points or 0)} ÷ {number(grade.max_points)}"
    if part.dropped:
        return f"{title}: {fraction} is dropped"
    return f"{title}: {fraction} × weight {number(part.weight)} = {number(part.earned)}"


def describe_dropping(rules: CourseRules, now: datetime) -> str:
    """Empty if the course drops no grade."""
    if not rules.drop_lowest:
        return ""
    lowest = "grade is" if rules.drop_lowest == 1 else f"{rules.drop_lowest} grades are"
    opened = [each for each in rules.assignments.values() if not each.policy.opens or each.policy.opens <= now]
    never = [each.title for each in opened if not each.policy.droppable]
    exceptions = f" Never dropped: {listed(never)}." if never else ""
    return f"The lowest {lowest} dropped, in the way that gives the highest total.{exceptions}"


def describe(rules: CourseRules, policy: Policy, extension: Extension, section: str | None = None) -> list[str]:
    """An assignment's rules as they stand for one student."""
    due, closes, _ = policy.times_for(StudentWork(extension=extension, section=section), rules.zone)
    moved = f", for the section {section}" if section in policy.sections else ""
    moved += f", with an extension of {counted(extension.days, 'day')}" if extension.days else ""
    lines = [f"Opens on {show_time(policy.opens, rules.zone)}."] if policy.opens else []
    if due:
        lines.append(f"Due on {show_time(due, rules.zone)}{moved}.")
    if closes:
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
