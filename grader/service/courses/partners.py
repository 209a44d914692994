"""Partners on an assignment. A pair shares only the uploads that are made while it exists."""

import random
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from grader.course.admission import attempts_left
from grader.course.policy import StudentWork
from grader.model.wording import counted
from grader.service import audit
from grader.service.accounts.people import lock_people, student_by_login
from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.service.courses.named_students import one_student_named
from grader.service.errors import ChangedMeanwhile, Conflict, NotFound
from grader.service.gradebook.grades import Student, load_students
from grader.service.gradebook.policy_store import load_rules, policy_of
from grader.service.gradebook.student_records import load_records, partner_of
from grader.service.submissions.visibility import IS_SHOWN_TO_AUTHORS
from grader.storage.database import insert
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.partners import Pairing, SharedSubmission
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Submission


class Invitation(NamedTuple):
    inviter: Person
    obstacle: str | None
    """Why it cannot be accepted."""
    fewer_attempts: int | None
    """What the pair would have left, if that is less than the invited student has alone."""
    own_attempts: int | None


@dataclass(frozen=True)
class PairingState:
    """One student's partner, invitations and wish for a partner, on one assignment."""

    partner: Person | None
    invited: Person | None
    invited_by: Sequence[Invitation]
    seeking: bool
    former_partners: Sequence[Person]
    """Those with whom they have a joint upload. Only staff can pair them with anyone else."""
    has_closed: bool


class Pairings(NamedTuple):
    pairs: Sequence[tuple[Student, Student]]
    seekers: Sequence[Student]
    alone: int
    """Students without a partner, seekers included."""
    former_partners: Mapping[int, Collection[int]]


def pairing_state(service: Service, assignment: Assignment, person_id: int) -> PairingState | None:
    """None where students work alone."""
    with service.read() as session:
        if not policy_of(session, assignment).partners:
            return None
        own = session.get(Pairing, (assignment.id, person_id)) or Pairing()
        inviting = select(Pairing.person_id).filter_by(assignment_id=assignment.id, invited_id=person_id)
        inviters = session.scalars(select(Person).where(Person.id.in_(inviting)).order_by(Person.login)).all()
        now, person = service.now(), session.get_one(Person, person_id)
        return PairingState(
            session.get(Person, own.partner_id) if own.partner_id else None,
            session.get(Person, own.invited_id) if own.invited_id else None,
            [_invitation(session, now, assignment, inviter, person) for inviter in inviters],
            bool(own.seeking),
            [
                session.get_one(Person, key)
                for key in sorted(_former_partners(session, assignment, person_id)[person_id])
            ],
            _has_closed(session, now, assignment, [person]),
        )


def invitations_to(service: Service, student: Enrolment) -> list[tuple[Assignment, Person]]:
    """The invitations that await this student's answer, in the whole course."""
    waiting = (
        select(Assignment, Person).select_from(Pairing).join(Assignment).join(Person, Person.id == Pairing.person_id)
    )
    waiting = waiting.where(
        Assignment.course_id == student.course_id, IS_PUBLISHED, Pairing.invited_id == student.person_id
    )
    with service.read() as session:
        rows = session.execute(waiting.order_by(Assignment.id, Person.login)).all()
        now = service.now()
        return [
            (each, person) for each, person in rows if not _has_closed(session, now, each, [student.person, person])
        ]


def invite(service: Service, assignment: Assignment, person: Person, login: str) -> bool:
    """Replaces an earlier invitation. Answering the other's invitation accepts it. Returns whether they are a pair."""
    with _pairing(service, assignment) as session:
        now, other = service.now(), student_by_login(session, assignment.course_id, login).person
        _require_free(session, assignment, person, other)
        if _row(session, assignment, other.id).invited_id == person.id:
            return _accept(session, now, assignment, person, other, None)
        _require_may_pair(session, now, assignment, person, other)
        own = _row(session, assignment, person.id)
        own.invited_id, own.agreed_attempts = other.id, None
        return False


