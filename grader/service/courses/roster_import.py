"""Bringing a course's people up to date from a roster."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.lms.reconciling import has_lost_zeros, is_most, reconcile
from grader.lms.rosters import RosterEntry
from grader.model.wording import counted
from grader.service import audit
from grader.service.accounts.people import lock_logins
from grader.service.accounts.protection import known_elsewhere, taught_by
from grader.service.context import Service
from grader.service.courses.courses import find_course, lock_course
from grader.service.courses.partners import end_partnerships
from grader.service.errors import Conflict, Forbidden
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.links import PasswordLink
from grader.storage.tables.people import Person


class DropsMost(Conflict):
    """A roster would drop most of the class, and nobody has said that it may."""


@dataclass(frozen=True)
class Change:
    login: str
    name: str
    detail: str = ""


@dataclass
class Outcome:
    added: list[Change] = field(default_factory=list)
    updated: list[Change] = field(default_factory=list)
    dropped: list[Change] = field(default_factory=list)
    absent: list[Change] = field(default_factory=list)
    """Students whom the file does not list, and who stay."""
    kept_names: list[Change] = field(default_factory=list)
    """People whose name stays as it is, although the file has another."""
    unchanged: int = 0

    def __str__(self) -> str:
        return (
            f"{len(self.added)} added, {len(self.updated)} updated, {len(self.dropped)} dropped, "
            f"{self.unchanged} unchanged"
        )


def import_roster(
    service: Service,
    course: str,
    entries: Sequence[RosterEntry],
    *,
    drop_absent: bool = False,
    drop_most: bool = False,
    preview: bool = False,
    actor_id: int | None = None,
) -> Outcome:
    """Import a roster in one transaction. A preview does the same work and rolls it back."""
    with service.write() as session, session.begin_nested() as attempt:
        now, found = service.now(), find_course(session, course)
        lock_members(session, found.id, actor_id)
        members = enrolments_in(session, found.id)
        students = [each for each in members if not each.is_staff and not each.dropped]
        outcome = _apply(session, now, found, members, entries, drop_absent, actor_id)
        leaving = sum(each.dropped for each in students)
        if leaving > 1 and is_most(leaving, len(students)) and not (drop_most or preview):
            raise DropsMost(
                f"This roster would drop {leaving:,} of {counted(len(students), 'student')}, so nothing was changed."
            )
        changes = {"added": outcome.added, "updated": outcome.updated, "dropped": outcome.dropped}
        details = {kind: {each.login: each.detail for each in listed} for kind, listed in changes.items()}
        summary = f"Imported a roster: {outcome}"
        audit.record(session, now, audit.Actor(actor_id, found.id), "roster.import", summary, **details)
        if preview:
            attempt.rollback()
    return outcome


def change_member(service: Service, instructor: Enrolment, person_id: int, entry: RosterEntry) -> str:
    """Unlike a roster's row, an entry without a section or a student id takes them away. Returns what changed."""
    course_id, actor_id = instructor.course_id, instructor.person_id
    with service.write() as session:
        lock_members(session, course_id, actor_id)
        members = select(Enrolment).filter_by(course_id=course_id)
        enrolment = session.scalars(members.filter_by(person_id=person_id)).one()
        person, owns_account = enrolment.person, person_id not in _shared(session, course_id, actor_id, [person_id])
        if not owns_account and (entry.email not in (None, person.email) or entry.name not in (None, person.name)):
            raise Conflict(f"{person.name} has a role outside your courses, so their name and address stay.")
        if entry.email and session.scalar(select(Person).where(Person.login == entry.email, Person.id != person_id)):
            raise Conflict(f"{entry.email} is someone else's login.")
        others = members.where(Enrolment.person_id != person_id)
        if entry.student_id and (other := session.scalar(others.filter_by(student_id=entry.student_id))):
            raise Conflict(f"{other.person.name} has that student id.")
        addresses = {person: person.email}
        emptied = [name for name in ("section", "student_id") if getattr(enrolment, name) and not getattr(entry, name)]
        changes = [f"no {name.replace('_', ' ')}" for name in emptied]
        for name in emptied:
            setattr(enrolment, name, None)
        if owns_account and entry.name and (renamed := _rename(person, entry)):
            person.name_corrected = True
            changes.insert(0, renamed)
        detail = "; ".join(filter(None, [_update(enrolment, entry, owns_account=owns_account), *changes]))
        if person_id == actor_id and (enrolment.dropped or enrolment.role != "instructor"):
            raise Conflict("This would end your own role as instructor. Ask another instructor to do it.")
        _void_links(session, addresses)
        end_partnerships(session, course_id)
        if detail:
            summary = f"Changed {person.name}: {detail}"
            audit.record(session, service.now(), audit.Actor(actor_id, course_id), "member.set", summary)
    return detail


