"""Writes a gradebook for spreadsheets and learning systems. No cell becomes a formula."""

import csv
import io
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from grader.lms.rosters import RosterEntry
from grader.model.points import number

Result = float | Literal["missing", "excused", "pending"]
Cell = str | float | None
Table = list[list[Cell]]


class Column(NamedTuple):
    id: str
    title: str
    """Or the whole heading that a learning system gave the column."""
    max_points: float
    lms_points: float | None = None
    """What the learning system's column is out of."""
    is_existing: bool = False
    """The learning system is known to have the column already."""
    in_percent: bool = False
    """Its cells end in `%`, which Canvas takes as a share of whatever the column is out of."""


class Line(NamedTuple):
    person: RosterEntry
    results: Sequence[Result]
    total: float | None = None
    """In percent."""


@dataclass(frozen=True)
class Format:
    label: str
    table: Callable[[Sequence[Column], Sequence[Line]], Table]
    suffix: str = "csv"
    quote_all: bool = False
    is_for_platform: bool = True
    marks_encoding: bool = True
    """Whether its reader is known to pass over a byte-order mark."""


def write_gradebook(format_name: str, columns: Sequence[Column], lines: Sequence[Line]) -> bytes:
    form = FORMATS[format_name]
    table = form.table(columns, lines)
    if form.suffix == "xlsx":
        return _workbook(table)
    text = write_csv(table, quote_all=form.quote_all)
    return for_excel(text) if form.marks_encoding else text.encode()


def for_excel(text: str) -> bytes:
    """Excel reads a CSV as UTF-8 only after a byte-order mark. Plain ASCII needs none, and scripts prefer none."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def write_csv(table: Table, *, quote_all: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(map(_inert, row) for row in table)
    return text.getvalue()


def _plain(columns: Sequence[Column], lines: Sequence[Line]) -> Table:
    # An assignment's id has no space in it, so only `login` could be one.
    ids = [f"{column.id} points" if column.id == "login" else column.id for column in columns]
    table: Table = [["login", "full name", "student id", "section name", *ids, "total percent"]]
    for person, results, total in lines:
        cells = [None if result == "missing" else result for result in results]
        table.append([person.login, person.name, person.student_id, person.section, *cells, total])
    return table


def _canvas(columns: Sequence[Column], lines: Sequence[Line]) -> Table:
    table: Table = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *(column.title for column in columns)]]
    for person, results, _ in lines:
        given, family = _names(person)
        leading = [", ".join(filter(None, [family, given])), person.canvas_id, person.student_id]
        cells = map(_canvas_cell, results, columns)
        table.append([*leading, person.username or person.login, person.section, *cells])
    _add_status(table, "Steadfast status", columns, lines, {"pending"})
    possible: list[Cell] = ["    Points Possible", None, None, None, None]
    possible += [column.max_points for column in columns]
    # Canvas skips a column that is marked so, and would otherwise offer to make an assignment of it.
    table.insert(1, possible + ["(read only)"] * (len(table[0]) - len(possible)))
    return table


def _canvas_cell(result: Result, column: Column) -> Cell:
    if isinstance(result, str):
        return "EX" if result == "excused" else None
    return f"{100 * result / column.max_points:.4f}".rstrip("0").rstrip(".") + "%" if column.in_percent else result


def _moodle(columns: Sequence[Column], lines: Sequence[Line]) -> Table:
    """Only the ids that everyone has are offered: an empty one in the column that is mapped aborts the import."""
    known = {"ID number": "student_id", "Username": "username", "Email address": "email"}
    complete = {name: key for name, key in known.items() if all(getattr(line.person, key) for line in lines)}
    ids = complete or {"Username": "login"}
    table: Table = [["First name", "Last name", *ids, *(column.title for column in columns)]]
    for person, results, _ in lines:
        # For a new grade item, Moodle takes only `-` as no grade.
        cells = ["-" if isinstance(result, str) else result for result in results]
        table.append([*_names(person), *(getattr(person, key) for key in ids.values()), *cells])
    _add_status(table, "Steadfast status", columns, lines, {"excused", "pending"})
    return table


def _blackboard(columns: Sequence[Column], lines: Sequence[Line]) -> Table:
    table: Table = [["Last Name", "First Name", "Username", "Student ID", *(column.title for column in columns)]]
    for person, results, _ in lines:
        table.append(
            [*reversed(_names(person)), person.username or person.login, person.student_id, *map(_points, results)]
        )
    _add_status(table, "Steadfast status", columns, lines, {"excused", "pending"})
    return table


def _brightspace(columns: Sequence[Column], lines: Sequence[Line]) -> Table:
    headings = [each.title if " Points Grade" in each.title else f"{each.title} Points Grade" for each in columns]
    table: Table = [["OrgDefinedId", "Username", *headings]]
    for person, results, _ in lines:
        username = person.username or (None if person.student_id else person.login)
        table.append([*(key and f"#{key}" for key in (person.student_id, username)), *map(_points, results)])
    _add_status(table, "Steadfast status Text Grade", columns, lines, {"excused", "pending"})
    return [[*row, "#" if number else "End-of-Line Indicator"] for number, row in enumerate(table)]


FORMATS = {
    "csv": Format("CSV", _plain, is_for_platform=False),
    "xlsx": Format("Excel", _plain, suffix="xlsx", is_for_platform=False),
    "canvas": Format("Canvas", _canvas),
    "moodle": Format("Moodle", _moodle),
    "blackboard": Format("Blackboard", _blackboard, quote_all=True, marks_encoding=False),
    "brightspace": Format("Brightspace", _brightspace, marks_encoding=False),
}


def _add_status(
    table: Table, heading: str, columns: Sequence[Column], lines: Sequence[Line], unsaid: Collection[str]
) -> None:
    """A system's grade cells cannot hold the `unsaid` states. If any occurs, a last column tells it from missing."""
    notes = [
        "; ".join(
            f"{column.id} {result}" for column, result in zip(columns, line.results, strict=True) if result in unsaid
        )
        for line in lines
    ]
    if any(notes):
        for row, note in zip(table, [heading, *notes], strict=True):
            row.append(note)


def _points(result: Result) -> float | None:
    return None if isinstance(result, str) else result


def _names(person: RosterEntry) -> tuple[str, str]:
    name = person.name or ""
    family = person.family_name if person.family_name and name.endswith(person.family_name) else name.rpartition(" ")[2]
    return name.removesuffix(family).strip(), family


def _inert(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else number(cell)
    # A spreadsheet that expects `;` or tabs starts a new cell after one, whatever the quotation marks say.
    return re.sub(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@])""", r"\1'", cell) if cell != "-" else cell


def _workbook(table: Table) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Grades")
    sheet.freeze_panes = "C2"
    for letter, width in zip("ABCD", (30, 26, 13, 14), strict=True):
        sheet.column_dimensions[letter].width = width

    def text(value: str) -> object:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        cell.data_type = "s"  # openpyxl takes whatever begins with `=` for a formula
        return cell

    for row in table:
        sheet.append([text(cell) if isinstance(cell, str) else cell for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
