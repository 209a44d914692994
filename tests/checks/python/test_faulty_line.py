"""Each check's wrong programs get their faulty line."""

import json

import pytest

from grader.checks.python._edits import Source, repairs
from grader.grading.locating import locate
from grader.model.edits import edited
from tests.fixtures.homework import DEEP, RIGHT, lay_out
from tests.fixtures.layouts import notebook
from tests.fixtures.problems.adapter import BOX, GLUE
from tests.fixtures.problems.adapter import KEYS as ADAPTED
from tests.fixtures.problems.csp import USUAL
from tests.fixtures.problems.formulation import KEYS as FORMULATION
from tests.fixtures.problems.formulation import QUEENS
from tests.fixtures.problems.game import AGENT
from tests.fixtures.problems.pytest_suite import FILES as TESTS
from tests.fixtures.problems.pytest_suite import KEYS as PYTEST
from tests.fixtures.problems.pytest_suite import SOLUTION as HALVES
from tests.fixtures.problems.script import GENERATOR, SUMS, TOTAL
from tests.fixtures.python_checks import changed

COUNTING = "check: function, function: count, arguments: {numbers: 'list[between(-2, 2)]'}, cases: 0"
COUNT = """\
def count(numbers):
    found = 0
    for number in numbers:
        if number > 0:
            found += 1
    return found
"""
ESTIMATE = """\
def h(state):
    rows = set(state)
    shared = len(state) - len(rows)
    return shared
"""


def located(built, text):
    """The first finding with its location. The search must leave the rest of the report as it is."""
    report = built.grade(text)
    found = report.located(locate(built.plan, {"work.py": text.encode()}, built.runner, report), with_edits=True)
    assert found.score == report.score < report.max_score
    return found.problems[0].findings[0]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.exhaustive)


CHECKS = {
    "function": (COUNTING, COUNT, {}, "number > 0", "number >= 0"),
    "adapter": (ADAPTED, BOX, {"glue.py": GLUE}, "self.n - self.n", "self.n + self.n"),
    "search": (
        "check: search, interface: berkeley, function: route, guarantee: shortest",
        RIGHT,
        {},
        "pop(0)",
        "pop()",
    ),
    "script": (SUMS, TOTAL, {"cases.py": GENERATOR}, ") * sum", ") + sum"),
    "pytest": (PYTEST, HALVES, TESTS, "n // 2", "n / 2"),
    "csp": slow("check: csp, function: settle, task: arc_consistency", USUAL, {}, "if any(", "if all("),
    "game": slow(
        "check: game, algorithm: alpha_beta, interface: berkeley, class: Agent", AGENT, {}, "min(beta", "max(beta"
    ),
    "heuristic": slow(
        "check: heuristic, function: h, space: queens_column, sizes: [4], require: admissible",
        ESTIMATE,
        {},
        ") - len",
        ") + len",
    ),
    "formulation": slow(FORMULATION, QUEENS, {}, "!= i - j", "!= i + j"),
}


@pytest.mark.parametrize(("keys", "solution", "files", "right", "wrong"), CHECKS.values(), ids=CHECKS)
def test_a_slip_is_repaired_on_its_line(one_problem, keys, solution, files, right, wrong):
    line = solution[: solution.index(right)].count("\n") + 1
    finding = located(one_problem(keys, solution, files), changed(solution, right, wrong))
    assert (finding.location.kind, finding.location.file, finding.location.lines) == ("repair", "work.py", (line,))
    assert line in finding.lines


@pytest.fixture(scope="module")
def counting(one_problem):
    return one_problem(COUNTING, COUNT)


def test_a_second_edit_follows_one_that_mends_some_cases(counting):
    text = changed(COUNT, "number > 0", "number >= 0", "found += 1", "found = 1")
    location = located(counting, text).location
    assert location.message == "Two small changes, on line 4 and on line 5, make every case pass."


