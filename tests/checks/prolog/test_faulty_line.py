"""The search for the faulty line of a Prolog program, in each check that has one."""

import pytest

from grader.grading.locating import locate
from tests.conftest import ROOT, as_files

YAML = """
format: 1
title: Slips
language: prolog
submit: [a.pl]
types: {letter: a ; b, person: ann ; bob ; cy}
defaults: {check: relation}
problems:
  total: {signature: "total(+Numbers:list(between(0, 2)), --Sum:integer)", size: 3, cases: 0}
  mean: {signature: "mean(+Numbers:list(between(0, 2), 1, 3), --Mean:integer)", size: 3, cases: 0}
  down: {signature: "down(+N:between(0, 4), --List:list(integer))", cases: 0}
  s: {signature: "s//", tokens: list(letter), size: 4, cases: 0}
  above: {signature: "above(?Old:person, ?Young:person)", databases: [given/small.pl, hidden/large.pl], cases: 0}
  stack: {check: sequence, operations: ["push(+X:letter)", "pop(--X:letter)"], length: 3}
  suite: {check: plunit, file: hidden/a.plt}
"""
TOTAL = "total([], 0).\ntotal([X|Xs], S) :-\n    total(Xs, T),\n    S is T + X.\n"
MEAN = "mean(L, M) :- total(L, S), length(L, N), M is S // N.\n"
DOWN = "down(0, []).\ndown(N, [N|T]) :- N > 0, M is N - 1, down(M, T).\n"
GRAMMAR = "s --> [].\ns --> l, s, r.\nl --> [a].\nr --> [b].\n"
ABOVE = "above(A, B) :- parent(A, B).\nabove(A, B) :- parent(A, C), above(C, B).\n"
STACK = ":- dynamic held/1.\npush(X) :- asserta(held(X)).\npop(X) :- retract(held(X)), !.\n"
FILES = {
    "solution/a.pl": TOTAL + MEAN + DOWN + GRAMMAR + ABOVE + STACK,
    "given/small.pl": "parent(ann, bob).\nparent(bob, cy).\n",
    "hidden/large.pl": "parent(cy, ann).\nparent(cy, bob).\n",
    "hidden/a.plt": """
        :- begin_tests(sums).
        test(none, S == 0) :- total([], S).
        test(one, S == 2) :- total([2], S).
        test(several, S == 6) :- total([1, 2, 3], S).
        :- end_tests(sums).
    """,
}


@pytest.fixture(scope="module")
def slips(build):
    return build(YAML, FILES)


def location(built, program, *ids):
    """Of the first of these problems."""
    files = as_files({built.assignment.submit[0]: program})
    report = built.grade(files, ids)
    assert next(problem for problem in report.problems if problem.id == ids[0]).findings
    return locate(built.plan, files, built.runner, report).get(ids[0])


@pytest.mark.parametrize(
    ("problem", "program", "lines", "kinds"),
    [
        ("total", TOTAL.replace("T + X", "T - X"), (4,), ["`-` changed to `+`"]),
        ("total", TOTAL.replace("total(Xs, T)", "total(Xs, U)"), (3,), ["a variable changed"]),
        ("total", TOTAL.replace("total([], 0).", "% none"), (2,), ["a base case added"]),
        ("down", DOWN.replace("N > 0, ", ""), (2,), ["a guard added"]),
        ("down", DOWN.replace("N > 0", "N > 1").replace("[]", "[0]"), (1, 2), None),
        ("s", GRAMMAR.replace("l, s, r", "l, s, l"), (2,), ["a name changed"]),
        ("above", ABOVE.replace("above(C, B)", "above(B, C)"), (2,), ["two arguments swapped"]),
        ("stack", STACK.replace("asserta", "assertz"), (2,), ["`assertz` changed to `asserta`"]),
        ("suite", TOTAL.replace("[], 0", "[], 1"), (1,), ["a number changed"]),
    ],
)
def test_a_slip_is_repaired_on_its_line(slips, problem, program, lines, kinds):
    found = location(slips, program, problem)
    assert (found.kind, found.lines) == ("repair", lines)
    assert kinds in (None, [edit.kind for edit in found.edits])


def test_a_syntax_error_leaves_the_right_clauses_unsuspected(build):
    folder = ROOT / "tests/cases/lines/syntax-error"
    assert location(build(folder), (folder / "samples/student.pl").read_text(), "band") is None


def test_a_predicate_with_full_marks_is_not_suspected(slips):
    found = location(slips, TOTAL + "mean(L, M) :- total(L, M).\n", "mean", "total")
    assert found is None or found.lines == (5,)


def test_a_fault_that_only_hidden_facts_show_is_not_searched_for(slips):
    assert location(slips, "above(ann, bob).\nabove(bob, cy).\nabove(ann, cy).\n", "above") is None
