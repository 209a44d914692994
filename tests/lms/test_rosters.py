"""Reading a roster, in every layout and however it was saved."""

import csv
import io
import unicodedata

import openpyxl
import pytest

from grader.lms.rosters import read_roster
from grader.lms.sheets import MAX_BYTES, MAX_ROWS
from grader.model.errors import BadInput
from tests.fixtures import layouts

BY_ADDRESS, BY_USERNAME = ("ada@example.edu", "noe@example.edu"), ("alove", "ndeon")
IDS = ("00417", "00418")
LAYOUTS = {
    "canvas": (layouts.CANVAS, BY_USERNAME, IDS),
    "blackboard": (layouts.BLACKBOARD, BY_USERNAME, IDS),
    "brightspace": (layouts.BRIGHTSPACE, BY_ADDRESS, IDS),
    "moodle": (layouts.MOODLE_GRADES, BY_ADDRESS, IDS),
    "moodle in German": (layouts.MOODLE_GERMAN, BY_ADDRESS, IDS),
    "moodle's worksheet": (layouts.MOODLE_WORKSHEET, BY_ADDRESS, (None, None)),
    "gradescope": (layouts.GRADESCOPE, BY_ADDRESS, IDS),
}


def text(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def workbook(*sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def each_cell(change, rows):
    return text([map(change, row) for row in rows]).encode()


SAVINGS = {
    "plain": lambda rows: text(rows).encode(),
    "BOM and semicolons": lambda rows: text(rows, delimiter=";").encode("utf-8-sig"),
    "UTF-16 and tabs": lambda rows: text(rows, delimiter="\t", quoting=csv.QUOTE_ALL).encode("utf-16"),
    "Windows": lambda rows: text(rows).encode("cp1252"),
    "old Mac line ends": lambda rows: text(rows, lineterminator="\r").encode(),
    "decomposed accents": lambda rows: unicodedata.normalize("NFD", text(rows)).encode(),
    "sep line": lambda rows: ("sep=;\n" + text(rows, delimiter=";")).encode(),
    "title": lambda rows: text([["Logic, autumn 2026"], ["Contact", "ines@example.edu"], [], *rows]).encode(),
    "empty rows": lambda rows: text(each for row in rows for each in (row, [], [""] * len(row), [" "])).encode(),
    "footer": lambda rows: text([*rows, ["-----"], ["Total: 2"], ["2 rows"], ["Exported on 1 October"]]).encode(),
    "header again": lambda rows: text([*rows[:-1], rows[0], rows[-1]]).encode(),
    "capital headings": lambda rows: text([[cell.upper().replace(" ", "_") for cell in rows[0]], *rows[1:]]).encode(),
    "columns reversed": lambda rows: text(row[::-1] for row in rows).encode(),
    "last separator": lambda rows: text([*row, ""] for row in rows).encode(),
    "spaces": lambda rows: each_cell(lambda cell: f" {cell}\xa0", rows),
    "pasted marks": lambda rows: each_cell(lambda cell: f"\u202a{cell}\u200e\u202c", rows),
    "spaces around quotes": lambda rows: "".join(" , ".join(f'"{c}"' for c in row) + " \n" for row in rows).encode(),
    "xlsx": workbook,
    "xlsx, a later sheet": lambda rows: workbook([["Notes"]], [["Logic"], [], *([None, *row] for row in rows)]),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_every_layout_gives_the_same_people(saving):
    for layout, (written, logins, ids) in LAYOUTS.items():
        people = read_roster(SAVINGS[saving](list(csv.reader(written.splitlines()))))
        expected = list(zip(logins, ("Ada Lovelace", "Noé D'Éon"), ids, strict=True))
        assert [(each.login, each.name, each.student_id) for each in people] == expected, layout


def one(header, row):
    (person,) = read_roster(f"{header}\n{row}".encode())
    return person


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('"King, Martin, Jr."', "Martin King Jr."),
        ('"van der Berg, Anna Lisa"', "Anna Lisa van der Berg"),
        ("李明", "李明"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("Total Recall", "Total Recall"),
    ],
)
def test_names(written, name):
    assert one("Name,Email", f"{written},a@example.edu").name == name


def test_spellings_of_values():
    addresses = ("Ada@Example.EDU", "Ada <ada@example.edu>", "mailto:ada@example.edu", "ada@example.edu;")
    assert {one("Name,E-Mail (required)", f"Ada,{each}").login for each in addresses} == {"ada@example.edu"}
    roles = [one("Email,Role", f"a@b.edu,{each}").role for each in ("STUDENT", "T.A.", "Teacher", "")]
    assert roles == ["student", "ta", "instructor", None]
    ids = ("007", "'007", '"=""007"""', "#007")
    assert {one("Email,Student No.", f"a@b.edu,{each}").student_id for each in ids} == {"007"}
    assert one("Name,Email,Username", "Count Basie,,12345").login == "12345"


def test_a_workbook_gives_numbers_as_it_shows_them():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Email", "SID"], ["a@b.edu", 417], ["b@b.edu", 123456789012.0]):
        book.active.append(row)
    book.active["B2"].number_format = "00000"
    book.save(file)
    assert [each.student_id for each in read_roster(file.getvalue())] == ["00417", "123456789012"]


def test_a_person_in_several_sections_is_one_person():
    rows = "a@b.edu,1,Dropped\nA@b.edu,2,Enrolled\na@b.edu,3,Enrolled"
    person = one("Email,Section,Status", rows)
    assert (person.section, person.dropped) == ("2 and 3", False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Logic\n\nName,Email\nAda,a@b.edu\nBob,a@b.edu", "Row 5: a@b.edu is also in row 4, with `Ada`"),
        (b"Email,Role\na@b.edu,ta\na@b.edu,student", "Row 3: .* `ta` instead of `student`"),
        (b"Email,SID\na@b.edu,1\nb@b.edu,1", "Row 3: b@b.edu has the id `1`, and so has a@b.edu in row 2"),
        (b"Name,Email\nAda,a@b.edu\nBob,", "Row 3: `Bob` has no e-mail address"),
        (b"Name,Email\nCount Basie,", "Row 2: `Count Basie` has no e-mail address"),
        (b"Name,Email\nAda,ada at b.edu", "Row 2: .* not an e-mail address"),
        (b"Name,Email\nLovelace, Ada,a@b.edu", "Row 2: .* needs quotation marks"),
        (b'Name,Email\n"Ada,a@b.edu\nBob,b@b.edu', "Row 2: a quotation mark is not closed"),
        (b"Email,Role\na@b.edu,Observer", "Row 2: the role `Observer`"),
        (b"Email,Mail\na@b.edu,c@b.edu", "Row 2: the columns `Email` and `Mail` differ"),
        (b"Email,SID\na@b.edu,1.23457E+11", "Row 2: a spreadsheet has rounded"),
        (b"Name,Email\n\x1b[32mAda,a@b.edu", "Row 2: .* control character"),
        (b"Name,Email\n" + b"A" * 300 + b",a@b.edu", "Row 2: .* longer than 254"),
        (b"Name,SID\nAda,1", "No row is a header"),
        (b"Name,Email\n", "nobody under the header"),
        (b"", "empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old binary format"),
        (layouts.zipped({"a.txt": "a"}), "not a readable xlsx"),
        (workbook([["Email"], ["a@b.edu"]], [["Email"], ["b@b.edu"]]), "both list people"),
        (b"Email\n" + b"a@b.edu\n" * (MAX_ROWS + 1), "limit of 20,000 rows"),
        (b"a" * (MAX_BYTES + 1), "limit of 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused_with_its_row(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_roster(data)


@pytest.mark.parametrize(
    "text", ["ID,Email\nTeilnehmer/in5551,a@example.edu", "Email,ID\na@example.edu,Teilnehmer/in5551"]
)
def test_a_participants_number_is_no_student_id_in_any_column(text):
    assert [(each.student_id, each.participant) for each in read_roster(text.encode())] == [(None, "5551")]
