"""Every Prolog check compares numbers in the same way."""

import pytest

HEADER = "format: 1\ntitle: Numbers\nlanguage: prolog\nsubmit: [work.pl]\nproblems:\n"
CHECKS = """\
  relation: {check: relation, signature: 'f(+N:between(7, 9), --X:term)'}
  efficiency: {check: efficiency, query: 'f(Size, X)', sizes: [7, 8, 9]}
  sequence: {check: sequence, operations: ['f(+N:between(7, 9), --X:term)'], length: 2, cases: 0}
"""
NOISE = "X is 0.1 * N + 0.2 * N - 0.3 * N"


def scores(build, problems, solution, program):
    built = build(HEADER + problems, {"solution/work.pl": f"f(N, X) :- {solution}."})
    return {problem.id: problem.score for problem in built.grade(f"f(N, X) :- {program}.").problems}


@pytest.mark.parametrize(
    ("solution", "program", "right"),
    [
        ("Y is N / 11, X = N-Y", "Y is N * (1 / 11) * (1 + 1.0e-12), X = N-Y", True),
        ("Y is N / 11, X = N-Y", "Y is N / 11 + 1.0e-6, X = N-Y", False),
        ("Y is N / 11, X = N-Y", "Y is N / 11, M is float(N), X = M-Y", False),
        ("X is N * 2", "X is N * 2.0", False),
        ("X is N * 2.0", "X is N * 2", True),
        ("X is 0.01 ** N", "X is 1 / 100.0 ** N", True),
        ("X is 0.01 ** N", "X = 0.0", False),
        ("X is 0.01 ** N", "X is 0.02 ** N", False),
        (NOISE, "X = 0.0", True),
        (NOISE, "X is 0.3 * N - 0.2 * N - 0.1 * N", True),
        ("X is 0.0 * N", NOISE, True),
        ("X is 0.0 * N", "X = 1.0e-6", False),
    ],
)
def test_all_checks_agree(build, solution, program, right):
    assert scores(build, CHECKS, solution, program) == dict.fromkeys(("relation", "efficiency", "sequence"), right)


@pytest.mark.parametrize(
    ("program", "right"), [("X is 1 / 100.0 ** N", True), ("X is round(0.01 ** N * 1e12) / 1e12", False)]
)
def test_tiny_results_count_beside_ordinary_ones(build, program, right):
    problem = "  only: {check: relation, signature: 'f(+N:between(0, 9), --X:float)'}"
    assert scores(build, problem, "X is 0.01 ** N", program) == {"only": right}


@pytest.mark.parametrize(("program", "right"), [("X = [1.0, 1]-N", True), ("M is float(N), X = [1, 1]-M", False)])
def test_only_the_float_in_a_type_may_be_another_kind_of_number(build, program, right):
    problem = "  only: {check: relation, signature: 'f(+N:between(0, 3), --X:(list(float)-integer))'}"
    assert scores(build, problem, "X = [1, 1]-N", program) == {"only": right}


@pytest.mark.parametrize("tolerance", ["1.0e-3", "{absolute: 0.002}"])
@pytest.mark.parametrize(("digits", "right"), [(1000, True), (10, False)])
def test_the_author_can_set_a_tolerance(build, tolerance, digits, right):
    line = "'f(+N:between(2, 5), --X:float)'"
    problems = (
        f"  relation: {{check: relation, signature: {line}, tolerance: {tolerance}}}\n"
        f"  sequence: {{check: sequence, operations: [{line}], length: 2, cases: 0, tolerance: {tolerance}}}"
    )
    found = scores(build, problems, "X is sqrt(N)", f"X is round(sqrt(N) * {digits}) / {digits}")
    assert found == {"relation": right, "sequence": right}
