"""Answers are compared by what they stand for."""

import pytest

YAML = """
types:
  letter: a ; b ; c
  digit: between(0, 3)
  nat: z ; s(nat)
problems:
  other: {signature: "other(?A:letter, ?B:letter)"}
  first: {signature: "first(?Item:letter, +List:list(letter))"}
  any: {signature: "any(+N:digit, ?Item:letter)", duplicates: none}
  less: {signature: "less(?A:digit, ?B:digit)"}
  nat: {signature: "nat(?N:nat)"}
  join: {signature: "join(?A:list(letter), ?B:list(letter), ?Both:list(letter))", size: 3}
  third: {signature: "third(+N:digit, --Part:float)"}
  pair: {signature: "pair(+Item:letter, --Pair:term)"}
"""
SOLUTION = """
letter(a). letter(b). letter(c).
other(A, B) :- letter(A), letter(B), A \\== B.
first(Item, [Item|_]).
any(_, Item) :- letter(Item).
less(A, B) :- between(0, 3, A), between(0, 3, B), A < B.
nat(z).
nat(s(N)) :- nat(N).
join([], B, B).
join([X|A], B, [X|Both]) :- join(A, B, Both).
third(N, Part) :- Part is N / 3.0.
pair(Item, Item-_).
"""
CLPFD = ":- use_module(library(clpfd)).\n"


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION)


@pytest.mark.parametrize(
    ("problem", "program"),
    [
        ("other", "other(A, B) :- dif(A, B)."),
        ("other", "other(A, B) :- member(B, [c, b, a]), dif(A, B)."),
        ("other", "other(A, B) :- when(ground(A-B), A \\== B)."),
        ("other", "other(A, B) :- freeze(A, freeze(B, A \\== B))."),
        ("any", "any(_, _)."),
        ("less", CLPFD + "less(A, B) :- B #= A + Gap, Gap in 1..3, A in 0..3, B in 0..3."),
        ("less", CLPFD + "less(A, B) :- [A, B] ins 0..3, A #< B, labeling([down], [B, A])."),
        ("nat", "nat(s(N)) :- odd(N).\nnat(z).\nnat(s(N)) :- even(N).\neven(z).\neven(s(s(N))) :- even(N).\n"
                "odd(s(z)).\nodd(s(s(N))) :- odd(N)."),
        ("nat", "nat(_)."),
        ("join", "join(A, B, Both) :- append(A, B, Both)."),
        ("join", "join(A, B, Both) :- foldl(step, A, Both, B).\nstep(X, [X|Rest], Rest)."),
        ("third", "third(N, Part) :- Part is N * (1 / 3.0)."),
        ("third", "third(N, Part) :- Part is N rdiv 3."),
        ("third", "third(N, Part) :- Part is N / 3 + 1.0e-13."),
        ("pair", "pair(Item, Pair) :- Pair =.. [-, Item, _Anything]."),
    ],
)  # fmt: skip
def test_another_way_to_say_the_same_is_right(built, problem, program):
    assert built.kinds(program, problem) == []


@pytest.mark.parametrize(
    ("problem", "program", "kind", "query"),
    [
        ("other", "other(A, B) :- dif(A, B), dif(A, c).", "missing_answer", "other(A, B)"),
        ("other", "other(A, B) :- \\+ A == B.", "wrong_answer", "other(A, B)"),
        ("other", "other(A, B) :- member(A, [a, b, c, d]), dif(A, B).", "wrong_answer", "other(A, B)"),
        ("first", "first(_, [_|_]).", "wrong_answer", "first(Item, [a])"),
        ("any", "any(_, _).\nany(_, b).", "duplicate_answer", "any(0, Item)"),
        ("less", CLPFD + "less(A, B) :- A #\\= B.", "wrong_answer", "less(A, B)"),
        ("less", CLPFD + "less(A, B) :- A #< B.", "wrong_answer", "less(A, 0)"),
        ("less", CLPFD + "less(A, B) :- B #= A + 1, [A, B] ins 0..3.", "missing_answer", "less(A, B)"),
        ("nat", "nat(z).\nnat(s(z)).", "missing_answer", "nat(N)"),
        ("nat", "nat(z).\nnat(s(N)) :- nat(N).\nnat(s(s(z))) :- nat(s(s(z))).", "no_termination", "nat(s(s(z)))"),
        ("nat", "nat(s(N)) :- nat(N).\nnat(z).", "no_termination", "nat(N)"),
        ("third", "third(N, Part) :- Part is N * 0.3333333.", "wrong_answer", "third(1, Part)"),
        ("third", "third(N, N / 3.0).", "wrong_answer", "third(0, Part)"),
        ("pair", "pair(Item, Item-Item).", "missing_answer", "pair(a, Pair)"),
        ("pair", "pair(Item, Pair) :- Pair = Item-Pair.", "wrong_answer", "pair(a, Pair)"),
    ],
)  # fmt: skip
def test_a_difference_in_meaning_is_found_on_the_smallest_query(built, problem, program, kind, query):
    first = built.problem(program, problem).findings[0]
    assert (first.kind, first.query) == (kind, query)


def test_constraints_that_nothing_meets_are_said_to_be_so(built):
    [finding] = built.problem(CLPFD + "less(A, B) :- A #< B.", "less").findings
    assert finding.message.endswith("whose constraints no values of the right types can meet.")


def test_answers_are_shown_as_the_toplevel_prints_them(built):
    [finding] = built.problem("other(A, B) :- dif(A, B), dif(A, c).", "other").findings
    assert finding.expected.startswith("A = a, B = b ;\nA = a, B = c ;\n")
    assert finding.actual == "dif(A, B), dif(A, c)."
