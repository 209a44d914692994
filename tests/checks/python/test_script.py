"""A file that is run as a command, and judged by what it prints or writes."""

import subprocess
import sys
from pathlib import Path

import pytest

from grader.checks.python.script.comparison import TextEquality
from grader.checks.python.script.runs import Run
from grader.model.errors import BadAssignment
from tests.conftest import as_files
from tests.fixtures.problems.script import GENERATOR, SCRIPT, SUMS, TOTAL


@pytest.fixture
def sums(one_problem):
    return one_problem(SUMS, TOTAL, {"cases.py": GENERATOR})


def shell(finding, folder, files):
    """What a finding's commands print. Only for programs that the tests themselves contain."""
    for name, data in as_files(files).items():
        (folder / name).write_bytes(data)
    path = f"{Path(sys.executable).parent}:/usr/bin:/bin"
    commands = finding.exhibits[-1].text
    done = subprocess.run(["sh", "-c", commands], cwd=folder, env={"PATH": path}, capture_output=True, text=True)
    return done.stdout + done.stderr


READ = "import sys\nfactor = int(sys.argv[1])\n"


@pytest.mark.parametrize(
    "program",
    [
        TOTAL.replace("Number: ", "Next, please? "),
        TOTAL.replace('int(input("Number: "))', 'print("Number: ", end="") or int(input())'),
        f"{READ}_, *rest = map(int, sys.stdin.buffer.read().split())\nprint(f'\\nTotal: {{factor * sum(rest)}}  \\n')",
        f"{READ}import os\nos.write(1, b'Total: %d' % (factor * sum(map(int, open(0).readlines()[1:]))))\nos._exit(0)",
        f"{READ}import threading\ndef main():\n    print('Total:', factor * sum(map(int, list(sys.stdin)[1:])))\n"
        "if __name__ == '__main__':\n    threading.Thread(target=main).start()\n    print('debug', file=sys.stderr)",
        f"{READ}import atexit\natexit.register(print, 'Total:', factor * sum(map(int, list(sys.stdin)[1:])))\nexit(3)",
    ],
    ids=["other prompts", "printed prompts", "blank lines", "descriptors", "a thread", "at exit"],
)
def test_a_right_script_may_read_print_and_end_as_it_likes(sums, program):
    report = sums.grade(program)
    assert (report.score, report.notes) == (1, ())


def test_the_smallest_failure_comes_with_its_command(sums, tmp_path):
    program = TOTAL.replace("sum(numbers)", "sum(numbers[:1])")
    [finding] = sums.problem(program).findings
    assert finding.kind == "wrong_answer"
    assert finding.query.startswith("printf '2\\n")
    assert shell(finding, tmp_path, {"work.py": program}).endswith(f"{finding.actual}\n")
    assert shell(finding, tmp_path, {"work.py": TOTAL}).endswith(f"{finding.expected}\n")


@pytest.mark.parametrize(
    ("program", "kind", "said", "lines"),
    [
        (f"import winreg\n{TOTAL}", "error", "ModuleNotFoundError", (1,)),
        (f"{TOTAL}input()", "error", "more input than there is", (4,)),
        (f"{TOTAL}print(", "error", "cannot be run", (4,)),
        (f"print(1)\n{TOTAL}", "wrong_answer", "debugging", ()),
        (TOTAL.replace("Total", "total"), "wrong_answer", "capital", ()),
        ("def main(): pass", "wrong_answer", "prints nothing", ()),
        ("while True:\n    print('again' * 999)", "no_termination", "went on printing", (2,)),
        ("while True:\n    try: input()\n    except EOFError: pass", "no_termination", "more input", (2,)),
    ],
)
def test_a_wrong_script_is_told_why(sums, program, kind, said, lines):
    [finding] = sums.problem(program).findings
    assert (finding.kind, finding.lines) == (kind, lines)
    assert said in f"{finding.message} {finding.hint}"


def test_a_failing_import_of_an_own_module_ends_the_script(sums):
    [finding] = sums.problem({"work.py": f"import helper\n{TOTAL}", "helper.py": "x = 1\n1 / 0"}).findings
    assert (finding.file, finding.lines) == ("helper.py", (2,))


@pytest.mark.exhaustive
def test_partial_credit_is_measured_from_a_constant(one_problem):
    built = one_problem(f"{SUMS}, credit: cases", TOTAL, {"cases.py": GENERATOR})
    assert built.problem("print('Total: 0')").score == 0
    assert 0 < built.problem(TOTAL.replace("sum(numbers)", "sum(numbers[:2])")).score < 1


COPY = "import sys\nout = open('out.txt', 'w')\nout.write(open(sys.argv[1]).read().upper())\n"
FILES = f"""{SCRIPT}, output: out.txt, ignore: TIME, examples: [
    {{arguments: in/a.txt, files: {{in/a.txt: "it's\\t100%\\n-b\\n"}}}},
    {{arguments: [b.txt], files: {{b.txt: {{from: stored.txt}}}}}}]"""