def lock_members(session: Session, course_id: int, actor_id: int | None) -> None:
    """Take the locks for changing a course's people. Refuses an actor who has ceased to be its instructor meanwhile."""
    lock_course(session, course_id)
    lock_logins(session)
    if actor_id and course_id not in taught_by(session, actor_id):
        raise Forbidden("You are no longer an instructor of this course, so nothing was changed.")


def may_rename(service: Service, instructor: Enrolment, person_id: int) -> bool:
    with service.read() as session:
        return person_id not in _shared(session, instructor.course_id, instructor.person_id, [person_id])


def list_roster(service: Service, course: str, *, dropped: bool = False) -> list[Enrolment]:
    """By login. With `dropped`, also those who have left."""
    with service.read() as session:
        enrolments = enrolments_in(session, find_course(session, course).id)
    return [enrolment for enrolment in enrolments if dropped or not enrolment.dropped]


def enrolments_in(session: Session, course_id: int) -> list[Enrolment]:
    enrolments = session.scalars(select(Enrolment).filter_by(course_id=course_id))
    return sorted(enrolments, key=lambda enrolment: enrolment.person.login)


def as_entry(enrolment: Enrolment) -> RosterEntry:
    """A member as a roster would give them. Its `row` is the person's id."""
    person = enrolment.person
    return RosterEntry(
        person.id,
        name=person.name,
        family_name=person.family_name,
        email=person.email,
        username=enrolment.username or (None if person.login == person.email else person.login),
        student_id=enrolment.student_id,
        role=enrolment.role,
        section=enrolment.section,
        canvas_id=enrolment.canvas_id,
        dropped=enrolment.dropped,
        account=person.login,
    )


def _apply(
    session: Session,
    now: datetime,
    course: Course,
    enrolments: Sequence[Enrolment],
    entries: Sequence[RosterEntry],
    drop_absent: bool,
    actor_id: int | None,
) -> Outcome:
    members = {enrolment.person_id: enrolment for enrolment in enrolments}
    matches = reconcile(entries, {key: as_entry(enrolment) for key, enrolment in members.items()})
    logins = [entry.login for entry in entries]
    accounts = {person.login: person for person in session.scalars(select(Person).where(Person.login.in_(logins)))}
    shared = _shared(session, course.id, actor_id, members.keys() | {person.id for person in accounts.values()})
    addresses = {each.person: each.person.email for each in members.values()}

    outcome = Outcome()
    for entry, key in zip(entries, matches, strict=True):
        if key is None:
            if not entry.dropped:
                if (known := accounts.get(entry.login)) and (renamed := _take_name(known, entry, shared, outcome)):
                    outcome.updated.append(Change(known.login, known.name, renamed))
                outcome.added.append(_add(session, now, course, entry, known))
            continue
        enrolment = members[key]
        if entry.login in accounts and accounts[entry.login].id != key:
            # Another course knows them by that login. Their work here is under this one, so both accounts stay.
            entry = replace(entry, account=enrolment.person.login)
        leaves = entry.dropped and not enrolment.dropped
        renamed = _take_name(enrolment.person, entry, shared, outcome)
        detail = "; ".join(filter(None, [_update(enrolment, entry, owns_account=key not in shared), renamed]))
        if key == actor_id and (enrolment.dropped or enrolment.role != "instructor"):
            raise Conflict(f"Row {entry.row}: this would end your own role as instructor.")
        if detail:
            listed = outcome.dropped if leaves else outcome.updated
            listed.append(Change(enrolment.person.login, enrolment.person.name, detail))
        else:
            outcome.unchanged += 1

    for key in sorted(members.keys() - set(matches), key=lambda key: members[key].person.login):
        if not members[key].is_staff and not members[key].dropped:
            members[key].dropped = drop_absent
            listed = outcome.dropped if drop_absent else outcome.absent
            listed.append(Change(members[key].person.login, members[key].person.name, "not in the file"))
    _void_links(session, addresses)
    end_partnerships(session, course.id)
    return outcome


