"""Finds the table in a CSV, tab-separated or xlsx file."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from grader.intake.archive import unpack
from grader.intake.content import is_blank, other_format
from grader.intake.limits import MEGABYTE, Refused, Tally, UploadLimits
from grader.model.errors import BadInput
from grader.model.text import text_of

_MAX_CELLS = 3_000_000
"""In all sheets, with the empty ones between them: one cell in a far corner stands for billions."""
MAX_BYTES, MAX_ROWS = 10 * MEGABYTE, 20_000
_ROWS_ABOVE_HEADER, _MAX_COLUMNS = 50, 1000
_REMEDY = "Save the roster as CSV or xlsx."


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: Sequence[str]


def read_table(data: bytes, rate: Callable[[Sequence[str]], int]) -> list[Row]:
    """The header and the rows under it that are not empty, or nothing if no row is rated above 0 as a header.

    The best-rated header also decides the separator, which `csv.Sniffer` gets wrong under a title.
    """
    if len(data) > MAX_BYTES:
        raise BadInput(f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB for a roster.")
    found: list[tuple[int, str, Iterator[Row]]] = []
    failures = []
    for name, rows in _sheets(data) if is_workbook(data) else _separations(data):
        rows = (row for row in rows if any(row.cells))
        top: list[Row] = []
        try:
            top.extend(islice(rows, _ROWS_ABOVE_HEADER))
        except BadInput as error:
            failures.append(error)
            rows = _failing(error)
        ratings = [rate(row.cells) for row in top]
        if any(ratings):
            found.append((max(ratings), name, chain(top[ratings.index(max(ratings)) :], rows)))
    if not found and failures:
        raise failures[0]
    if is_workbook(data) and len(found) > 1:
        raise BadInput(
            f"The sheets `{found[0][1]}` and `{found[1][1]}` both list people. Save one in a file of its own."
        )
    table = list(islice(max(found, key=lambda each: each[0])[2], MAX_ROWS + 2)) if found else []
    if len(table) > MAX_ROWS + 1:
        raise BadInput(f"The file has more than the limit of {MAX_ROWS:,} rows.")
    return table


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _failing(error: BadInput) -> Iterator[Row]:
    """A reading that broke off matters only if it turns out to be the right one."""
    yield from ()
    raise error


def _separations(data: bytes) -> Iterator[tuple[str, Iterator[Row]]]:
    if is_blank(data):
        raise BadInput("The file is empty.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(f"The file is in Excel's old binary format, or has a password. {_REMEDY}")
    if kind := other_format(data):
        raise BadInput(f"The file is {kind}. {_REMEDY}")
    text = text_of(data)
    return ((separator, _separated(text, separator)) for separator in ",;\t|")


def _separated(text: str, separator: str) -> Iterator[Row]:
    number = 0
    # The strict reader, which notices a quotation mark left open, takes no space after a closing one.
    text = re.sub(rf'" +(?=[{separator}\n]|$)', '"', text)
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(reader, 1):
            yield Row(number, [_tidy(cell) for cell in cells[:_MAX_COLUMNS]])
    except csv.Error as error:
        raise BadInput(f"Row {number + 1}: a quotation mark is not closed, or stands inside a cell.") from error


def _sheets(data: bytes) -> list[tuple[str, Iterator[Row]]]:
    import openpyxl

    try:
        tally = Tally("The workbook", UploadLimits(size=100 * MEGABYTE, remedy="Save the roster alone, as CSV."))
        unpack(tally.what, data, tally, documents=True)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [(sheet.title, iter(rows)) for sheet, rows in zip(visible, _rows(visible), strict=True)]
    except Refused:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise BadInput(f"The file is not a readable xlsx workbook. {_REMEDY}") from error


def _rows(sheets: Sequence[Any]) -> Iterator[list[Row]]:
    """Of each sheet."""
    room = _MAX_CELLS
    for sheet in sheets:
        # Some programs state a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        rows = []
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if (room := room - 1 - len(cells)) < 0:
                raise Refused(f"The workbook spans more than {_MAX_CELLS:,} cells. Save the roster alone, as CSV.")
            if cells and any(shown := [_shown(cell) for cell in cells[:_MAX_COLUMNS]]):
                rows.append(Row(number, shown))
            if len(rows) >= MAX_ROWS + _ROWS_ABOVE_HEADER + 2:
                break
        yield rows


def _shown(cell: Any) -> str:
    """A whole number keeps the zeros that its format shows."""
    if isinstance(cell.value, int | float) and cell.value == int(cell.value):
        return str(int(cell.value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return "" if cell.value is None else _tidy(str(cell.value))


def _tidy(cell: str) -> str:
    """Without the invisible characters that pasting adds. Joiners stay: Persian and Indic names need them."""
    return " ".join(re.sub("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]", "", cell).split())
