"""`partial`: queries with partly bound terms and shared variables."""

import pytest

YAML = """
format: 1
title: Partly bound
language: prolog
submit: [partial.pl]
types:
  letter: a ; b
  tree: leaf ; node(tree, letter, tree)
defaults: {check: relation, size: 3, partial: true}
problems:
  differ:
    signature: differ(?A:letter, ?B:letter)
  mirror:
    signature: mirror(?Tree:tree, ?Mirrored:tree)
    precondition: ground(Tree) ; ground(Mirrored)
  last: &last
    signature: final(+List:list(letter), ?Pair:letter-letter)
  plain: {<<: *last, partial: false}
  without:
    signature: without(?Item:letter, ?List:list(letter))
    precondition: is_list(List)
"""
MIRROR = "mirror(leaf, leaf).\nmirror(node(L, X, R), node(R1, X, L1)) :- mirror(L, L1), mirror(R, R1).\n"
SOLUTION = f"""{MIRROR}
differ(A, B) :- dif(A, B).
final(List, A-B) :- append(_, [A, B], List).
without(X, List) :- maplist(dif(X), List).
"""
TESTS_FOR_VARIABLE = "final(L, P) :- append(_, [A, B], L), ( var(P) -> P = A-B ; P == A-B )."


@pytest.fixture(scope="module")
def partial(build):
    return build(YAML, {"solution/partial.pl": SOLUTION})


@pytest.mark.parametrize(
    ("problem", "program"),
    [
        ("differ", "differ(a, b).\ndiffer(b, a)."),
        ("mirror", MIRROR.replace("mirror(L, L1), mirror(R, R1)", "mirror(R, R1), mirror(L, L1)")),
        ("last", "final(L, P) :- reverse(L, [B, A|_]), P = A-B."),
        ("plain", TESTS_FOR_VARIABLE),
        ("without", "without(X, L) :- member(X-Y, [a-b, b-a]), maplist(=(Y), L)."),
    ],
)
def test_right_programs(partial, problem, program):
    assert partial.problem(program, problem).findings == ()


@pytest.mark.parametrize(
    ("problem", "program", "kind", "query"),
    [
        ("last", TESTS_FOR_VARIABLE, "missing_answer", "final([a, a], A-A)"),
        (
            "differ",
            "differ(A, B) :- var(A), var(B), !, (A = a ; A = b), (A == B ; dif(A, B)).",
            "wrong_answer",
            "differ(A, A)",
        ),
        (
            "mirror",
            MIRROR.replace("mirror(", "m(")
            + "mirror(A, B) :- \\+ \\+ m(A, B), ( nonvar(A), nonvar(B) -> true ; m(A, B) ).",
            "wrong_answer",
            "mirror(node(A, a, leaf), node(leaf, a, leaf))",
        ),
        ("without", "without(X, L) :- member(X, [a, b]), \\+ member(X, L).", "missing_answer", "without(a, [A])"),
    ],
)
def test_wrong_programs(partial, problem, program, kind, query):
    assert (kind, query) in [(finding.kind, finding.query) for finding in partial.problem(program, problem).findings]