def accept(
    service: Service, assignment: Assignment, person: Person, inviter_id: int, agreed_attempts: int | None = None
) -> bool:
    """Returns whether they are a pair: each one who would lose attempts has to have been told how many are left.

    `agreed_attempts` is the `Invitation.fewer_attempts` that was shown. If the inviter has not agreed to as few, the
    invitation goes back to them.
    """
    with _pairing(service, assignment) as session:
        invitation = session.get(Pairing, (assignment.id, inviter_id))
        if invitation is None or invitation.invited_id != person.id:
            raise Conflict("That invitation no longer stands.")
        return _accept(session, service.now(), assignment, person, session.get_one(Person, inviter_id), agreed_attempts)


def cancel_invitation(service: Service, assignment: Assignment, person_id: int, other_id: int) -> None:
    """Withdraw or decline an invitation between these two."""
    with _pairing(service, assignment) as session:
        for inviter, invited in ((person_id, other_id), (other_id, person_id)):
            rows = update(Pairing).filter_by(assignment_id=assignment.id, person_id=inviter, invited_id=invited)
            session.execute(rows.values(invited_id=None))


def seek(service: Service, assignment: Assignment, person_id: int, seeking: bool) -> None:
    """Add the student to the list of those who want a partner, or remove them."""
    with _pairing(service, assignment) as session:
        row = _row(session, assignment, person_id)
        row.seeking = seeking and row.partner_id is None


def split(service: Service, assignment: Assignment, person_id: int, actor_id: int) -> None:
    """Both keep what the pair has uploaded, with the attempts and grace days that it used."""
    with _pairing(service, assignment) as session:
        partner = partner_of(session, assignment.id, person_id)
        if partner is None:
            raise NotFound("There is no such pair.")
        both = [person_id, partner.id]
        lock_people(session, both)
        session.execute(delete(Pairing).where(Pairing.assignment_id == assignment.id, Pairing.person_id.in_(both)))
        summary = f"Split {session.get_one(Person, person_id).login} and {partner.login} on {assignment.slug}"
        audit.record(session, service.now(), audit.Actor(actor_id, assignment.course_id), "pair.split", summary)


def pair(
    service: Service, assignment: Assignment, names: tuple[str, str], actor_id: int, *, share_earlier: bool = False
) -> int | None:
    """Staff pair two students, at any time. With `share_earlier`, what either has uploaded counts for both.

    Returns the attempts that the pair has left, if there is a limit.
    """
    with _pairing(service, assignment) as session:
        now = service.now()
        one, other = (one_student_named(session, assignment.course, name) for name in names)
        if partner_of(session, assignment.id, one.id) != other:
            _join(session, now, assignment, one, other, actor_id)
        if share_earlier:
            _share_earlier(session, now, assignment, [one, other], actor_id)
        return _attempts_left(session, now, assignment, one, other)


def pair_seekers(service: Service, assignment: Assignment, actor_id: int) -> tuple[int, int]:
    """Pair all who asked, at random but within their sections where possible. Returns pairs made and students left.

    Those who have a joint upload are left for staff to pair by hand.
    """
    with _pairing(service, assignment) as session:
        now = service.now()
        asking = select(Pairing.person_id).filter_by(assignment_id=assignment.id, seeking=True)
        seekers = list(
            session.scalars(
                select(Enrolment).filter_by(course_id=assignment.course_id).where(Enrolment.person_id.in_(asking))
            )
        )
        random.shuffle(seekers)
        ids = [seeker.person_id for seeker in seekers]
        lock_people(session, ids)
        works, policy = _works(session, now, assignment, ids), policy_of(session, assignment)
        former = _former_partners(session, assignment)
        made, seekers = 0, [seeker for seeker in seekers if not former[seeker.person_id]]
        for across in (False, True):
            waiting: list[Enrolment] = []
            for seeker in seekers:
                fitting = (
                    other
                    for other in waiting
                    if across or other.section == seeker.section
                    if _has_attempts(attempts_left(policy, works[seeker.person_id], works[other.person_id]))
                )
                if other := next(fitting, None):
                    waiting.remove(other)
                    _record_pair(session, now, assignment, other.person, seeker.person, actor_id)
                    made += 1
                else:
                    waiting.append(seeker)
            seekers = waiting
        return made, len(ids) - 2 * made


