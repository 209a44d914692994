"""A notebook's report speaks of cells, and its magics cost nothing."""

import json

from bs4 import BeautifulSoup

from grader.grading.cell_places import notebooks_in, placed
from grader.model.report import Exhibit, Finding
from tests.fixtures.homework import DEEP, RIGHT, lay_out
from tests.fixtures.layouts import notebook

FILES = {"a.py": b"# %% [cell 2]\nx = 1\ny = 2\n# %% [cell 5]\nz = 3\n"}


def test_only_numbers_that_are_the_programs_lines_are_reworded():
    traceback = Exhibit(title="Calls", text="a.py, line 5:  z = 3\nb.py, line 2:  w")
    message, hint = "Lines 2–3 and 5 are suspects.", "See line 4 of the output, and line 3."
    finding = Finding(kind="error", message=message, hint=hint, file="a.py", lines=(2, 3, 5), exhibits=(traceback,))
    found = placed(finding, notebooks_in(FILES))
    assert found.message == "Cell 2, lines 1 and 2, and cell 5, line 1 are suspects."
    assert found.hint == "See line 4 of the output, and cell 2, line 2."
    assert found.exhibits[0].text == "a.py, cell 5, line 1:  z = 3\nb.py, line 2:  w"
    assert [(each.cell, each.line) for each in found.cells] == [(2, 1), (2, 2), (5, 1)]


def test_check_grades_a_notebook_and_places_its_findings(homework, grader):
    setup = "%matplotlib inline\n!pip install networkx"
    faulty = DEEP.replace("frontier.pop()", "frontier.popp()")
    lay_out(homework, {"a.ipynb": notebook(None, setup, RIGHT, "%timeit 1"), "b.ipynb": notebook(None, setup, faulty)})
    line = next(number for number, text in enumerate(faulty.split("\n"), 1) if "popp" in text)

    right, wrong = map(json.loads, grader("check", "paths", "a.ipynb", "b.ipynb", "--json").stdout.splitlines())
    assert (right["score"], right["notes"]) == (right["max_score"], [])
    assert {"cell": 3, "line": line} in wrong["problems"][0]["findings"][0]["cells"]
    assert f"cell 3, line {line} │" in grader("check", "paths", "b.ipynb", "--no-locate", "--html", "b.html").stdout
    page = BeautifulSoup((homework / "b.html").read_text(), "html.parser")
    link = page.select_one(".where a")
    assert link.text == f"cell 3, line {line}" and "popp" in page.select_one(link["href"]).text
    assert [each.text for each in page.select(".listing .cell")] == ["Cell 2", "Cell 3"]


def test_a_syntax_error_stops_only_its_own_cell(homework, grader):
    broken = ["Try it (later", "return 3", "def unfinished():", "def route(problem)\n    pass", "'''open"]
    awaiting = f"{RIGHT}await route(\n    None)"
    lay_out(homework, {"a.ipynb": notebook(*broken, awaiting, *broken), "b.ipynb": notebook("x = 1", broken[3])})
    right, wrong = map(json.loads, grader("check", "paths", "a.ipynb", "b.ipynb", "--json").stdout.splitlines())
    assert (right["score"], wrong["score"]) == (right["max_score"], 0)
    (finding,) = wrong["problems"][0]["findings"]
    assert "SyntaxError: expected ':', in line 1 of this cell" in finding["message"]
    assert finding["cells"] == [{"cell": 2, "line": 1}]
