"""A problem that fails only through another's function says so, and the slip is explained once."""

import pytest

from tests.fixtures.python_checks import changed

PYTHON = """
format: 1
title: Calls
language: python
submit: [a.py]
defaults: {check: function, cases: 0}
problems:
  spread: {function: spread, arguments: {items: "list[between(-2, 2), 1, 3]"}}
  is_flat: {function: is_flat, arguments: {items: "list[between(-2, 2), 1, 3]"}}
  top: {function: top, arguments: {items: "list[between(-2, 2), 1, 2]"}, hidden: false}
"""
PYTHON_SOLUTION = """\
def top(items):
    return max(items)
def spread(items):
    return max(top([item]) for item in items) - min(items)
def is_flat(items):
    return spread(items) == 0
"""
PROLOG = """
format: 1
title: Calls
language: prolog
submit: [a.pl]
defaults: {check: relation, cases: 0}
problems:
  spread: {signature: "spread(+Items:list(between(-2, 2), 1, 3), --Spread:integer)"}
  is_flat: {signature: "is_flat(+Items:list(between(-2, 2), 1, 3))"}
  top: {signature: "top(+Items:list(between(-2, 2), 1, 3), --Top:integer)", hidden: false}
"""
PROLOG_SOLUTION = """\
top(L, T) :- max_list(L, T).
spread(L, S) :- top(L, T), min_list(L, B), S is T - B.
is_flat(L) :- spread(L, S), S =:= 0.
"""
LANGUAGES = {
    "python": (PYTHON, "a.py", PYTHON_SOLUTION, ("max(items)", "max(0, *items)"), ("== 0", "<= 1")),
    "prolog": (PROLOG, "a.pl", PROLOG_SOLUTION, ("max_list(L,", "max_list([0|L],"), ("=:= 0", "=< 1")),
}
LOOPS = {
    "python": ("return max(items)", "while items[0] == -2: items = items + []\n    return max(items)"),
    "prolog": ("top(L, T) :-", "top([-2|L], T) :- !, top([-2|L], T).\ntop(L, T) :-"),
}
both = pytest.mark.parametrize("language", LANGUAGES)


def traced(report):
    notes = ((problem.id, note) for problem in report.problems for note in problem.notes)
    return {id_: note.message for id_, note in notes if note.kind == "through_another_problem"}


@both
@pytest.mark.parametrize("is_loop", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_a_chain_of_callers_points_at_the_one_slip(build, language, is_loop):
    yaml, file, solution, slip, _ = LANGUAGES[language]
    report = build(yaml, {f"solution/{file}": solution}).grade(
        changed(solution, *(LOOPS[language] if is_loop else slip))
    )
    assert traced(report).keys() == {"spread", "is_flat"}
    assert all("See `top` for the cause" in message for message in traced(report).values())
    explained = [problem.id for problem in report.problems if any(finding.exhibits for finding in problem.findings)]
    assert explained == ["top"]
    assert all(problem.score == 0 and problem.findings[0].query for problem in report.problems)


@both
def test_a_caller_with_a_slip_of_its_own_keeps_its_explanation(build, language):
    yaml, file, solution, slip, own_slip = LANGUAGES[language]
    report = build(yaml, {f"solution/{file}": solution}).grade(changed(solution, *slip, *own_slip))
    assert traced(report).keys() == {"spread"}
    assert report.problems[1].findings[0].exhibits


@both
def test_a_hidden_problem_is_never_named(build, language):
    yaml, file, solution, slip, _ = LANGUAGES[language]
    built = build(changed(yaml, "hidden: false", "hidden: true"), {f"solution/{file}": solution})
    notes = traced(built.grade(changed(solution, *slip)))
    assert notes.keys() == {"is_flat"}
    assert "top" not in notes["is_flat"]
