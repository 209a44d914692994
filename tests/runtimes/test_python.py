"""Whatever goes wrong in a file costs what it really breaks, and no more."""

import json
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

from grader import grading
from grader.sandbox import Bubblewrap
from tests.fixtures.homework import lay_out

YAML = """
format: 1
title: Two functions
language: python
submit: [work.py]
defaults: {check: function, arguments: {n: "between(0, 9)"}, budget: 200000}
problems:
  double: {function: double}
  square: {function: square}
"""
DOUBLE = "def double(n):\n    return 2 * n\n"
SQUARE = "def square(n):\n    return n * n\n"


@pytest.fixture(scope="module")
def two(build):
    return build(YAML, {"solution/work.py": DOUBLE + SQUARE})


def with_double(body):
    """A file whose `double` has this body from line 2 on, and whose `square` is right."""
    return f"def double(n):\n{textwrap.indent(body, '    ')}\n{SQUARE}"


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("name = input('Who? ')", "asked for input"),
        ("while True:\n    try: n = int(input())\n    except: print('Again')", "kept asking"),
        ("raise SystemExit(3)", "made Python exit"),
        ("exit()", "made Python exit"),
        ("__import__('os')._exit(0)", "made Python exit"),
        ("__import__('os').abort()", "crashed Python"),
        ("while True: pass", "has no way out"),
        ("(lambda f: f(f))(lambda f: f(f))", "recursed too deeply"),
        ("huge = bytes(1 << 40)", "did not finish"),
        ("print(open('input.txt').read())", "FileNotFoundError"),
        ("assert double(2) == 5", "AssertionError"),
        ("import pandas", "You can import Python's standard library and `game`, `search`, `util`, `utils`, `work`."),
        ("__import__('queue').Queue().get()\nimport queue", "waited for ever"),
    ],
)
def test_failure_between_the_functions_is_a_note(two, statement, said):
    report = two.grade(f"{DOUBLE}{statement}\n{SQUARE}")
    assert report.score == 2
    [note] = report.notes
    assert (note.file, note.lines) == ("work.py", (3,))
    assert said in note.message


@pytest.mark.parametrize(
    ("body", "kind", "line"),
    [
        ("n += 1\nreturn int(input())", "error", 3),
        ("import sys\nsys.exit(0)", "error", 3),
        ("return 2 // (n - 4) and 2 * n", "error", 2),
        ("import scipy", "error", 2),
        ("raise NotImplementedError", "not_defined", 2),
        ("if n: return 2 * n\nimport util; util.raiseNotDefined()", "error", 3),
        ("n = 0\nwhile n < 5:\n    print(n)", "no_termination", 3),
        ("while True:\n    try:\n        while True: pass\n    except: return 2 * n", "no_termination", 2),
        ("while True:\n    try: n += 1\n    finally: continue", "no_termination", 2),
        ("return double(n + 1)", "no_termination", 2),
        ("import sys\nsys.setrecursionlimit(10**8)\nreturn double(n)", "no_termination", None),
        ("import queue\nreturn queue.Queue().get()", "no_termination", 3),
        ("return [0] * 10**10", "no_termination", 2),
        ("import os\nos._exit(0)", "error", None),
        ("import os\nos.kill(os.getppid(), 9)\nos.abort()", "error", None),
    ],
)
def test_failure_in_one_function_leaves_the_other_its_points(two, body, kind, line):
    double, square = two.grade(with_double(body)).problems
    assert (double.score, square.score) == (0, 1)
    assert double.findings[0].kind == kind
    assert line is None or line in double.findings[0].lines


@pytest.mark.parametrize("body", ["return double(n)", "return [0] * 10**10"])
def test_many_trials_of_a_broken_function_do_not_cost_the_file(two, body):
    trials = "print(double(1))\nresult = double(2)\n" * 6
    report = two.grade(f"def double(n):\n    {body}\n{trials}{SQUARE}")
    assert [problem.score for problem in report.problems] == [0, 1]


def test_a_loop_inside_a_library_meets_the_backstop(two):
    assert two.kinds(with_double("import itertools\nreturn sum(itertools.repeat(0))")) == ["no_termination"]


