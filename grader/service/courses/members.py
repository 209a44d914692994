"""Listing a course's members, and adding, editing or dropping a single one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import select

from grader.lms.rosters import BadRoster, RosterEntry, entry_of
from grader.model.errors import BadInput
from grader.model.names import NameSearch, folded
from grader.service.accounts.protection import has_joined
from grader.service.context import Service
from grader.service.courses.doubles import alike_pairs
from grader.service.courses.roster_import import Outcome, as_entry, change_member, import_roster, list_roster
from grader.service.errors import Conflict, NotFound
from grader.service.paging import Page
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.links import PasswordLink
from grader.storage.tables.people import Person

_STATES = {"mailed": "invited", "sending": "invited", "handed": "link handed out", "refused": "mail refused"}
_RANKS = {"instructor": 0, "ta": 1, "student": 2}


class Member(NamedTuple):
    person_id: int
    name: str
    login: str
    email: str | None
    role: str
    section: str | None
    student_id: str | None
    dropped: bool
    joined: bool
    link: str | None = None
    """What became of their latest link, if it still works."""

    def as_entry(self) -> RosterEntry:
        return RosterEntry(
            self.person_id, self.name, email=self.email, student_id=self.student_id, dropped=self.dropped
        )


@dataclass(frozen=True)
class Members:
    shown: Sequence[Member]
    page: Page
    everyone: Sequence[Member]

    @property
    def doubles(self) -> int:
        """How many pairs seem to be one person."""
        return len(alike_pairs(each.as_entry() for each in self.everyone))

    @property
    def newcomers(self) -> list[Member]:
        return [each for each in self.everyone if not each.joined and not each.dropped]


def list_members(service: Service, course: Course, search: str, show: str, page_number: int) -> Members:
    """Staff first. `show` is a role, `waiting` or `dropped`; otherwise all who are in the course."""
    columns = (Person.id, Person.name, Person.login, Person.email, Enrolment.role, Enrolment.section)
    people = select(*columns, Enrolment.student_id, Enrolment.dropped, has_joined()).join(Enrolment)
    links = select(PasswordLink.person_id, PasswordLink.delivery).where(PasswordLink.expires_at > service.now())
    with service.read() as session:
        states = {key: _STATES[delivery] for key, delivery in session.execute(links.order_by(PasswordLink.created_at))}
        rows = session.execute(people.where(Enrolment.course_id == course.id))
        everyone = [Member._make((*row, states.get(row[0]))) for row in rows]
    wanted = NameSearch(search)
    found = [
        each
        for each in everyone
        if _is_shown(each, show) and wanted.finds(each.name, each.login, each.email, each.student_id, each.section)
    ]
    found.sort(key=lambda each: (_RANKS[each.role], folded(each.name), each.login))
    page = Page.of(len(found), page_number)
    return Members(page.rows(found), page, everyone)


def find_member(service: Service, course: Course, person_id: int) -> Enrolment:
    with service.read() as session:
        enrolment = session.scalar(select(Enrolment).filter_by(course_id=course.id, person_id=person_id))
    if enrolment is None:
        raise NotFound("This course has no such person.")
    return enrolment


def add_member(service: Service, instructor: Enrolment, values: Mapping[str, str]) -> Outcome:
    """Add a member by importing a roster of one row. `login` is an e-mail address or a user name."""
    entry = _entry(values, "email" if "@" in values["login"] else "username", values["login"])
    course = instructor.course.slug
    if any(entry.login == each.person.login for each in list_roster(service, course)):
        raise Conflict(f"{entry.login} is in this course already.")
    try:
        preview = import_roster(service, course, [entry], preview=True, actor_id=instructor.person_id)
        if preview.updated and "back in the course" not in preview.updated[0].detail:
            raise Conflict(f"{preview.updated[0].name} is in this course already, with that id or address.")
        return import_roster(service, course, [entry], actor_id=instructor.person_id)
    except BadRoster as error:
        raise BadInput(error.mistakes[0].removeprefix("Row 1: ")) from None


def edit_member(service: Service, instructor: Enrolment, person_id: int, values: Mapping[str, str]) -> str:
    """Returns what changed, in words."""
    known = as_entry(find_member(service, instructor.course, person_id))
    email = values.get("email", "").strip()
    entry = _entry(values, "email" if email else "username", email or known.login)
    return change_member(service, instructor, person_id, replace(entry, username=None, dropped=known.dropped))


def set_dropped(service: Service, instructor: Enrolment, person_id: int, dropped: bool) -> None:
    known = as_entry(find_member(service, instructor.course, person_id))
    unsaid = replace(known, name=None, email=None, username=None, role=None)
    change_member(service, instructor, person_id, replace(unsaid, dropped=dropped))


def _is_shown(member: Member, show: str) -> bool:
    if member.dropped != (show == "dropped"):
        return False
    if show == "waiting":
        return not member.joined
    return show not in _RANKS or member.role == show


def _entry(values: Mapping[str, str], kind: str, login: str) -> RosterEntry:
    if not login.strip() or login.strip() in ("-", "#", "N/A", "n/a"):
        raise BadInput("Give an e-mail address or a user name.")
    typed = {name: values.get(name, "") for name in ("name", "role", "section", "student_id")} | {kind: login}
    return entry_of(1, {name: " ".join(text.split()) for name, text in typed.items()})
