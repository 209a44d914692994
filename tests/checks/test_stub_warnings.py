"""The author hears of a problem whose cases are so few or so alike that a stub nearly passes."""

import pytest

from grader import authoring

PROLOG = """
format: 1
title: Thin
language: prolog
submit: [a.pl]
types:
  one: hello
  even: {generator: even}
defaults: {check: relation, cases: 0}
problems:
  few: {signature: "few(+Word:one, -Length:integer)"}
  rare: {signature: "rare(+N:between(1, 400))"}
  same: {signature: "same(+N:between(0, 50), -M:between(0, 50))"}
  even: {signature: "even(+N:even)"}
  fair: {signature: "fair(+N:between(0, 9))"}
  fact: {signature: "fact(?N:between(0, 9))"}
"""
PREDICATES = """
few(Word, Length) :- atom_length(Word, Length).
rare(N) :- N mod 100 =:= 0.
same(N, M) :- M is min(N, 49).
even(N) :- N mod 2 =:= 0.
fair(N) :- N < 3.
fact(7).
"""
PYTHON = """
format: 1
title: Thin
language: python
submit: [a.py]
problems:
  rare: {check: function, function: rare, arguments: {n: "between(1, 400)"}}
  same: {check: function, function: same, arguments: {n: "between(0, 50)"}}
  few: {check: function, function: same, arguments: {n: "between(49, 50)"}}
  fair: {check: function, function: rare, arguments: {n: "100 | 200 | 300 | 1 | 2 | 3"}}
  tests: {check: pytest, file: hidden/test_a.py}
"""
FUNCTIONS = "def rare(n): return n % 100 == 0\ndef same(n): return min(n, 49)\n"
TESTS = "from a import rare\ndef test_one(): assert not rare(1)\ndef test_two(): assert not rare(2)\n"


@pytest.fixture(scope="module")
def prolog(build):
    return build(PROLOG, {"solution/a.pl": PREDICATES, "support.pl": "even(Size, N) :- N is 2 * Size."})


@pytest.fixture(scope="module")
def python(build):
    return build(PYTHON, {"solution/a.py": FUNCTIONS, "hidden/test_a.py": TESTS})


@pytest.mark.parametrize(
    ("language", "problem", "said"),
    [
        ("prolog", "few", "Only 1 query would be tried"),
        ("prolog", "rare", "always fails is right on 396 of the 400 queries"),
        ("prolog", "same", "hands back its input is right on 50 of the 51 queries"),
        ("prolog", "even", "always succeeds is right on all 9 queries. Make the generator's"),
        ("prolog", "fair", None),
        ("prolog", "fact", None),
        ("python", "few", "Only 2 inputs would be tried"),
        ("python", "rare", "always gives the same answer is right on 396 of the 400 inputs"),
        ("python", "same", "hands back its input is right on 50 of the 51 inputs"),
        ("python", "fair", None),
    ],
)
def test_the_plan_says_what_a_stub_gets_right(request, language, problem, said):
    warnings = request.getfixturevalue(language).plan.problems[problem].warnings
    assert [said in warning for warning in warnings] == ([True] if said else []), warnings


def test_a_stub_is_graded_on_the_authors_own_tests(python):
    [warning] = authoring.stub_warnings(python.assignment, python.plan, python.runner)
    assert "tests: A stub whose functions all return `None` earns 100% of the points" in str(warning)
