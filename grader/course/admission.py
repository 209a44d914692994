"""Whether an upload is taken now, whom it counts for, and what it would cost."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from grader.course.explanations import count, number
from grader.course.grades import derive
from grader.course.policy import Attempt, Policy, Task, Terms, Work, extended
from grader.course.times import show_time

_NEXT_ATTEMPT = -1


class Member(NamedTuple):
    """A student and their record, by assignment."""

    name: str
    record: Mapping[int, Work]


@dataclass(frozen=True)
class Admission:
    refusal: str | None = None
    warnings: tuple[str, ...] = ()
    """What the student must know before they upload."""
    shared: bool = False
    """The upload counts for the partner too."""
    attempts_left: int | None = None


def admit(terms: Terms, task: Task, student: Member, partner: Member | None, now: datetime) -> Admission:
    """Judge an upload that arrives at `now`. Once taken it counts for good, whatever becomes of these rules."""
    policy, own = task.policy, student.record.get(task.id, Work())
    closes = extended(policy.closes, own.allowance, terms.zone)
    if policy.opens and now < policy.opens:
        return Admission(f"This assignment opens on {show_time(policy.opens, terms.zone)}.")
    if closes and now > closes:
        return Admission(f"This assignment closed on {show_time(closes, terms.zone)}.")

    works = [own, partner.record.get(task.id, Work())] if partner else [own]
    used, left = _used(*works), attempts_left(policy, *works)
    if left is not None and left <= 0:
        return Admission(f"{'Your pair has' if partner else 'You have'} no attempts left.", attempts_left=0)
    if policy.cooldown and used and now < (ready := max(attempt.arrived for attempt in used) + policy.cooldown):
        minutes = -int((now - ready).total_seconds() // 60)
        return Admission(f"The cool-down after the last upload ends in {count(minutes, 'minute')}.", attempts_left=left)

    warnings = _costs(terms, task, student.record, now)
    shared = False
    if partner:
        partner_closes = extended(policy.closes, works[1].allowance, terms.zone)
        shared = partner_closes is None or now <= partner_closes
        if not shared:
            warnings.append(f"The assignment has closed for {partner.name}, so this upload counts for you alone.")
        elif _costs(terms, task, partner.record, now):
            # A partner's balance, extension and grades are their own business.
            warnings.append(f"This upload counts for {partner.name} too, and may cost them grace days or points.")
    return Admission(None, tuple(warnings), shared, left)


def attempts_left(policy: Policy, *works: Work) -> int | None:
    """Of a student, or of two together: a pair has one student's attempts, less all that either has used."""
    if policy.max_attempts is None:
        return None
    return policy.max_attempts + min(work.allowance.attempts for work in works) - len(_used(*works))


def _used(*works: Work) -> set[Attempt]:
    return {attempt for work in works for attempt in work.attempts if not attempt.failed}


def _costs(terms: Terms, task: Task, record: Mapping[int, Work], now: datetime) -> list[str]:
    """Found by deriving the grades with the upload in them, so that a warning cannot disagree with the outcome."""
    work = record.get(task.id, Work())
    if work.allowance.excused:
        return []
    perfect = Attempt(_NEXT_ATTEMPT, now, task.max_points - sum(task.by_hand.values()))
    trial = Work((*(attempt._replace(score=None) for attempt in work.attempts), perfect), work.allowance)
    before, after = derive(terms, record), derive(terms, {**record, task.id: trial})
    held, penalty = before.grades[task.id], after.grades[task.id].lateness.penalty(task)

    costs = []
    if spent := before.grace_days_left - after.grace_days_left:
        costs.append(
            f"This upload spends {count(spent, 'grace day')}, whatever it scores. You keep {after.grace_days_left}."
        )
    if penalty:
        most = task.max_points * (1 - penalty / 100)
        costs.append(
            f"This upload is late and loses {number(penalty)}%: "
            f"it can earn at most {number(most)} of {number(task.max_points)}."
        )
    # What is hidden or not yet graded may be worth points too.
    if (
        task.policy.counts == "last"
        and held.attempts_used
        and (held.points != 0 or task.withheld or held.status == "pending")
    ):
        replaced = f"your {number(held.points)} of {number(task.max_points)}" if held.points else "the one before"
        costs.append(f"The last attempt counts: this upload replaces {replaced}, even if it earns less.")
    return costs
