"""`grader new` on Python solutions as courses have them."""

import ast

import pytest

from grader import spec
from grader.authoring.drafting.python import types
from grader.authoring.drafting.python.solution import Solution
from grader.authoring.drafting.python.starter import starter
from tests.fixtures.homework import lay_out

PEGS = '''
    """Two players fill a row."""
    from functools import cache

    MARKS = ("L", "R")  # who moves first comes first
    FREE = None

    def start():
        """The empty row."""
        return [[FREE] * 2, [FREE] * 2]

    def free(grid):
        """The free places."""
        return {(i, j) for i in (0, 1) for j in (0, 1) if grid[i][j] is FREE}

    def place(grid, spot):
        """The grid after a move."""
        if spot not in free(grid):
            raise ValueError(spot)
        rows = [list(row) for row in grid]
        rows[spot[0]][spot[1]] = MARKS[len(free(grid)) % 2]
        return rows

    @cache
    def count(frozen):
        return sum(count(tuple(map(tuple, place(frozen, spot)))) for spot in free(frozen)) or 1

    def games(grid):
        """How many games follow."""
        return count(tuple(map(tuple, grid)))
'''


@pytest.fixture
def drafted(tmp_path, monkeypatch, grader):
    monkeypatch.chdir(tmp_path)

    def drafted(text):
        lay_out(tmp_path, {"work.py": text})
        result = grader("new", "work.py", "--yes")
        assert result.exit_code == 0, result.output
        return spec.load(spec.read_folder("work"), ""), result.stdout

    return drafted


def test_a_game_gets_the_positions_that_the_solution_reaches(drafted):
    assignment, said = drafted(PEGS)
    problems = assignment.problems
    assert list(problems) == ["start", "free", "place", "games"]
    assert problems["free"].arguments == {"grid": "list[list['L' | 'R' | None, 2, 2], 2, 2]"}
    assert (problems["free"].compare, problems["place"].raises, problems["games"].credit) == (
        "set",
        ("ValueError",),
        "cases",
    )
    tables = ast.parse(assignment.files["cases.py"]).body
    calls = {each.targets[0].id: ast.literal_eval(each.value) for each in tables if isinstance(each, ast.Assign)}
    assert len(calls["FREE_CALLS"]) == 35  # all that can be reached
    assert {type(grid) for (grid,) in calls["FREE_CALLS"]} == {list}
    assert any(grid[i][j] for grid, (i, j) in calls["PLACE_CALLS"])
    assert assignment.files["starter/work.py"].startswith(b'MARKS = ("L", "R")\nFREE = None\n\n\ndef start():')
    assert b"cache" not in assignment.files["starter/work.py"]
    assert assignment.statement.startswith("Two players fill a row.")
    assert "work/assignment.yaml:6: Not graded, and not in the starter: `count`." in said


def test_annotations_docstrings_and_the_main_block_are_used(drafted, grader):
    assignment, said = drafted('''
        from typing import Optional
        def first(words: list[str]) -> Optional[str]:
            """
            >>> first(["pear", "fig"])
            'pear'
            """
            return words[0] if words else None
        def mean(values):
            """For example, mean([1.5, 2.5]) is 2.0."""
            return sum(values) / len(values)
        def degree(graph, node):
            """Its number of neighbours."""
            return len(graph[node])
        if __name__ == "__main__":
            print(degree({"a": ["b"], "b": []}, node="a"), degree({"c": []}, "c"))
            input()
    ''')
    first, mean, degree = assignment.problems.values()
    assert (first.arguments, first.examples) == ({"words": "list[str]"}, ("first(['pear', 'fig'])",))
    assert (mean.arguments, mean.examples) == ({"values": "list[float, 1, 8]"}, ("mean([1.5, 2.5])",))
    assert (degree.arguments, degree.examples[0]) == (None, "degree({'a': ['b'], 'b': []}, 'a')")
    assert "zero and empty ones are left out" in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("def ages(people): return {name: each['age'] for name, each in people.items()}", "has no attribute 'items'"),
        ("import absent\ndef ages(people): return people", "No module named 'absent'"),
        ("class Town:\n    def __init__(self, people): ...\n    def ages(self): return 1", "several calls"),
    ],
)
def test_what_cannot_be_worked_out_is_a_question_and_verify_names_it(drafted, grader, text, cause):
    assignment, said = drafted(text)
    assert cause in said
    assert b"  # TODO: What is it called with?" in assignment.files["assignment.yaml"]
    assert b"to return (people,)" in assignment.files["cases.py"]
    assert grader("verify", "work", "--no-mutants").exit_code == 2


def test_a_file_without_functions_is_a_script_and_has_no_starter(drafted):
    assignment, said = drafted("n = int(input())\nprint(2 * n)")
    assert [each.check for each in assignment.problems.values()] == ["script"]
    assert "What arguments and input does it get?" in said
    assert list(assignment.public_files()) == ["README.md"]


@pytest.mark.parametrize(
    ("annotation", "written"),
    [
        ("typing.Optional[Sequence[Row]]", "list[tuple[int, ...]] | None"),
        ("'Mapping[str, Person]'", "dict[str, {'age': int}]"),
        ("Union[Literal['a', 1], float]", "'a' | 1 | float"),
        *[(unknown, None) for unknown in ("list", "Callable[[int], int]", "Loop", "'not a type'")],
    ],
)
def test_annotations(annotation, written):
    solution = Solution("a.py", "Row = Tuple[int, ...]\nLoop = list['Loop']\nclass Person(TypedDict):\n    age: int")
    assert types.annotated(ast.parse(annotation, mode="eval").body, solution) == written


def test_the_starter_keeps_constants_and_gives_no_code_away():
    text = """\
import math, os
from enum import Enum
class Side(Enum):
    LEFT = 1
ROOT = math.sqrt(2)
def secret(n): return n + 1
TABLE = [secret(n) for n in range(3)]
SHORT = TABLE[:1]
_memo, = [{}]
quick = lambda n: n + 1
name = input()
def f(side: Side, n=ROOT, *, k=SHORT): return secret(n)
"""
    written = starter(Solution("a.py", text), ["f"], [])
    assert written.startswith("import math, os\nfrom enum import Enum\n\nclass Side(Enum):\n    LEFT = 1\nROOT = ")
    assert written.endswith("sqrt(2)\n\n\ndef f(side: Side, n=ROOT, *, k=None):\n    raise NotImplementedError\n")
