"""Reads Moodle's grading worksheet. Its columns are found by their order and content, and so in any language."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.course.times import parse_time
from grader.lms.headings import columns_of, plain
from grader.lms.rosters import RosterEntry
from grader.lms.sheets import Row, read_table
from grader.model.errors import BadInput

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_STATUS_HEADINGS = (
    "status statut estado estatus stato estat stav tila staatus statuss būsena állapot egoera durum stare stanje "
    "статус состояние стан κατάσταση סטטוס מצב الحالة ステータス 状态 狀態 상태"
)
_STATUS = {plain(each) for each in _STATUS_HEADINGS.split()}
_PARTICIPANT = re.compile(r"\D+(\d+)")
_BRACKET = re.compile(r"[(（]")
_REMEDY = "Download the worksheet again, and do not save it from a spreadsheet."


class State(NamedTuple):
    """What the worksheet says of one participant's submission."""

    time: str | None
    """As `2026-03-01 21:00:00`, on the clock of whoever downloaded it."""
    is_draft: bool
    is_late: bool


class Worksheet(NamedTuple):
    table: Sequence[Row]
    people: Sequence[RosterEntry]
    states: dict[str, State]
    """By participant."""
    has_deadline: bool
    """Someone is late, overdue or has an extension. Without a deadline, Moodle calls nobody late."""
    most_points: str | None


def read_worksheet(data: bytes) -> Worksheet | None:
    """None if the file is some other table."""
    header, *rows = read_table(data, lambda cells: 100 * _is_header(cells) + len(columns_of(cells))) or [Row(0, ())]
    rows = [Row(row.number, [*row.cells, *[""] * (len(header.cells) - len(row.cells))]) for row in rows]
    participants = {row.number: found[1] for row in rows if (found := _PARTICIPANT.fullmatch(row.cells[0]))}
    if not _is_header(header.cells) or 2 * len(participants) <= len(rows):
        return None
    rows = [row for row in rows if row.number in participants]
    status = next(index for index, cell in enumerate(header.cells) if plain(cell) in _STATUS)
    # `Last modified (submission)` is the first heading with a bracket, and `Maximum grade` the last number before it.
    time = next(index for index, cell in enumerate(header.cells) if index > status and _BRACKET.search(cell))
    if not all(re.search(r"^-?$|\d{4}|\d:\d", row.cells[time]) for row in rows):
        return None
    constants = [{row.cells[index] for row in rows} for index in range(status + 1, time)]
    numbers = [cell for cell, *others in constants if not others and re.fullmatch(r"\d[\d.,]*", cell)]

    people, states, has_deadline, read_time = [], {}, False, _time_reader()
    ids = columns_of(header.cells[1:status])
    for row in rows:
        # As in `Draft (not submitted) - 2 days late - Extension granted until: 3 March 2026`.
        state, *remarks = re.split(" [-–—] ", row.cells[status])
        spans = [each for each in remarks if re.search(r"\d", each)]
        has_deadline |= bool(spans)
        is_late = any(not re.search(r"\d{4}", each) for each in spans)
        states[participants[row.number]] = State(read_time(row, time), bool(_BRACKET.search(state)), is_late)
        people.append(_person(row.number, participants[row.number], row.cells[1:status], ids))
    return Worksheet([header, *rows], people, states, has_deadline, numbers[-1] if numbers else None)


def _is_header(cells: Sequence[str]) -> bool:
    status = next((index for index, cell in enumerate(cells) if index and plain(cell) in _STATUS), len(cells))
    return any(_BRACKET.search(cell) for cell in cells[status + 1 :])


def _person(row: int, participant: str, cells: Sequence[str], columns: dict[str, list[int]]) -> RosterEntry:
    """The name comes first, and then whichever ids the site shows. Under blind marking there are neither."""
    username, student_id = (cells[columns[each][0]] if each in columns else "" for each in ("username", "student_id"))
    email = next((cell.lower() for cell in cells[1:] if "@" in cell), None)
    return RosterEntry(
        row,
        name=cells[0] if cells else None,
        email=email,
        username=username.lower() or None,
        student_id=student_id or None,
        participant=participant,
        account=None if email or username else participant,
    )


def _time_reader() -> Callable[[Row, int], str | None]:
    """One parser for a file, since it remembers the language that it has found."""
    from dateparser.date import DateDataParser

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "RETURN_TIME_AS_PERIOD": True}
    parser = DateDataParser(try_previous_locales=True, settings=settings)

    def read(row: Row, column: int) -> str | None:
        try:
            return _time(row.cells[column], parser) if re.search(r"\d", row.cells[column]) else None
        except BadInput as error:
            raise BadInput(f"Row {row.number} of the worksheet: {error} {_REMEDY}") from error

    return read


def _time(text: str, parser: "DateDataParser") -> str:
    # Digits alone do not say which of them are the day, and dateparser would guess.
    if re.fullmatch(r"[\d\W]+?(\s*[AP]M)?", text, re.IGNORECASE) and ":" in text:
        return f"{parse_time(text, 'UTC'):%Y-%m-%d %H:%M:%S}"
    found = parser.get_date_data(text[:200])
    if found.date_obj is None or found.period != "time":
        raise BadInput(f"`{text[:80]}` is not a date and time.")
    return f"{found.date_obj:%Y-%m-%d %H:%M:%S}"
