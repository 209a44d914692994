"""Gradebooks as spreadsheets and learning systems read them."""

import csv
import io

import openpyxl
import pytest

from grader.lms.gradebooks import FORMATS, Column, Line, write_gradebook
from grader.lms.rosters import RosterEntry, read_roster

ADA = RosterEntry(1, "Ada van Berg", "van Berg", "ada@example.edu", "ada", "007", section="S1", canvas_id="11")
BOB = RosterEntry(2, "Bob Müller", email="bob@example.edu")
COLUMNS = [Column("a", "Lists", 10), Column("b", "Cut", 2.5), Column("c", "Maps", 100)]
LINES = [Line(ADA, [9.5, 0.0, 100.0], 97.33), Line(BOB, ["missing", "excused", "pending"])]

EXPECTED = {
    "csv": """\
login,full name,student id,section name,a,b,c,total percent
ada@example.edu,Ada van Berg,007,S1,9.5,0,100,97.33
bob@example.edu,Bob Müller,,,,excused,pending,
""",
    "canvas": """\
Student,ID,SIS User ID,SIS Login ID,Section,Lists,Cut,Maps,Steadfast status
    Points Possible,,,,,10,2.5,100,(read only)
"van Berg, Ada",11,007,ada,S1,9.5,0,100,
"Müller, Bob",,,bob@example.edu,,,EX,,c pending
""",
    "moodle": """\
First name,Last name,Email address,Lists,Cut,Maps,Steadfast status
Ada,van Berg,ada@example.edu,9.5,0,100,
Bob,Müller,bob@example.edu,-,-,-,b excused; c pending
""",
    "blackboard": """\
"Last Name","First Name","Username","Student ID","Lists","Cut","Maps","Steadfast status"
"van Berg","Ada","ada","007","9.5","0","100",""
"Müller","Bob","bob@example.edu","","","","","b excused; c pending"
""",
    "brightspace": """\
OrgDefinedId,Username,Lists Points Grade,Cut Points Grade,Maps Points Grade,Steadfast status Text Grade,\
End-of-Line Indicator
#007,#ada,9.5,0,100,,#
,#bob@example.edu,,,,b excused; c pending,#
""",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_format_keeps_zero_missing_excused_and_pending_apart(name):
    assert write_gradebook(name, COLUMNS, LINES).decode("utf-8-sig") == EXPECTED[name].replace("\n", "\r\n")
    assert b"Steadfast status" not in write_gradebook(name, COLUMNS, LINES[:1])


def test_accents_get_the_mark_that_excel_needs_where_the_reader_is_known_to_take_it():
    marked = [name for name in FORMATS if write_gradebook(name, COLUMNS, LINES).startswith(b"\xef\xbb\xbf")]
    assert marked == ["csv", "canvas", "moodle"]
    assert write_gradebook("csv", COLUMNS, LINES[:1]).startswith(b"login,")


def test_a_workbook_has_numbers_for_points_and_text_for_ids():
    sheet = openpyxl.load_workbook(io.BytesIO(write_gradebook("xlsx", COLUMNS, LINES))).active
    assert list(sheet.values)[1:] == [
        ("ada@example.edu", "Ada van Berg", "007", "S1", 9.5, 0, 100, 97.33),
        ("bob@example.edu", "Bob Müller", None, None, None, "excused", "pending", None),
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_a_gradebook_reads_back_as_a_roster(name):
    assert [each.student_id for each in read_roster(write_gradebook(name, COLUMNS, LINES[:1]))] == ["007"]


@pytest.mark.parametrize("name", FORMATS)
def test_no_cell_becomes_a_formula(name):
    texts = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1+1", "a;=1+1", "a\t=1+1", 'a;"=1+1']
    lines = [Line(RosterEntry(1, each, None, each, each, each, None, each, each), [1.0] * len(texts)) for each in texts]
    data = write_gradebook(name, [Column(each, each, 1) for each in texts], lines)
    if name == "xlsx":
        sheet = openpyxl.load_workbook(io.BytesIO(data)).active
        assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
        assert [cell.value for cell in sheet["B"]][1:] == texts
        return
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(data.decode()), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))] == []