def pairings_of(service: Service, assignment: Assignment) -> Pairings | None:
    """None where students work alone."""
    with service.read() as session:
        if not policy_of(session, assignment).partners:
            return None
        students = {student.id: student for student in load_students(session, assignment.course)}
        rows = select(Pairing.person_id, Pairing.partner_id, Pairing.seeking).filter_by(assignment_id=assignment.id)
        states = {key: (students.get(partner or 0), seeking) for key, partner, seeking in session.execute(rows)}
        former = _former_partners(session, assignment)
    listed = [(student, *states[key]) for key, student in students.items() if key in states]
    pairs = [(one, other) for one, other, _ in listed if other and one.login < other.login]
    return Pairings(pairs, [one for one, _, seeking in listed if seeking], len(students) - 2 * len(pairs), former)


def end_partnerships(session: Session, course_id: int) -> None:
    """Free the partners of all who are no longer students of the course. What was shared stays shared."""
    gone = (
        select(Enrolment.person_id)
        .filter_by(course_id=course_id)
        .where(Enrolment.dropped | (Enrolment.role != "student"))
    )
    here = Pairing.assignment_id.in_(select(Assignment.id).filter_by(course_id=course_id))
    session.execute(delete(Pairing).where(here, or_(Pairing.person_id.in_(gone), Pairing.partner_id.in_(gone))))
    session.execute(update(Pairing).where(here, Pairing.invited_id.in_(gone)).values(invited_id=None))


@contextmanager
def _pairing(service: Service, assignment: Assignment) -> Iterator[Session]:
    """A transaction under the course's lock. Refuses an assignment that allows no partners."""
    with service.write() as session:
        lock_course(session, assignment.course_id)
        if not policy_of(session, assignment).partners:
            raise Conflict("This assignment is done alone.")
        yield session


def _row(session: Session, assignment: Assignment, person_id: int) -> Pairing:
    row = session.get(Pairing, (assignment.id, person_id)) or Pairing(assignment_id=assignment.id, person_id=person_id)
    session.add(row)
    return row


def _works(session: Session, now: datetime, assignment: Assignment, people: Sequence[int]) -> dict[int, StudentWork]:
    records = load_records(session, load_rules(session, now, assignment.course)[0], people)
    return {person: record.get(assignment.id, StudentWork()) for person, record in records.items()}


def _has_closed(session: Session, now: datetime, assignment: Assignment, people: Sequence[Person]) -> bool:
    policy, works = policy_of(session, assignment), _works(session, now, assignment, [each.id for each in people])
    closings = (policy.times_for(work, assignment.course.timezone).closes for work in works.values())
    return any(closes and closes < now for closes in closings)


def _require_in_time(session: Session, now: datetime, assignment: Assignment, people: Sequence[Person]) -> None:
    if _has_closed(session, now, assignment, people):
        raise Conflict("The assignment has closed, so only staff can pair you now.")


def _attempts_left(session: Session, now: datetime, assignment: Assignment, *people: Person) -> int | None:
    works = _works(session, now, assignment, [person.id for person in people])
    return attempts_left(policy_of(session, assignment), *works.values())


def _has_attempts(left: int | None) -> bool:
    return left is None or left > 0


def _former_partners(session: Session, assignment: Assignment, *people: int) -> defaultdict[int, set[int]]:
    """For these students, or for all, those with whom they have a joint upload that they can see."""
    uploader, partner = Submission.person_id, SharedSubmission.person_id
    joint = select(uploader, partner).join(SharedSubmission).where(Submission.assignment_id == assignment.id)
    joint = joint.where(IS_SHOWN_TO_AUTHORS)
    found = defaultdict[int, set[int]](set)
    for one, other in session.execute(joint.where(uploader.in_(people) | partner.in_(people)) if people else joint):
        found[one].add(other)
        found[other].add(one)
    return found


def _invitation(session: Session, now: datetime, assignment: Assignment, inviter: Person, person: Person) -> Invitation:
    own, joint = (_attempts_left(session, now, assignment, *people) for people in ([person], [person, inviter]))
    try:
        _require_may_pair(session, now, assignment, person, inviter)
    except Conflict as obstacle:
        return Invitation(inviter, str(obstacle), None, own)
    if not _has_attempts(joint):
        return Invitation(inviter, "As a pair you would have no attempts left. Staff can grant you more.", None, own)
    return Invitation(inviter, None, joint if joint != own else None, own)


