"""Every type yields queries that tell a right program from a nearly right one."""

import pytest

YAML = """
types:
  letter: a ; b ; c
  tree: leaf ; node(tree, letter, tree)
  word: [const(atom), const(integer), other]
  route: {from: route}
  thing: atom ; integer ; var ; float
problems:
  leaves: {signature: "leaves(+Tree:tree, -Count:integer)"}
  named: {signature: "named(?Word:word)"}
  start: {signature: "start(+Route:route, -Town:atom)"}
  second: {signature: "second(+List:list(letter, 2, 3), ?Item:letter)"}
  size: {signature: "size(+Set:set(letter), -Size:between(0, 3))"}
  sign: {signature: "sign(+N:integer, -Sign:between(-1, 1))"}
  sort_of: {signature: "sort_of(+Thing:thing, --Sort:atom)"}
  arity: {signature: "arity(+Term:term, --Arity:integer)", precondition: nonvar(Term)}
"""
SOLUTION = """
leaves(leaf, 1).
leaves(node(L, _, R), Count) :- leaves(L, A), leaves(R, B), Count is A + B.
named(atom).
named(integer).
start([Town|_], Town).
second([_, Item|_], Item).
size(Set, Size) :- length(Set, Size).
sign(N, Sign) :- Sign is sign(N).
sort_of(Thing, Sort) :- ( var(Thing) -> Sort = var ; atom(Thing) -> Sort = atom
                        ; integer(Thing) -> Sort = integer ; Sort = float ).
arity(Term, Arity) :- functor(Term, _, Arity).
"""
SUPPORT = "route([york, leeds]).\nroute([bath]).\n"


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION, {"support.pl": SUPPORT})


def test_nothing_outside_the_types_is_asked(built):
    report = built.grade("""
        leaves(leaf, 1).
        leaves(node(L, X, R), Count) :- memberchk(X, [a, b, c]), leaves(L, A), leaves(R, B), Count is A + B.
        named(Word) :- member(Word, [integer, atom]).
        start([york, leeds], york).
        start([bath], bath).
        second([_, Item], Item).
        second([_, Item, _], Item).
        size(Set, Size) :- sort(Set, Sorted), length(Sorted, Size).
        sign(N, Sign) :- must_be(integer, N), compare(Order, N, 0), nth0(Place, [<, =, >], Order), Sign is Place - 1.
        sort_of(Thing, Sort) :- member(Sort, [var, atom, integer, float]), call(Sort, Thing).
        arity(Term, Arity) :- Term =.. [_|Arguments], length(Arguments, Arity).
    """)
    assert [(problem.id, problem.findings) for problem in report.problems if problem.findings] == []


def test_each_type_is_covered(built):
    report = built.grade("""
        leaves(leaf, 1).
        leaves(node(L, _, _), Count) :- leaves(L, A), Count is A + 1.
        named(atom).
        start(Route, Town) :- last(Route, Town).
        second(List, Item) :- last(List, Item).
        size(Set, Size) :- length(Set, N), Size is min(N, 2).
        sign(N, Sign) :- Sign is min(1, abs(N)).
        sort_of(Thing, Sort) :- member(Sort, [atom, integer, float]), call(Sort, Thing).
        arity(Term, Arity) :- ( compound(Term) -> Arity = 1 ; Arity = 0 ).
    """)
    queries = {problem.id: problem.findings[0].query for problem in report.problems}
    assert queries.pop("arity").startswith("arity(")
    assert queries == {
        "leaves": "leaves(node(leaf, a, node(leaf, a, leaf)), Count)",
        "named": "named(Word)",
        "start": "start([york, leeds], Town)",
        "second": "second([a, a, b], Item)",
        "size": "size([a, b, c], Size)",
        "sign": "sign(-1, Sign)",
        "sort_of": "sort_of(Thing, Sort)",
    }
