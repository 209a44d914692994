"""Typed Python code and commands, and the one that a finding offers."""

import pytest

from grader.checks import python
from grader.checks.base import Bench
from grader.model.material import Material
from grader.model.query import Query
from grader.model.report import Finding, InputText

PROGRAM = """\
def half(n):
    print("halving")
    return 1 / n

def spin():
    print("before")
    while True:
        pass
"""


def ask(runner, text, program=PROGRAM, material=None, **more):
    query = text if isinstance(text, Query) else Query(text=text, **more)
    material = material or Material("python", {}, ("work.py",), (), (), (), {})
    with Bench(material, {"work.py": program.encode()}, runner) as bench:
        return python.ask(bench, query)


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("half(2)", "halving\n0.5"),
        ("from work import half as h\nx = h(4)\n[x]", "halving\n[0.25]"),
        ("x = 1", "(no result, and nothing printed)"),
        ("half(", "'(' was never closed"),
        ("half(0)", 'File "work.py", line 3, in half\n    return 1 / n'),
        ("spin()", "before\nIt is stuck in a loop that has no way out. (work.py, line 7)"),
        ("for n in range(9999): print(n)\n'end'", "… (the rest is not shown)\n'end'"),
        ("input() + open('in/a.txt').read()", "'typedfiled'"),
    ],
)
def test_code_is_answered_as_in_a_notebook(runner, code, answer):
    inputs = (InputText(text="typed\n"), InputText(file="in/a.txt", text="filed"))
    assert answer in ask(runner, code, inputs=inputs)


def test_a_program_that_cannot_be_imported_says_why(runner):
    assert ask(runner, "1", "x = 1\ndef f(:\n").endswith("SyntaxError: invalid syntax. (work.py, line 2)")


def test_a_command_gets_the_starters_other_files_if_it_names_one(runner):
    files = {"starter/try_it.py": b"import work\nprint(work.half(2))", "starter/work.py": b""}
    material = Material("python", files, ("work.py",), (), (), (), {})
    assert ask(runner, "$ python3 try_it.py", material=material) == "halving\n0.5"
    assert ask(runner, "$ ls", material=material) == "work.py"


def test_a_command_that_prints_for_ever_is_cut_short(runner):
    assert ask(runner, "$ python3 work.py", "while True: print('y')").endswith("y\n\n… (the rest is not shown)")


@pytest.mark.parametrize(
    ("problem", "files", "program", "seen"),
    [
        (
            "{check: function, function: f, examples: ['f([3])']}",
            {"solution/work.py": "def f(xs): return xs"},
            "def f(xs): return xs + [7]",
            "7]",
        ),
        (
            '{check: script, file: work.py, examples: [{stdin: "it\'s\\n", files: {a.txt: b}}]}',
            {"solution/work.py": "print(input(), open('a.txt').read())"},
            "print(open('a.txt').read(), input(), 'wrong')",
            "wrong",
        ),
        (
            "{check: pytest, file: starter/test_work.py}",
            {
                "solution/work.py": "def f(): return 1",
                "starter/test_work.py": "from work import f\ndef test_f(): assert f() == 1",
            },
            "def f(): return 2",
            "assert 2 == 1",
        ),
    ],
)
def test_a_findings_query_shows_its_fault(build, runner, problem, files, program, seen):
    built = build(f"format: 1\ntitle: T\nlanguage: python\nsubmit: [work.py]\nproblems:\n  p: {problem}\n", files)
    material = built.assignment.material

    query = python.query_of(built.assignment.problems["p"], built.problem(program).findings[0], material)

    assert seen in ask(runner, query, program, material.public())


@pytest.mark.parametrize(("text", "runs"), [("f([1], k='a')", True), ("solve(csp)  # on 30 variables", False)])
def test_a_query_without_a_snippet_is_offered_only_if_it_needs_nothing_else(text, runs):
    assert bool(python.query_of(None, Finding(kind="error", message="", query=text), None)) == runs
