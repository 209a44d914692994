"""Goals as arguments, and terms taken apart."""

import pytest

YAML = """
format: 1
title: Goals
language: prolog
submit: [goals.pl]
given: [given/facts.pl]
types:
  small: between(0, 2)
  closure: succ ; plus(small) ; near ; const([X, Y]>>(Y is 2 * X))
  order: (<) ; (@>) ; (\\==)
  goal: true ; fail ; p(var) ; p(a) ; p(c) ; (goal, goal) ; \\+ goal
defaults: {check: relation, size: 3}
problems:
  map:
    signature: map(:Closure:closure, +List:list(small), --Mapped:list(integer))
    forbid: [maplist/3]
  chain:
    signature: chain(:Order:order, +List:list(small))
  prove:
    signature: prove(:Goal:goal)
    answers: ordered
    queries: ["prove((p(X), p(Y), \\\\+ X = Y))"]
  blank:
    signature: blank(+Term:term, --Blank:term)
"""
MAP = "map(_, [], []).\nmap(G, [X|Xs], [Y|Ys]) :- call(G, X, Y), map(G, Xs, Ys).\n"
CHAIN = "chain(G, L) :- forall(nextto(A, B, L), call(G, A, B)).\n"
FILES = {
    "given/facts.pl": "p(a). p(b).\nnear(X, X).\nnear(X, Y) :- Y is X + 1.\n",
    "solution/goals.pl": MAP + CHAIN + "prove(G) :- call(G).\nblank(T, B) :- functor(T, F, N), functor(B, F, N).\n",
}
PROVE = """
prove((A, B)) :- !, prove(A), prove(B).
prove(\\+ A) :- !, \\+ prove(A).
prove(G) :- predicate_property(G, built_in), !, G.
prove(G) :- clause(G, Body), prove(Body).
"""


@pytest.fixture(scope="module")
def goals(build):
    return build(YAML, FILES)


@pytest.mark.parametrize(
    ("problem", "program"),
    [
        ("map", ":- module(goals, [map/3]).\n:- meta_predicate map(2, +, -).\n" + MAP),
        ("map", MAP.replace("call(G, X, Y)", "G =.. L, append(L, [X, Y], M), H =.. M, H")),
        ("map", "near(_, nothing).\n" + MAP),
        ("chain", "chain(_, []).\nchain(_, [_]).\nchain(G, [A, B|T]) :- H =.. [G, A, B], H, chain(G, [B|T])."),
        ("prove", PROVE),
        ("blank", "blank(T, B) :- T =.. [F|As], same_length(As, Vs), B =.. [F|Vs]."),
    ],
)
def test_right_programs(goals, problem, program):
    assert goals.problem(program, problem).findings == ()


@pytest.mark.parametrize(
    ("problem", "program", "kind", "query"),
    [
        ("map", MAP.replace("Y), ", "Y), !, "), "missing_answer", "map(near, [0], Mapped)"),
        ("map", MAP.replace("call(G, X, Y)", "H =.. [G, X, Y], H"), "error", "map(plus(0), [0], Mapped)"),
        ("map", "map(G, A, B) :- H =.. [maplist, G, A, B], H.", "forbidden", "map(near, [], Mapped)"),
        ("chain", CHAIN.replace("G, A, B", "G, B, A"), "wrong_answer", "chain(<, [1, 0])"),
        ("prove", PROVE.replace("clause(G, Body)", "once(clause(G, Body))"), "missing_answer", "prove(p(A))"),
        ("prove", PROVE.replace("prove(A), prove(B)", "prove(B), prove(A)"), "wrong_order", "prove((p(A), p(B)))"),
        ("prove", "prove(G) :- \\+ \\+ G.", "wrong_answer", "prove(p(A))"),
        ("blank", "blank(T, T).", "missing_answer", "blank(f([]), Blank)"),
        (
            "blank",
            "blank(T, B) :- T =.. [F|As], same_length(As, Vs), maplist(=(_), Vs), B =.. [F|Vs].",
            "missing_answer",
            "blank([[]], Blank)",
        ),
    ],
)
def test_wrong_programs(goals, problem, program, kind, query):
    assert (kind, query) in [(finding.kind, finding.query) for finding in goals.problem(program, problem).findings]
