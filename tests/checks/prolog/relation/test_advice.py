"""Advice is a note with a line, and a finding only where it is required."""

import pytest

YAML = """
types:
  digit: between(0, 3)
problems:
  max: {signature: "max(+A:digit, +B:digit, --Max:digit)"}
  odd: {signature: "odd(?N:digit)"}
  size: {signature: "size(+List:list(digit), --Size:integer)"}
  strict:
    signature: "max(+A:digit, +B:digit, --Max:digit)"
    require: [red_cut, singleton, choice_point]
"""
SOLUTION = """
max(A, B, Max) :- Max is max(A, B).
odd(N) :- between(0, 3, N), N mod 2 =:= 1.
size(List, Size) :- length(List, Size).
"""


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION)


@pytest.mark.parametrize(
    ("problem", "program", "notes"),
    [
        ("max", "max(A, B, M) :- ( A >= B -> M = A ; M = B ).", []),
        ("max", "max(A, B, A) :- A >= B, !.\nmax(A, B, B) :- A < B.", []),
        ("max", "max(A, B, M) :- A >= B,\n    !, M = A.\nmax(_, B, B).", [("red_cut", 2)]),
        ("max", "max(A, B, A) :- A >= B, !.\nmax(_, B, B).", [("unsteadfast_cut", 1)]),
        ("max", "max(A, B, B) :- A < B, !.\nmax(A, B, A) :- A >= B.\nmax(_, _, _) :- fail.", [("choice_point", 2)]),
        ("max", "max(A, B, A) :- A >= B.\nmax(A, B, B) :- A =< B.", [("duplicate_answer", 1), ("choice_point", 1)]),
        ("odd", "odd(N) :- between(0, 3, N), \\+ member(N-_, [0-a, 2-b]).", []),
        ("odd", "odd(N) :-\n    \\+ member(N, []),\n    member(N, [1, 3]).", [("unbound_negation", 2)]),
        ("odd", "odd(N) :- ( \\+ ground(N) -> member(N, [1, 3]) ; memberchk(N, [1, 3]) ).", []),
        ("odd", "odd(N) :- not((atom(N) ; is_list(N))), between(0, 3, N), N mod 2 =:= 1.", []),
        ("odd", "odd(N) :- \\+ (integer(N), N < 0), between(0, 3, N), N mod 2 =:= 1.", []),
        ("odd", "odd(N) :-\n    \\+ (atom(N) ; member(N, [])),\n    member(N, [1, 3]).", [("unbound_negation", 2)]),
        ("odd", "odd(N) :- \\+ \\+ N = N, between(0, 3, N), N mod 2 =:= 1.", []),
        ("size", "size([], 0).\nsize([_|T], S) :- size(T, R), S is R + 1.", []),
        ("size", "size([], 0).\nsize([_|T], S) :- size(T, R),\nN = R + 1, S is N.", [("unevaluated_arithmetic", 3)]),
        ("size", "size(L, S) :- P = 1-L, P = _-M, length(M, S).", []),
        ("size", ":- dynamic asked/1.\nsize(L, S) :- length(L, S),\n    assertz(asked(L)).", [("state_left", 3)]),
        ("size", ":- dynamic n/1.\nsize(L, S) :- length(L, N), assertz(n(N)), retract(n(S)).", []),
        ("size", "size([], 0) :- !.\nsize([_], 1) :- !.\nsize([_, X|T], S) :- size([X|T], R), S is R + 1.", []),
        ("odd", "odd(1).\nodd(3) :- odd(1).", []),
    ],
)  # fmt: skip
def test_notes_on_right_programs(built, problem, program, notes):
    report = built.problem(program, problem)
    assert report.findings == ()
    assert [(note.kind, *note.lines) for note in report.notes] == notes


def test_notes_on_wrong_programs(built):
    assert [
        note.kind for note in built.problem("size([], 0).\nsize([_|T], S) :- size(T, R), S = R + 1.", "size").notes
    ] == ["unevaluated_arithmetic"]
    assert [note.kind for note in built.problem("odd(1).\nodd(N) :- odd(M), N is M + 2, N < 4.", "odd").notes] == [
        "left_recursion"
    ]


def test_a_pair_of_numbers_is_not_taken_for_arithmetic(built):
    assert built.problem("size(_, S) :- first(0-0, S).\nfirst(S-_, S).", "size").notes == ()


def test_required_advice_is_a_finding_that_halves_the_score(built):
    problem = built.problem("max(A, B, M) :- A >= B, !, M = A.\nmax(A, B, B).\nother(Unused).", "strict")
    assert [(finding.kind, finding.lines) for finding in problem.findings] == [("singleton", (2,)), ("red_cut", (1,))]
    assert (problem.score, problem.notes) == (0.5, ())
    assert built.problem(SOLUTION + "other(Unused).", "strict").score == 1
