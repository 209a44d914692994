"""Moving all that an account has in one course to another account.

The tables are found through their foreign keys, so a new one moves too. If a person is part of its primary key, it
needs a rule in `CLASHES`, and a test checks that.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, Table, bindparam, delete, select, update
from sqlalchemy.orm import Session

from grader.model.points import number
from grader.storage.base import Base
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.partners import Pairing, SharedSubmission
from grader.storage.tables.submissions import Submission

Row = dict[str, Any]
Moves = Mapping[int, int]
"""For each account that gives up its work, the one that gets it."""

NOT_MOVED = ("enrolments", "audit_entries")
"""The caller combines the first, and the log tells what each account did."""


class Incompatible(Exception):
    """One row cannot stand for both, so staff must choose."""


class Clash(NamedTuple):
    """Both accounts have a row where a person can have only one."""

    table: Table
    kept: Row
    other: Row


def _texts(first: str, second: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, (first, second))))


def _extension(kept: Row, other: Row) -> Row:
    most = {name: max(kept[name], other[name]) for name in ("days", "attempts", "excused")}
    return kept | most | {"reason": _texts(kept["reason"], other["reason"])}


def _override(kept: Row, other: Row) -> Row:
    if kept["points"] != other["points"]:
        raise Incompatible(f"an override ({number(kept['points'])} and {number(other['points'])}). Remove one")
    return kept | {"reason": _texts(kept["reason"], other["reason"])}


def _mark(kept: Row, other: Row) -> Row:
    if kept["points"] != other["points"]:
        points = f"{number(kept['points'])} and {number(other['points'])}"
        raise Incompatible(f"a mark for {kept['problem']} ({points}). Take one back")
    earlier, later = sorted((kept, other), key=lambda row: row["marked_at"])
    revision = max(kept["revision"], other["revision"]) + 1
    return later | {"remark": _texts(later["remark"], earlier["remark"]), "revision": revision}


def _pairing(kept: Row, other: Row) -> Row:
    partners = {kept["partner_id"], other["partner_id"]} - {None, kept["person_id"], other["person_id"]}
    if len(partners) > 1:
        raise Incompatible("a partner. Split one of the pairs")
    return max((kept, other), key=lambda row: (row["partner_id"] in partners, row["invited_id"] is not None))


def _either(kept: Row, _other: Row) -> Row:
    return kept


CLASHES: Mapping[str, Callable[[Row, Row], Row]] = {
    "allowances": _extension,
    "overrides": _override,
    "marks": _mark,
    "pairings": _pairing,
    "marking_shares": _either,
    "shared_submissions": _either,
}
"""By table, the row that stands for two."""


def obstacles(session: Session, course_id: int, moves: Moves) -> dict[int, str]:
    """Why an account's work cannot move, for each that has a reason."""
    titles = {each.id: each.title for each in session.scalars(select(Assignment).filter_by(course_id=course_id))}
    found = {}
    for table, kept, other in _clashes(session, course_id, moves):
        try:
            CLASHES[table.name](kept, other)
        except Incompatible as cause:
            found[other["person_id"]] = f"In {titles[kept['assignment_id']]}, each account has {cause} first."
    return found


def move_work(session: Session, course_id: int, moves: Moves) -> None:
    """There must be no `obstacles`. Rows that the session has loaded are not refreshed."""
    for table, kept, other in list(_clashes(session, course_id, moves)):
        combined = CLASHES[table.name](kept, other) | {"person_id": kept["person_id"]}
        session.execute(delete(table).filter_by(**_key(table, other)))
        session.execute(update(table).filter_by(**_key(table, kept)).values(combined))
    for column, in_course in person_columns(course_id):
        if present := session.scalars(select(column).distinct().where(in_course, column.in_(list(moves)))).all():
            moved = update(column.table).where(in_course, column == bindparam("old")).values({column: bindparam("new")})
            session.execute(moved, [{"old": old, "new": moves[old]} for old in present])
    # The two accounts may have been each other's partner.
    session.execute(delete(Pairing).where(Pairing.partner_id == Pairing.person_id))
    session.execute(update(Pairing).where(Pairing.invited_id == Pairing.person_id).values(invited_id=None))
    uploader = select(Submission.person_id).where(Submission.id == SharedSubmission.submission_id).scalar_subquery()
    own = SharedSubmission.person_id.in_(list(moves.values())), SharedSubmission.person_id == uploader
    session.execute(delete(SharedSubmission).where(*own))


def person_columns(course_id: int) -> Iterator[tuple[Column[int], ColumnElement[bool]]]:
    """Each column that names a person in a row of a course, with the condition that the course is this one."""
    for table in Base.metadata.tables.values():
        if table.name not in NOT_MOVED and (in_course := _in_course(table, course_id)) is not None:
            yield from ((key.parent, in_course) for key in table.foreign_keys if key.column.table.name == "people")


def _in_course(table: Table, course_id: int) -> ColumnElement[bool] | None:
    """None for a table that belongs to no course, such as that of tokens."""
    if "course_id" in table.c:
        return table.c.course_id == course_id
    for key in (key for column in table.c if not column.nullable for key in column.foreign_keys):
        if (of_parent := _in_course(key.column.table, course_id)) is not None:
            return key.parent.in_(select(key.column).where(of_parent))
    return None


def _clashes(session: Session, course_id: int, moves: Moves) -> Iterator[Clash]:
    for column, in_course in person_columns(course_id):
        if column.primary_key:
            table = column.table
            found = session.execute(select(table).where(in_course, column.in_([*moves, *moves.values()]))).mappings()
            rows = {tuple(_key(table, row).values()): row for row in map(dict, found)}
            for other in (row for row in rows.values() if row[column.name] in moves):
                if kept := rows.get(tuple(_key(table, other | {column.name: moves[other[column.name]]}).values())):
                    yield Clash(table, kept, other)


def _key(table: Table, row: Row) -> Row:
    return {column.name: row[column.name] for column in table.primary_key}
