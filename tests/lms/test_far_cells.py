from io import BytesIO

import openpyxl
import pytest

from grader.lms.rosters import read_roster
from grader.model.errors import BadInput


def test_a_small_workbook_that_spans_millions_of_cells_is_refused():
    book, saved = openpyxl.Workbook(), BytesIO()
    book.active.append(["Name", "Email"])
    for row in range(2, 400):
        book.active.cell(row, 16_000, "x")
    book.save(saved)
    with pytest.raises(BadInput, match="spans more than"):
        read_roster(saved.getvalue())
