"""Merging two members of a course who are one person.

All that the other account has in the course goes to the one that is kept, and no other course is touched. Its ways to
sign in go along only if that opens nothing outside the instructor's own courses.
"""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import case, delete, select, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from grader.model.errors import BadInput
from grader.service import audit
from grader.service.accounts.api_tokens import revoke_all
from grader.service.accounts.passwords import CLOSED
from grader.service.accounts.people import lock_people
from grader.service.accounts.protection import has_joined, known_elsewhere, taught_by
from grader.service.context import Service
from grader.service.courses import moving_work
from grader.service.courses.roster_import import enrolments_in, lock_members
from grader.service.errors import Conflict
from grader.service.gradebook.losses import note_merged
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.links import PasswordLink
from grader.storage.tables.lti import LtiContext, LtiMember
from grader.storage.tables.people import Person
from grader.storage.tables.sign_on import Identity
from grader.storage.tables.staging import StagedFile
from grader.storage.tables.tokens import Token

Pair = tuple[Enrolment, Enrolment]
"""The member who is kept, and the other."""


@dataclass(frozen=True)
class Merge:
    """What merging a pair would do."""

    kept: Enrolment
    other: Enrolment
    obstacle: str | None
    closes: bool
    """The other account has no place outside this course, so it is closed."""
    carries: bool
    """Its password, sign-ons, tokens and address go to the kept one."""
    locks_out: bool
    """Only the other account can be signed in to, and that will no longer open this course."""

    @property
    def sign_in(self) -> str:
        """What becomes of the other account."""
        kept, other = self.kept.person.login, self.other.person.login
        if self.carries:
            return f"{other} is closed. Its sign-ons and tokens open {kept}, and so does its password if that has none."
        if self.closes:
            text = f"{other} is closed. Its password and sign-ons end, since {kept} is used outside this course."
        else:
            text = f"{other} stays for its other courses, and no longer opens this one."
        return f"{text} They need a password link for {kept}." if self.locks_out else text


def preview_merge(service: Service, course_id: int, kept: str, other: str, *, actor_id: int | None = None) -> Merge:
    with service.read() as session:
        return plan(session, audit.Actor(actor_id, course_id), _pairs(session, course_id, [(kept, other)]))[0]


def merge(
    service: Service, course_id: int, logins: Sequence[tuple[str, str]], *, actor_id: int | None = None
) -> list[str]:
    """Merge all of these pairs or none, keeping the first login of each. Returns what becomes of each other account."""
    with service.write() as session:
        lock_members(session, course_id, actor_id)
        pairs = _pairs(session, course_id, logins)
        return merge_in(session, service.now(), audit.Actor(actor_id, course_id), pairs)


def merge_in(session: Session, now: datetime, actor: audit.Actor, pairs: Sequence[Pair]) -> list[str]:
    """`merge`, for a caller who has locked the course and the logins."""
    assert actor.course_id
    people = {member.person_id for pair in pairs for member in pair}
    lock_people(session, people)
    merges = plan(session, actor, pairs)
    if refused := next((each for each in merges if each.obstacle), None):
        raise Conflict(f"{refused.other.person.login} cannot be merged. {refused.obstacle}")
    outcomes = [each.sign_in for each in merges]
    moving_work.move_work(session, actor.course_id, _moves(pairs))
    note_merged(session, _moves(pairs))
    for each, outcome in zip(merges, outcomes, strict=True):
        summary = f"Merged {each.other.person.login} into {each.kept.person.name}, {each.kept.person.login}"
        audit.record(session, now, actor, "member.merge", summary, outcome=outcome, email=each.other.person.email)
    _carry_sign_ins(session, [(each.kept.person, each.other.person) for each in merges if each.carries])
    _close(session, now, [each.other.person for each in merges if each.closes])
    _combine(session, pairs)
    session.flush()
    return outcomes


