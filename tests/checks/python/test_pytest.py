"""An instructor's own pytest file."""

import pytest

from grader.model.errors import BadAssignment

SOLUTION = "def half(n):\n    return n // 2\ndef twice(n):\n    return 2 * n\n"
FILES = {
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef seven():\n    return 7\n",
    "tests/test_work.py": """
        import pytest
        from work import half, twice

        @pytest.mark.parametrize("n", [0, 4, 5])
        def test_half(n):
            assert half(n) == n // 2

        class TestTwice:
            def test_seven(self, seven, capsys, tmp_path):
                assert twice(seven) == pytest.approx(14)

            def test_refuses_none(self):
                with pytest.raises(Exception):
                    twice(None)
    """,
}
KEYS = "check: pytest, file: tests/test_work.py, budget: 10000"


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
    assert finding.query == "pytest test_work.py::test_half[5]"
    assert "assert 2.5 == (5 // 2)" in finding.actual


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