def _accept(
    session: Session, now: datetime, assignment: Assignment, person: Person, inviter: Person, agreed: int | None
) -> bool:
    lock_people(session, [person.id, inviter.id])
    offer = _invitation(session, now, assignment, inviter, person)
    if offer.obstacle:
        raise Conflict(offer.obstacle)
    if offer.fewer_attempts not in (None, agreed):
        raise ChangedMeanwhile(
            f"As a pair you would have {counted(offer.fewer_attempts or 0, 'attempt')} left, "
            f"and alone you have {offer.own_attempts}. To pair all the same, accept the invitation."
        )
    theirs = _row(session, assignment, inviter.id)
    if _invitation(session, now, assignment, person, inviter).fewer_attempts not in (None, theirs.agreed_attempts):
        own = _row(session, assignment, person.id)
        theirs.invited_id, own.invited_id, own.agreed_attempts = None, inviter.id, offer.fewer_attempts
        return False
    _join(session, now, assignment, inviter, person, person.id)
    return True


def _require_may_pair(session: Session, now: datetime, assignment: Assignment, person: Person, other: Person) -> None:
    """Without staff. A joint upload shows both its files, so pairing anew would pass work on without end."""
    _require_in_time(session, now, assignment, [person, other])
    former = _former_partners(session, assignment, person.id, other.id)
    if former[person.id] - {other.id}:
        raise Conflict("You have handed this in with another partner, so only staff can give you a new one.")
    if former[other.id] - {person.id}:
        raise Conflict(f"{other.name} has handed this in with another partner, so only staff can pair you.")


def _require_free(session: Session, assignment: Assignment, one: Person, other: Person) -> None:
    if one.id == other.id:
        raise Conflict("A pair is two different students.")
    for person in (one, other):
        if partner_of(session, assignment.id, person.id):
            raise Conflict(f"{person.name} already has a partner.")


def _join(session: Session, now: datetime, assignment: Assignment, one: Person, other: Person, actor_id: int) -> None:
    lock_people(session, [one.id, other.id])
    _require_free(session, assignment, one, other)
    if (_attempts_left(session, now, assignment, one, other) or 0) < 0:
        raise Conflict(f"Between them, {one.name} and {other.name} have used more attempts than one student may.")
    _record_pair(session, now, assignment, one, other, actor_id)


def _record_pair(
    session: Session, now: datetime, assignment: Assignment, one: Person, other: Person, actor_id: int
) -> None:
    for person, partner in ((one, other), (other, one)):
        row = _row(session, assignment, person.id)
        row.partner_id, row.invited_id, row.seeking = partner.id, None, False
        row.agreed_attempts = None
    others = update(Pairing).where(Pairing.assignment_id == assignment.id, Pairing.invited_id.in_([one.id, other.id]))
    session.execute(others.values(invited_id=None).execution_options(synchronize_session=False))
    summary = f"Paired {one.login} and {other.login} on {assignment.slug}"
    audit.record(session, now, audit.Actor(actor_id, assignment.course_id), "pair.form", summary)


def _share_earlier(
    session: Session, now: datetime, assignment: Assignment, both: Sequence[Person], actor_id: int
) -> None:
    works = _works(session, now, assignment, [person.id for person in both])
    held = {person: {attempt.id for attempt in work.attempts} for person, work in works.items()}
    everything = set().union(*held.values())
    # In the order in which a regrade locks submissions, since sharing one locks it too.
    rows = [
        {"submission_id": key, "person_id": person}
        for key in sorted(everything)
        for person in held
        if key not in held[person]
    ]
    if rows:
        session.execute(insert(session, SharedSubmission).on_conflict_do_nothing(), rows)
        summary = f"Shared the earlier uploads of {both[0].login} and {both[1].login} on {assignment.slug}"
        audit.record(session, now, audit.Actor(actor_id, assignment.course_id), "pair.share", summary, shared=rows)