def plan(session: Session, actor: audit.Actor, pairs: Sequence[Pair]) -> list[Merge]:
    """Each pair by itself. No account may be the other one of two."""
    assert actor.course_id
    people = [member.person_id for pair in pairs for member in pair]
    own_courses = {actor.course_id, *(taught_by(session, actor.person_id) if actor.person_id else ())}
    staying, protected = (known_elsewhere(session, courses, people) for courses in ([actor.course_id], own_courses))
    joined = set(session.scalars(select(Person.id).where(Person.id.in_(people), has_joined())))
    launched = _opened_by_platforms(session, actor.course_id)
    clashes = moving_work.obstacles(session, actor.course_id, _moves(pairs))
    merges = []
    for kept, other in pairs:
        closes = other.person_id not in staying
        carries = closes and kept.person_id not in protected
        obstacle = _mismatch(kept, other) or clashes.get(other.person_id)
        if other.person_id == actor.person_id:
            obstacle = "It is your own account. Keep that one instead."
        elif not closes and other.person_id in launched:
            obstacle = "The learning platform opens it, and would enrol it again. Keep that one instead."
        locks_out = not carries and other.person_id in joined and kept.person_id not in joined
        merges.append(Merge(kept, other, obstacle, closes, carries, locks_out))
    return merges


def _pairs(session: Session, course_id: int, logins: Sequence[tuple[str, str]]) -> list[Pair]:
    members = {each.person.login: each for each in enrolments_in(session, course_id)}
    named = [login.strip().lower() for pair in logins for login in pair]
    for login, times in Counter(named).items():
        if login not in members:
            raise BadInput(f"Nobody in this course has the login `{login}`.")
        if times > 1:
            raise BadInput(f"{login} is named twice.")
    return [(members[kept], members[other]) for kept, other in zip(named[::2], named[1::2], strict=True)]


def _moves(pairs: Sequence[Pair]) -> dict[int, int]:
    return {other.person_id: kept.person_id for kept, other in pairs}


def _mismatch(kept: Enrolment, other: Enrolment) -> str | None:
    if kept.role != other.role:
        return "The two have different roles. Give them the same one first."
    if kept.student_id and other.student_id and kept.student_id.lstrip("0") != other.student_id.lstrip("0"):
        return "The two have different student ids. If they are one person, correct one first."
    return None


def _opened_by_platforms(session: Session, course_id: int) -> set[int]:
    members = select(LtiMember.person_id).join(LtiContext).where(LtiContext.course_id == course_id)
    own_sign_on = (Identity.person_id == LtiMember.person_id) & (Identity.subject == LtiMember.subject)
    return set(session.scalars(members.join(Identity, own_sign_on).where(LtiMember.role.is_not(None))))


def _combine(session: Session, pairs: Sequence[Pair]) -> None:
    """The ids stay with the member, so that a later roster finds them."""
    _repoint(session, StagedFile.enrolment_id, {other.id: kept.id for kept, other in pairs})
    for kept, other in pairs:
        for name in ("section", "username", "canvas_id"):
            setattr(kept, name, getattr(kept, name) or getattr(other, name))
        kept.student_id = max(kept.student_id or "", other.student_id or "", key=len) or None
        kept.dropped = kept.dropped and other.dropped
        session.delete(other)


def _carry_sign_ins(session: Session, pairs: Sequence[tuple[Person, Person]]) -> None:
    for column in (Identity.person_id, Token.person_id):
        _repoint(session, column, {other.id: kept.id for kept, other in pairs})
    for kept, other in pairs:
        kept.password_hash, kept.email = kept.password_hash or other.password_hash, kept.email or other.email
        is_better = other.name_corrected or (kept.name == kept.login and other.name != other.login)
        if is_better and not kept.name_corrected:
            kept.name, kept.family_name, kept.name_corrected = other.name, other.family_name, other.name_corrected


def _close(session: Session, now: datetime, people: Sequence[Person]) -> None:
    """The rows stay, since the audit log names them. Their logins are free again."""
    ids = [person.id for person in people]
    for table in (Identity, PasswordLink):
        session.execute(delete(table).where(table.person_id.in_(ids)))
    revoke_all(session, now, *ids)
    for person in people:
        person.login, person.email, person.password_hash = f"merged-{secrets.token_hex(8)}", None, CLOSED


def _repoint(session: Session, column: InstrumentedAttribute[int], new_ids: Mapping[int, int]) -> None:
    if new_ids:
        moved = update(column.class_).where(column.in_(list(new_ids)))
        session.execute(moved.values({column: case(dict(new_ids), value=column)}))
