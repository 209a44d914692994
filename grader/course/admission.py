"""Whether the policy accepts an upload now, whom it counts for, and what it would cost."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from grader.course.grades import derive
from grader.course.policy import Attempt, CourseRules, GradedAssignment, Policy, StudentWork
from grader.course.times import show_time
from grader.model.points import number
from grader.model.wording import counted

_NEXT_ATTEMPT = -1


class Uploader(NamedTuple):
    """A student and their record, by assignment."""

    name: str
    record: Mapping[int, StudentWork]


@dataclass(frozen=True)
class Admission:
    refusal: str | None = None
    warnings: tuple[str, ...] = ()
    """What the student must know before they upload."""
    shared: bool = False
    """The upload counts for the partner too."""
    attempts_left: int | None = None


def admit(
    rules: CourseRules, assignment: GradedAssignment, student: Uploader, partner: Uploader | None, now: datetime
) -> Admission:
    """Decide on an upload that arrives at `now`. Once accepted it stays so, even if the policy changes."""
    policy, own = assignment.policy, student.record.get(assignment.id, StudentWork())
    closes = policy.times_for(own, rules.zone).closes
    if policy.opens and now < policy.opens:
        return Admission(f"This assignment opens on {show_time(policy.opens, rules.zone)}.")
    if closes and now > closes:
        return Admission(f"This assignment closed on {show_time(closes, rules.zone)}.")

    works = [own, partner.record.get(assignment.id, StudentWork())] if partner else [own]
    used, left = _used(*works), attempts_left(policy, *works)
    if left is not None and left <= 0:
        return Admission(f"{'Your pair has' if partner else 'You have'} no attempts left.", attempts_left=0)
    if policy.cooldown and used and now < (ready := max(attempt.arrived for attempt in used) + policy.cooldown):
        minutes = -int((now - ready).total_seconds() // 60)
        return Admission(
            f"The cool-down after the last upload ends in {counted(minutes, 'minute')}.", attempts_left=left
        )

    warnings = _costs(rules, assignment, student.record, now)
    shared = False
    if partner:
        partner_closes = policy.times_for(works[1], rules.zone).closes
        shared = partner_closes is None or now <= partner_closes
        if not shared:
            warnings.append(f"The assignment has closed for {partner.name}, so this upload counts for you alone.")
        elif _costs(rules, assignment, partner.record, now):
            # A partner's balance, extension and grades are private.
            warnings.append(f"This upload counts for {partner.name} too, and may cost them grace days or points.")
    return Admission(None, tuple(warnings), shared, left)


def attempts_left(policy: Policy, *works: StudentWork) -> int | None:
    """Attempts left for a student or a pair. A pair has one student's limit, less all that either has used."""
    if policy.max_attempts is None:
        return None
    return policy.max_attempts + min(work.extension.attempts for work in works) - len(_used(*works))


def _used(*works: StudentWork) -> set[Attempt]:
    return {attempt for work in works for attempt in work.attempts if not attempt.failed}


def _costs(
    rules: CourseRules, assignment: GradedAssignment, record: Mapping[int, StudentWork], now: datetime
) -> list[str]:
    """Warnings about an upload's cost. They come from deriving the grades with it, so they match the outcome."""
    work = record.get(assignment.id, StudentWork())
    if work.extension.excused:
        return []
    perfect = Attempt(_NEXT_ATTEMPT, now, assignment.max_checked)
    trial = work._replace(attempts=(*(attempt._replace(score=None) for attempt in work.attempts), perfect))
    before, after = derive(rules, record), derive(rules, {**record, assignment.id: trial})
    held, late = before.grades[assignment.id], after.grades[assignment.id].lateness

    costs = []
    if spent := before.grace_days_left - after.grace_days_left:
        costs.append(
            f"This upload spends {counted(spent, 'grace day')}, whatever it scores. You keep {after.grace_days_left}."
        )
    if penalty := late.penalty(assignment):
        # What hidden problems are worth is no secret.
        problems = [*assignment.problems, *assignment.withheld_problems]
        most = late.reduced(sum(each.points for each in problems), assignment)
        out_of = sum(each.points for each in problems if not each.bonus)
        costs.append(
            f"This upload is late and loses {number(penalty)}%: it can earn at most {number(most)} of {number(out_of)}."
        )
    # What is hidden or not yet graded may be worth points too.
    if (
        assignment.policy.counts == "last"
        and held.attempts_used
        and (held.points != 0 or assignment.withheld or held.status == "pending")
    ):
        replaced = f"your {number(held.points)} of {number(assignment.max_points)}" if held.points else "the one before"
        costs.append(f"The last attempt counts: this upload replaces {replaced}, even if it earns less.")
    return costs
