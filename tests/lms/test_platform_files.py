"""What a learning system holds once it has imported our files."""

import pytest

from grader.lms.gradebooks import Column, Line
from grader.lms.platform_files import gradebook_files
from grader.lms.rosters import RosterEntry
from grader.model.errors import BadInput
from tests.fixtures.gradebook_importers import import_into_canvas, import_into_moodle, rows_of

ADA = RosterEntry(1, "Ada Müller", email="ada@example.edu", username="ada", student_id="007", canvas_id="11")
BOB = RosterEntry(2, "Bob Li", email="bob@example.edu", canvas_id="12")
CY = RosterEntry(3, "Cy Ng", username="cy", canvas_id="13")


@pytest.mark.parametrize("known", [100, None])
def test_canvas_gets_the_same_share_of_its_own_points(known):
    column = Column("a", "Lab (77)", 3, known, is_existing=True)
    (data,) = gradebook_files("canvas", [column], [Line(ADA, [3.0]), Line(BOB, [2.0]), Line(CY, [3.3])]).values()
    assert list(import_into_canvas(data, {"Lab (77)": 100}, {}).values()) == [100, 66.67, 110]


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("blackboard", "Lab [Total Pts: 1,000 Score] |5150"),
        ("brightspace", "Lab Points Grade <Numeric MaxPoints:1000>"),
    ],
)
def test_a_heading_that_has_the_points_is_enough(name, heading):
    (data,) = gradebook_files(name, [Column("a", heading, 10, is_existing=True)], [Line(ADA, [9.5])]).values()
    assert "950" in rows_of(data)[1]


def test_moodle_gets_no_grades_for_a_column_of_unknown_points():
    with pytest.raises(BadInput, match="how many points `Lab` has in Moodle"):
        gradebook_files("moodle", [Column("a", "Lab", 10, is_existing=True)], [Line(ADA, [9.5])])


COLUMNS = [Column(key, key.upper(), 10) for key in "abcd"]
LINES = [
    Line(ADA, [9.0, 0.0, "pending", "missing"]),
    Line(BOB, ["missing", "pending", "excused", "missing"]),
    Line(CY, [1.0, 2.0, 3.0, "pending"]),
]


def test_no_grade_that_canvas_holds_is_cleared():
    before = {(key, heading): 5.0 for key in ("11", "12", "13") for heading in "ABCD"}
    files, held = gradebook_files("canvas", COLUMNS, LINES), dict(before)
    for data in files.values():
        import_into_canvas(data, dict.fromkeys("ABCD", 10), held)
    given = {("11", "A"): 9, ("11", "B"): 0, ("12", "C"): "EX", ("13", "A"): 1, ("13", "B"): 2, ("13", "C"): 3}
    assert (list(files), held) == (["a+b", "c"], before | given)
    (whole,) = gradebook_files("canvas", COLUMNS, LINES, blanks=True).values()
    assert import_into_canvas(whole, {"A": 10}, {})["12", "A"] is None


def test_moodle_can_map_any_id_column_that_a_file_has():
    lines = [
        Line(ADA, [1.0]),
        Line(BOB, [2.0]),
        Line(CY, [3.0]),
        Line(RosterEntry(4, "Di", email="d@e.f"), ["missing"]),
    ]
    files = gradebook_files("moodle", COLUMNS[:1], lines)
    assert [rows_of(data)[0][2:-1] for data in files.values()] == [["Email address"], ["Username"]]
    held = import_into_moodle(files["by-email"], "Email address", "A", {})
    assert import_into_moodle(files["by-username"], "Username", "A", held) == {
        ("ada@example.edu", "A"): 1,
        ("bob@example.edu", "A"): 2,
        ("cy", "A"): 3,
    }
    assert list(gradebook_files("moodle", COLUMNS[:1], lines[:2])) == [""]