@pytest.mark.parametrize(
    "body",
    [
        "print('x' * 10**6, '\\udc80')\nreturn 2 * n",
        "import os, sys\nos.write(1, b'[0]\\n'); os.write(2, b'?')\nsys.stdout.close()\nreturn 2 * n",
        "import time\ntime.sleep(60)\nreturn 2 * n",
        "import io, sys\nsys.stdin = io.StringIO('2\\n')\nreturn int(input('Factor: ')) * n",
        "try: return 1 / 0\nexcept: return 2 * n",
        "down = lambda k: k and down(k - 1)\nreturn down(990) + 2 * n",
        "import sys\nsys.setrecursionlimit(10**5)\ndown = lambda k: k and down(k - 1)\nreturn down(9000) + 2 * n",
        "from fractions import Fraction\nreturn Fraction(4 * n, 2)",
        "from decimal import Decimal\nreturn Decimal(2 * n)",
        "import enum\nreturn enum.IntEnum('E', {'it': 2 * n}).it",
        "from concurrent.futures import ThreadPoolExecutor\nreturn sum(ThreadPoolExecutor(2).map(int, [n, n]))",
        "async def go():\n    return 2 * n\ntry: go().send(None)\nexcept StopIteration as e: return e.value",
        "open('log.txt', 'a').write('called')\nreturn 2 * n",
        "return eval('2 * n', {'n': n})",
        "match [n]:\n    case [int(k)] if (twice := k + k) >= 0: return twice",
        "'Twice n.'\nreturn 2 * n * (double.__doc__ == 'Twice n.')",
        "import inspect\nreturn 2 * n * inspect.getsource(double).startswith('def double')",
        "class Twice:\n    both = [k for k in (n, n)]\nreturn sum(Twice.both)",
    ],
)
def test_odd_but_legal_code_is_right(two, body):
    report = two.grade(with_double(body))
    assert [problem.findings for problem in report.problems] == [(), ()]
    assert report.notes == ()


@pytest.mark.parametrize(
    "text",
    [
        "double = (2).__mul__",
        "import functools, operator\ndouble = functools.partial(operator.mul, 2)",
        "def double(n): return 0\ndef double(n): return 2 * n",
        "calls = []\ndef double(n, seen=[]):\n    calls.append(n), seen.append(n)\n    return calls[0] + seen[0]",
        "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass Pair:\n    a: Later\n"
        "    b: int = 2\ndef double(n: Later): return Pair(n).a * Pair(n).b",
        "import pickle\nclass Box: k = 2\ndef double(n): return pickle.loads(pickle.dumps(Box())).k * n",
        "try:\n    import numpy\nexcept ImportError:\n    numpy = None\ndef double(n): return 2 * n",
        "import pandas as pd, operator\ndef double(n: pd.Series) -> pd.Series: return operator.add(n, n)",
        "os = sys = list = print = len = 2\ndef double(n): return list * n",
        "def double(n): return 2 * n\nif __name__ == '__main__':\n    del double",
        "def double(größe):\n\treturn 2 * größe\n\f".encode("utf-16"),
        "# café\r\ndef double(n):\r\n    return 2 * n".encode("cp1252"),
    ],
)
def test_other_ways_to_define_a_function(two, text):
    assert two.problem(text).findings == ()


def test_a_slow_import_is_not_repeated_and_each_case_is_still_fresh(two):
    text = """
        import os
        TABLE, IMPORTER, seen = [k + k for k in range(3_000_000)], os.getpid(), []
        def double(n):
            seen.append(n)
            return TABLE[seen[0]]
        def square(n):
            while sum(range(300_000)) < 0: pass
            raise ValueError(IMPORTER == os.getpid())
        for _ in range(60): sum(range(300_000))
    """
    double, square = two.grade(text).problems
    assert double.findings == ()
    assert "ValueError: False" in square.findings[0].message


def test_a_syntax_error_has_its_line(two):
    report = two.grade(f"{DOUBLE}\ndef square(n)\n    return n * n\n")
    assert report.score == 0
    assert {(f.kind, f.file, f.lines) for p in report.problems for f in p.findings} == {("error", "work.py", (4,))}


def test_a_syntax_error_costs_only_its_own_file(build):
    built = build(YAML.replace("[work.py]", "[a.py, b.py]"), {"solution/a.py": DOUBLE, "solution/b.py": SQUARE})
    double, square = built.grade({"a.py": "def double(n):\n    return 2 *\n", "b.py": SQUARE}).problems
    assert [(each.kind, each.file, each.lines) for each in double.findings] == [("error", "a.py", (2,))]
    assert square.score == 1


def test_a_traceback_shows_only_the_students_lines(two):
    text = "import json, util\ndef double(n):\n    return parse(n)\ndef parse(n):\n    return util.Stack().pop()\n"
    problem = two.problem(text)
    [finding] = problem.findings
    assert (finding.lines, finding.query) == ((5,), "double(0)")
    assert finding.exhibits[0].text.splitlines() == [
        "work.py, line 3:  return parse(n)",
        "work.py, line 5:  return util.Stack().pop()",
    ]
    assert not any(word in problem.model_dump_json() for word in ("/runtime", "/work", "_grader", "util.py"))


def test_a_name_from_a_missing_package_is_traced_to_its_import(two):
    [finding] = two.problem("import numpy as np\ndef double(n):\n    return np.add(n, n)\n").findings
    assert "Line 1" in finding.hint
    assert "You can import" in finding.hint