def test_written_files(one_problem, tmp_path):
    built = one_problem(FILES, COPY, {"stored.txt": "a longer text\r\nof two lines\r\n"})
    assert built.kinds(f"{COPY}print('done')\nout.write('TIME 0.3')") == []
    [finding] = built.problem({"work.py": "pass", "out.txt": "IT'S\t100%\n-B\n"}).findings
    assert finding.message.startswith("`work.py` does not write `out.txt`. It goes wrong like this on 2 of the 2")
    assert shell(finding, tmp_path, {"work.py": COPY}) == "IT'S\t100%\n-B\n"


def test_valid_accepts_any_right_output_and_says_why_not(one_problem):
    solution = "import sys\ndef divides(a, b): return b % a == 0\nprint(int(sys.argv[1]))"
    valid = "divides(int(result), int(arguments[0])), f'{int(result)} leaves a remainder'"
    built = one_problem(f"""{SCRIPT}, examples: ['6', '8'], valid: "{valid}" """, solution)
    assert built.kinds("print(2)") == []
    assert built.problem("print(3)").findings[0].actual == "3\n(3 leaves a remainder)"
    assert built.kinds("print('two')") == ["wrong_answer"]


def test_the_status_counts_only_where_it_is_named(one_problem):
    built = one_problem(f"{SCRIPT}, output: [stderr, status]", "import sys\nsys.exit('Usage')")
    assert built.kinds("import sys\nprint('Usage', file=sys.stderr)\nexit(1)") == []
    assert "status" in built.problem("import sys\nprint('Usage', file=sys.stderr)").findings[0].message


def test_the_command_draws_the_same_chance(one_problem, tmp_path):
    program = "import random\nprint(random.random())"
    [finding] = one_problem(SCRIPT, "print(2)").problem(program).findings
    assert shell(finding, tmp_path, {"work.py": program}).strip() == finding.actual


@pytest.mark.exhaustive
def test_rounding_noise_passes_and_a_tiny_result_does_not(one_problem):
    assert one_problem(SCRIPT, "a = 0.1\nprint(a + 0.2 - 0.3)").kinds("print(0.0)") == []
    assert one_problem(SCRIPT, "a = 0.01\nprint(a ** 8)").kinds("print(0.0)") == ["wrong_answer"]


def test_an_adapter_is_run_in_the_files_place(one_problem):
    adapter = "import sys, work\nif __name__ == '__main__':\n    work.greet(sys.argv[1])"
    keys = f"{SCRIPT}, adapter: glue.py, examples: [Ada]"
    built = one_problem(keys, "def greet(name): print('Hi', name)", {"glue.py": adapter})
    [finding] = built.problem("def greet(name):\n    print('Hi' + len(name))").findings
    assert (finding.query, finding.file, finding.lines) == ("python3 glue.py Ada", "work.py", (2,))


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("keys", "solution", "said"),
    [
        ("check: script, file: wrok.py", "print(1)", "did you mean `work.py`"),
        (f"{SCRIPT}, examples: [007]", "print(1)", "in quotes"),
        (f"{SCRIPT}, output: ../x", "print(1)", "inside the program's folder"),
        (SCRIPT, "open('out.txt', 'w')", "never writes anything to `stdout`"),
        (SCRIPT, "print(input())", "the solution fails on `python3 work.py`"),
        (f"{SCRIPT}, valid: result == 1", "print(1)", "`valid` refuses"),
        (f"{SCRIPT}, inputs: 'cases.py:text'", "print(1)", "Return a tuple of arguments"),
    ],
)
def test_an_authors_mistake(one_problem, keys, solution, said):
    with pytest.raises(BadAssignment, match=said):
        one_problem(keys, solution, {"cases.py": "def text(random, size): return 'a'"})


@pytest.mark.parametrize(
    ("settings", "expected", "actual", "is_same"),
    [
        ({}, "a\nb\n", "a \r\nb", True),
        ({}, "a\nb\n", "a\n\nb\n", False),
        ({}, "a\n", " a\n", False),
        ({}, "p=0.3", "p=0.30000000000000004", True),
        ({}, "0.00", "-0.00", True),
        ({}, "1.50", "-1.50", False),
        ({}, "3.10", "3.1", False),
        ({}, "3", "3.0", False),
        ({}, "1" * 20, "1" * 19 + "2", False),
        ({"has_tolerance": True}, "3.10", "3.1", True),
        ({"how": "words"}, "a b\nc", "a\nb  c", True),
        ({"how": "bag"}, "a\nb\nb", "b\na\nb", True),
        ({"how": "bag"}, "a\nb\nb", "b\na", False),
        ({"how": "exact"}, "a\n", "a", False),
    ],
)
def test_comparisons(settings, expected, actual, is_same):
    assert TextEquality(**settings).same(expected, actual) is is_same


def test_any_text_stays_text_in_a_command(tmp_path):
    odd = "-n $(touch x) `y` 'z' \\n %s \t\x1b é"
    command = Run(arguments=(odd, ""), stdin=f"{odd}\n").command("show.py").replace("python3", sys.executable)
    (tmp_path / "show.py").write_text("import sys\nprint(ascii([*sys.argv[1:], sys.stdin.read()]))")
    done = subprocess.run(["sh", "-c", command], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.strip() == ascii([odd, "", f"{odd}\n"])
