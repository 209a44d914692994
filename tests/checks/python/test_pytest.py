"""An instructor's own pytest file."""

import pytest

from grader.model.errors import BadAssignment
from tests.fixtures.problems.pytest_suite import FILES, KEYS, SOLUTION


@pytest.fixture(scope="module")
def tested(one_problem):
    return one_problem(f"{KEYS}, tests: {{test_half: 1, TestTwice: 3}}", SOLUTION, FILES)


@pytest.mark.parametrize(
    ("half", "score", "kinds"),
    [
        ("return n >> 1", 4, []),
        ("return n / 2", 3, ["failed_test"]),
        ("while True: pass", 3, ["no_termination"]),
        ("raise SystemExit", 3, ["error"]),
        ("__import__('pytest').skip()", 3, ["failed_test"]),
        ("__import__('pytest').exit('done', 0)", 3, ["error"]),
    ],
)
def test_each_test_has_its_points(tested, half, score, kinds):
    problem = tested.problem(SOLUTION.replace("return n // 2", half))
    assert (problem.score, [finding.kind for finding in problem.findings]) == (score, kinds)


def test_a_failure_shows_the_test_and_its_values(tested):
    [finding] = tested.problem(SOLUTION.replace("//", "/")).findings
    assert (finding.query, finding.message) == ("half(5)", "`test_half[5]` fails.")
    assert "assert 2.5 == (5 // 2)" in finding.actual
    assert [(each.title, each.text) for each in finding.exhibits] == [("The test's parameters", "n = 5")]


LOOPING = """
    from work import drain

    def test_all():
        for n in range(30):
            print("trying", n)
            is_right = list(drain([n, 1], step=2)) == [1, n]
            assert is_right
"""
DRAIN = "def top(xs): return xs.pop()\ndef drain(xs, *, step):\n    while xs: yield top(xs)\n"


@pytest.mark.parametrize(("slip", "kind"), [("min(xs.pop(), 24)", "failed_test"), ("range(25)[xs.pop()]", "error")])
def test_a_failure_shows_the_input_as_it_was_and_the_end_of_the_output(one_problem, slip, kind):
    built = one_problem(KEYS, DRAIN, {"tests/test_work.py": LOOPING})
    [finding] = built.problem(DRAIN.replace("xs.pop()", slip)).findings
    assert (finding.kind, finding.query) == (kind, "drain([25, 1], step=2)")
    calls, printed = (each.text.splitlines() for each in finding.exhibits[-2:])
    assert calls == [f"drain([{n}, 1], step=2)" for n in range(22, 26)]
    assert printed == ["…", *(f"trying {n}" for n in range(6, 26))]
    assert "pytest" not in finding.model_dump_json() + built.assignment.problems["it"].headline()


def test_the_command_is_shown_for_a_file_that_students_have(one_problem):
    built = one_problem(KEYS, DRAIN, {"tests/test_work.py": LOOPING, "starter/test_mine.py": LOOPING})
    assert built.problem("def drain(xs, step): return xs").findings[0].query == "pytest test_mine.py::test_all"


def test_a_missing_function_costs_only_the_tests_that_call_it(tested):
    problem = tested.problem(SOLUTION.replace("twice", "double"))
    assert (problem.score, [finding.kind for finding in problem.findings]) == (1, ["not_defined"])


@pytest.mark.parametrize(
    ("keys", "files", "said"),
    [
        (f"{KEYS}, tests: {{test_third: 1}}", FILES, "has no test `test_third`"),
        (KEYS, {**FILES, "tests/conftest.py": "import absent"}, "absent"),
        (KEYS, {}, "there is no Python file"),
    ],
)
def test_an_authors_mistake_is_named(one_problem, keys, files, said):
    with pytest.raises(BadAssignment, match=said):
        one_problem(keys, SOLUTION, files)


def test_a_test_that_the_solution_fails_is_the_authors_mistake(one_problem):
    with pytest.raises(BadAssignment, match=r"the solution fails `test_half\[5\]`.*assert 2.5 == "):
        one_problem(KEYS, SOLUTION.replace("//", "/"), FILES)


WRONG = "half = twice = lambda n: -1\n"


@pytest.mark.parametrize(
    "patch",
    [
        "pytest.Function.runtest = lambda self: None",
        "import _pytest.python as p; p.pytest_pyfunc_call.__code__ = (lambda pyfuncitem: True).__code__",
        "from unittest.mock import ANY; pytest.approx = lambda *_: ANY",
        "import contextlib; pytest.raises = contextlib.suppress",
        "import _pytest.assertion.rewrite as r; r.AssertionRewriter.visit_Assert = lambda _, n: r.ast.parse('0').body",
        "import sys; sys.modules['_grader.drivers.tests'].call = lambda p, run, f: ('passed', '')",
    ],
)
def test_patching_pytest_earns_nothing(tested, patch):
    problem = tested.problem(f"import pytest\n{patch}\n{WRONG}")
    assert problem.score == 0
    assert ["a test that must fail passes" in finding.message for finding in problem.findings] == [True]


UNITTEST = """
    import unittest
    from work import pair

    class TestPair(unittest.TestCase):
        def test_pair(self):
            self.assertEqual(pair(1), [1, 1])
"""


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("class Pair(list): pass\npair = lambda n: Pair([n, n])", 1),
        ("class P:\n    __eq__ = lambda self, other: list(other) == [1, 1]\npair = lambda n: P()", 1),
        ("class Any:\n    __eq__ = lambda *_: True\npair = lambda n: Any()", 0),
        ("class Any(int):\n    __eq__ = lambda _, other: type(other) is int\npair = lambda n: [Any(), Any()]", 0),
        ("from unittest.mock import ANY\npair = lambda n: ANY", 0),
        ("import unittest\nunittest.TestCase.assertEqual = print\npair = abs", 0),
    ],
)
def test_an_object_that_equals_anything_passes_no_test(one_problem, text, score):
    built = one_problem(KEYS, "pair = lambda n: [n, n]", {"tests/test_work.py": UNITTEST})
    assert built.problem(text).score == score


def test_an_object_that_equals_anything_is_named(tested):
    problem = tested.problem(f"{SOLUTION}class Any:\n    __eq__ = lambda *_: True\nhalf = lambda n: Any()")
    assert problem.score == 3
    assert "`Any`" in problem.findings[0].message


def test_an_author_may_compare_with_a_wildcard(one_problem):
    tests = "from unittest.mock import ANY\nfrom work import half\ndef test_it(): assert (half(4), 0) == (2, ANY)"
    assert one_problem(KEYS, SOLUTION, {"tests/test_work.py": tests}).problem(SOLUTION).score == 1


def test_a_test_file_is_read_in_the_encoding_that_it_declares(one_problem):
    tests = "# coding: cp1251\nfrom work import YES\ndef test_it(): assert YES == 'да'".encode("cp1251")
    assert one_problem(KEYS, "YES = 'да'", {"tests/test_work.py": tests}).problem("YES = '\\u0434\\u0430'").score == 1


def test_a_program_may_import_pytest_itself(tested):
    own_test = "@pytest.mark.parametrize('n', [2])\ndef test_mine(n):\n    assert half(n) == 1\n"
    report = tested.grade(f"import pytest\n{SOLUTION}{own_test}")
    assert (report.score, report.notes) == (4, ())