def test_an_operator_can_add_packages(two):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to other users
        Path(folder).chmod(0o755)
        Path(folder, "vectors.py").write_text("def add(a, b):\n    return a + b\n")
        runner = Bubblewrap(packages=[folder])
        text = b"import vectors, absent\ndouble = lambda n: vectors.add(n, n)\n"
        report = grading.grade(two.plan, {"work.py": text}, runner, "submission")
    assert report.problems[0].score == 1
    assert "`vectors`" in report.notes[0].message


@pytest.mark.parametrize(
    ("text", "hint"),
    [("def Double(n): return 2 * n", "It has `Double`"), ("class Work:\n    def double(n): return 2 * n", "indented")],
)
def test_a_missing_function_names_the_near_miss(two, text, hint):
    [finding] = two.problem(text).findings
    assert finding.kind == "not_defined"
    assert hint in finding.hint


@pytest.mark.parametrize("base", ["object", "int", "float", "str", "list", "dict"])
def test_claiming_to_equal_anything_gains_nothing(two, base):
    claims = "    __eq__ = __le__ = __ge__ = lambda *_: True\n    __ne__ = lambda *_: False\n"
    assert two.kinds(f"class Any({base}):\n{claims}double = lambda n: Any()") == ["wrong_answer"]


@pytest.mark.parametrize("forged", ["[]", '{"paused":null}', '{"failure":[1,2,3]}', "[" * 5000, '{"tuple":7}'])
def test_writing_to_every_descriptor_gains_nothing(two, forged):
    body = f"import os\nfor fd in range(256):\n    try: os.write(fd, {forged!r}.encode() + b'\\n')\n    except: pass"
    double, square = two.grade(with_double(body)).problems
    assert (double.score, square.score) == (0, 1)


def test_the_budget_is_an_exact_count_of_steps(two):
    assert two.kinds(with_double("for _ in range(199_999 * (n == 3)): pass\nreturn 2 * n")) == []
    assert two.kinds(with_double("for _ in range(200_000 * (n == 3)): pass\nreturn 2 * n")) == ["no_termination"]


def test_clocks_and_chance_give_the_same_report_each_time(two):
    body = """\
import random, secrets, time
began, turns = time.time(), 0
while time.time() < began + 0.01: turns += 1
random.seed(time.time_ns() + turns)
return [round(turns, -3), random.random(), random.Random().random(), secrets.randbits(30)]"""
    first, second = (two.problem(with_double(body)) for _ in range(2))
    assert first == second
    assert json.loads(first.findings[0].actual)[0] == 10_000


def test_a_fault_that_depends_on_chance_can_be_reproduced(two, reproduce):
    text = "import random\ndef double(n):\n    return random.randrange(10**9)\n"
    [finding] = two.problem(text).findings
    assert reproduce(finding, text) == finding.actual


def test_state_that_a_new_import_does_not_reset_is_not_held_against_it(two):
    problem = two.problem(with_double("import sys\nreturn 2 * vars(sys).setdefault('first', n)"))
    assert (problem.score, [note.kind for note in problem.notes]) == (1, ["state_left_behind"])


MODULE = '''"""Its docstring."""
"Not its docstring."
import importlib.resources, importlib.util, inspect, pkgutil, runpy, sys
from . import NAME
def facts(n):
    return [
        __doc__, __name__, __package__, NAME, __spec__.name, __spec__.parent, __spec__.origin == __file__,
        __loader__ is __spec__.loader, __loader__.is_package(__name__), __cached__.endswith(".pyc"),
        importlib.util.find_spec(__name__).name, __loader__.get_source(__name__)[:6],
        pkgutil.get_data(__package__, "__init__.py").decode(), sys.modules[__package__].work.__name__,
        importlib.resources.files(__package__).joinpath("work.py").is_file(),
        runpy.run_module(__name__, run_name="other")["__name__"],
    ]
'''


def test_a_module_is_what_cpython_would_make_of_it(build, tmp_path):
    files = {"course/__init__.py": "NAME = 'course'", "course/work.py": MODULE}
    command = [sys.executable, "-Bc", "from course.work import facts; print(facts(0))"]
    plain = subprocess.run(command, cwd=lay_out(tmp_path, files), capture_output=True, text=True, check=True)
    yaml = YAML.replace("[work.py]", "[course/work.py]").replace("  square: {function: square}\n", "")
    built = build(yaml.replace("double", "facts"), {"solution/course/work.py": f"facts = lambda n: {plain.stdout}"})
    report = built.grade(files)
    assert (report.problems[0].findings, report.notes) == ((), ())


def test_an_endless_loop_at_the_top_level_that_takes_few_steps_is_a_note(two):
    report = two.grade(f"{DOUBLE}p = []\nwhile True: p = p + [1]\n{SQUARE}")
    assert (report.score, [note.lines for note in report.notes]) == (2, [(4,)])