def _void_links(session: Session, addresses: Mapping[Person, str | None]) -> None:
    """Delete the password links of those whose address has changed: one may have gone to a stranger."""
    moved = [person.id for person, old in addresses.items() if old not in (None, person.email)]
    session.execute(delete(PasswordLink).where(PasswordLink.person_id.in_(moved)))


def _shared(session: Session, course_id: int, actor_id: int | None, people: Collection[int]) -> set[int]:
    """Those whom this instructor may not rename, or point at another mailbox."""
    if actor_id is None:
        return set()
    return known_elsewhere(session, {course_id, *taught_by(session, actor_id)}, people) - {actor_id}


def _take_name(person: Person, entry: RosterEntry, shared: Collection[int], outcome: Outcome) -> str:
    """Give them a roster's name, or note in `outcome` why not. Returns what changed."""
    if not entry.name:
        return ""
    if not person.name_corrected and (person.id not in shared or person.name == person.login):
        return _rename(person, entry)
    if entry.name != person.name:
        cause = "it was corrected here" if person.name_corrected else "they are also in a course that you do not teach"
        outcome.kept_names.append(Change(person.login, person.name, f"the file has {entry.name}, but {cause}"))
    return ""


def _rename(person: Person, entry: RosterEntry) -> str:
    """Returns what changed. Lists are sorted by the family name, so that must not outlive the name."""
    old, family = person.name, person.family_name
    person.name = entry.name or old
    if entry.family_name:
        person.family_name = entry.family_name
    elif family and person.name != old and not f" {person.name}".endswith(f" {family}"):
        given = old.removesuffix(family)
        person.family_name = person.name.removeprefix(given) if given and person.name.startswith(given) else None
    if person.name != old:
        return f"name {old} → {person.name}"
    return f"family name {family} → {person.family_name}" if family and family != person.family_name else ""


def _add(session: Session, now: datetime, course: Course, entry: RosterEntry, person: Person | None) -> Change:
    person = person or Person(
        login=entry.login,
        name=entry.name or entry.login,
        family_name=entry.family_name,
        email=entry.email,
        created_at=now,
    )
    role = entry.role or "student"
    ids = {"student_id": entry.student_id, "username": entry.username, "canvas_id": entry.canvas_id}
    session.add(Enrolment(course=course, person=person, role=role, section=entry.section, **ids))
    return Change(person.login, person.name, ", ".join(filter(None, [role, entry.student_id, entry.section])))


def _update(enrolment: Enrolment, entry: RosterEntry, *, owns_account: bool) -> str:
    """All but the name. Returns what changed, in words. A field that the file leaves empty stays as it is."""
    person, changes = enrolment.person, []

    def put(row: Person | Enrolment, name: str, value: str | None) -> None:
        if value and value != (old := getattr(row, name)):
            changes.append(f"{name.replace('_', ' ')} {f'{old} → ' if old else ''}{value}")
            setattr(row, name, value)

    if enrolment.dropped != entry.dropped:
        enrolment.dropped = entry.dropped
        changes.append("left the course" if entry.dropped else "back in the course")
    put(enrolment, "role", entry.role)
    put(enrolment, "section", entry.section)
    put(enrolment, "username", entry.username)
    put(enrolment, "canvas_id", entry.canvas_id)
    if not has_lost_zeros(entry.student_id, enrolment.student_id):
        put(enrolment, "student_id", entry.student_id)
    if owns_account:
        # Someone who signs in with a user name goes on doing so.
        if not entry.account and (person.login == person.email or person.password_hash is None):
            username = None if person.email else entry.username
            put(person, "login", entry.email or username)
        put(person, "email", entry.email)
    return "; ".join(changes)
