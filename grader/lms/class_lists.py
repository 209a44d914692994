"""The list of people that comes with a "download all" zip: whose each id is, who is in which group, and the times."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from grader.lms.headings import columns_of, plain
from grader.lms.reconciling import reconcile
from grader.lms.rosters import RosterEntry, read_roster
from grader.lms.sheets import Row, read_table
from grader.lms.worksheets import State, read_worksheet

_GROUP_HEADINGS = "group groups groupname team gruppe gruppen groupe groupes grupo grupos gruppo groep grup equipo"


@dataclass(frozen=True)
class ClassList:
    people: Sequence[RosterEntry]
    groups: Mapping[int, set[str]] = field(default_factory=dict)
    """The plain names of each person's groups, by their `row`."""
    states: Mapping[str, State] = field(default_factory=dict)
    """From Moodle's worksheet, by participant."""
    has_deadline: bool = False
    points: Mapping[str, float] = field(default_factory=dict)
    """What each column of the system's gradebook is out of, by its heading. A worksheet's one column has none."""

    def members_of(self, group: str) -> list[RosterEntry]:
        name = plain(group)
        return [person for person in self.people if name in self.groups.get(person.row, ())]

    def points_of(self, heading: str) -> float | None:
        """Canvas finds a column by its whole heading, or by the title in it."""
        by_title = {re.sub(r" \(\d+\)$", "", each): points for each, points in self.points.items()}
        return self.points.get(heading, by_title.get(heading, self.points.get("")))

    def applied_to(self, members: Mapping[int, RosterEntry]) -> Self:
        """With a course's members in place of the listed people, each with the ids and groups that the list gives."""
        people, groups = dict(members), {}
        keys = _participants(self.people, members) if self.states else reconcile(self.people, members)
        for entry, key in zip(self.people, keys, strict=True):
            if key is not None:
                known = members[key]
                people[key] = replace(
                    known,
                    # Moodle's archive is checked against the name, as Moodle spells it.
                    name=entry.name if entry.participant else known.name,
                    participant=entry.participant,
                    username=entry.username or known.username,
                    canvas_id=entry.canvas_id or known.canvas_id,
                )
                groups[known.row] = self.groups.get(entry.row, set())
        return replace(self, people=list(people.values()), groups=groups)


def read_class_list(data: bytes) -> ClassList:
    """From Moodle's grading worksheet, or from any roster, such as Canvas's export of its gradebook or its groups."""
    if sheet := read_worksheet(data):
        points = {"": _number(sheet.most_points)} if sheet.most_points else {}
        return ClassList(sheet.people, _groups(sheet.table), sheet.states, sheet.has_deadline, points)
    people, table = read_roster(data), read_table(data, lambda cells: len(columns_of(cells)))
    canvas_ids = _column(table, {"canvasuserid"})
    people = [replace(each, canvas_id=canvas_ids.get(each.row) or each.canvas_id) for each in people]
    possible = next((row.cells for row in table if row.cells[0] == "Points Possible"), ())
    cells = zip(table[0].cells, possible, strict=False)
    points = {heading: _number(cell) for heading, cell in cells if re.fullmatch(r"\d[\d.,]*", cell)}
    return ClassList(people, _groups(table), points=points)


def _column(table: Sequence[Row], headings: set[str]) -> dict[int, str]:
    """The cells under the first of these plain headings, by row."""
    index = next((index for index, cell in enumerate(table[0].cells) if plain(cell) in headings), None)
    return {row.number: row.cells[index] for row in table[1:] if index is not None and index < len(row.cells)}


def _groups(table: Sequence[Row]) -> dict[int, set[str]]:
    """Moodle lists several with commas, and a name may hold one too."""
    cells = _column(table, set(_GROUP_HEADINGS.split()))
    return {row: {plain(name) for name in (cell, *cell.split(","))} - {""} for row, cell in cells.items()}


def _number(text: str) -> float:
    """As the systems write it: the last separator is the decimal one."""
    *whole, last = re.split(r"[.,]", text)
    return float(f"{''.join(whole)}.{last}" if whole else last)


def _participants(entries: Sequence[RosterEntry], members: Mapping[int, RosterEntry]) -> list[int | None]:
    """The member that each is, by a login or an id, or else by a name that only one has. The rest are nobody."""

    def identities(person: RosterEntry) -> list[tuple[str, str | None]]:
        logins = [("login", person.email), ("login", person.username)]
        return [*logins, ("id", person.student_id), ("name", plain(person.name or ""))]

    index: dict[tuple[str, str | None], set[int]] = defaultdict(set)
    for key, member in members.items():
        for identity in identities(member):
            index[identity].add(key)
    found: list[int | None] = []
    for entry in entries:
        kind, keys = next(
            ((each[0], index[each]) for each in identities(entry) if each[1] and index[each]), ("", set())
        )
        only = min(keys) if len(keys) == 1 else None
        is_namesake = only is not None and kind == "name" and entry.email and members[only].email
        found.append(None if is_namesake else only)
    return [key if found.count(key) == 1 else None for key in found]