@pytest.mark.exhaustive
def test_a_loop_that_never_ends_is_repaired(counting):
    text = "def count(numbers):\n    found = at = 0\n    while at < len(numbers):\n        found += numbers[at] > 0\n"
    assert located(counting, f"{text}        at += 0\n    return found\n").location.lines == (5,)


def test_without_a_repair_there_are_suspects_and_they_repeat(counting):
    steps = ("found = str(found)", "found = len(found)", "found = found * found + 7")
    text = changed(COUNT, "+= 1\n", "+= 1\n        else:\n" + "".join(f"{' ' * 12}{step}\n" for step in steps))
    location = located(counting, text).location
    assert (location.kind, location.edits) == ("suspects", None)
    assert "suspects" in location.message
    assert len(location.lines) == 3 and {7, 8, 9} & set(location.lines)
    assert located(counting, text).location == location


def test_the_calls_that_a_test_makes_in_a_loop_are_told_apart(one_problem):
    loop = "for n in range(9):\n        assert count([*range(-1, n)]) == max(0, n - 1)"
    test = f"from work import count\ndef test_all():\n    {loop}\n"
    early = "    if len(numbers) < 3 and sum(numbers) + 1 < 2:\n        return len(numbers) * 0 + 0 * found\n"
    late = "    if found == 5:\n        found = str(numbers)\n"
    text = changed(COUNT, "    for number", f"{early}    for number", "    return found", f"{late}    return found")
    built = one_problem("check: pytest, file: test_count.py", COUNT, {"test_count.py": test})
    assert located(built, text).location.message.startswith("Lines 8, 9 and")


def test_an_edit_that_only_avoids_the_faulty_code_is_no_repair(counting):
    block = "    if len(numbers) == 2:\n        first = numbers.first\n        return first.count + first.rest\n"
    finding = located(counting, changed(COUNT, "    found = 0\n", f"{block}    found = 0\n"))
    assert finding.location.kind == "suspects"
    assert {2, 3} <= set(finding.lines)


def test_no_edit_takes_a_given_function_out_of_its_loop():
    def edited_lines(*body):
        source = Source("def route(states, h):\n    for state in states:\n" + "".join(f"        {x}\n" for x in body))
        return {edited(source.text, [each]).split("\n")[2].strip() for each in repairs(source, source.statements[2])}

    alone = edited_lines("rank = state.cost + h(state)")
    assert "rank = state.cost - h(state)" in alone and "rank = state.cost" not in alone
    assert "rank = state.cost" in edited_lines("rank = state.cost + h(state)", "push(rank + h(state))")


def test_grader_check_prints_the_edit_only_when_asked_and_never_into_a_file(homework, grader):
    (homework / "paths/assignment.yaml").write_text(
        f"format: 1\ntitle: T\nlanguage: python\nsubmit: [paths.py]\nproblems:\n  it: {{{COUNTING}}}\n"
    )
    lay_out(homework, {"paths/solution/paths.py": COUNT, "a.py": changed(COUNT, "> 0", ">= 0")})
    said, edit = "A small change on line 4 makes every case pass.", "`>=` changed to `>`"
    plain = grader("check", "paths", "a.py").stdout
    assert said in plain and edit not in plain
    assert edit in grader("check", "paths", "a.py", "--edits", "--html", "a.html", "--junit", "a.xml").stdout
    for text in ((homework / name).read_text() for name in ("a.html", "a.xml")):
        assert said in text and "changed to" not in text
    assert "location" not in grader("check", "paths", "a.py", "--json").stdout


def test_a_notebooks_faulty_line_is_named_by_its_cell(homework, grader):
    lay_out(homework, {"a.ipynb": notebook(None, "import math", DEEP)})
    report = json.loads(grader("check", "paths", "a.ipynb", "--json", "--locate").stdout)
    [finding] = report["problems"][1]["findings"]
    assert finding["location"]["message"] == "A small change on cell 3, line 4 makes every case pass."
    assert {"cell": 3, "line": 4} in finding["cells"]
