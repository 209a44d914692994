"""Each key of `check: relation` holds a program to its rule, and to no more."""

import pytest

YAML = """
types:
  letter: [a, b]
  digit: between(0, 3)
problems:
  flip:
    signature: flip(+List:list(letter), -Flipped:list(letter))
    forbid: [reverse/2, append/3, findall/3]
  down: {signature: "down(+N:digit, -K:digit)", answers: ordered}
  pick: {signature: "pick(+List:list(letter), --Item:letter)", answers: some}
  top: {signature: "top(+List:list(letter), --Item:letter)", answers: first}
  above: {signature: "above(+N:digit, --M:integer)", answers: some, valid: "integer(M), M > N"}
  kinds: {signature: "kinds(+List:list(letter), --Kinds:list(letter))", compare: {Kinds: set}}
  mixed: {signature: "mixed(+List:list(letter), --Mixed:list(letter))", compare: {Mixed: bag}}
  sum: {signature: "sum(+A:digit, +B:digit, --Sum:term)", compare: {Sum: same_value}}
  count: {signature: "count(+N:digit)", output: same}
  double:
    signature: double(+N:digit, -Twice:integer)
    queries: ["double(-1000, Twice)", "?- double(50, 100)."]
    budget: 500
  half: {signature: "half(+N:digit, -Half:digit)", precondition: "M is N mod 2, M = 0, Half = bound"}
  twice: {signature: "twice(+List:list(letter), ?Item:letter)", duplicates: as_solution}
"""
SOLUTION = """
flip(List, Flipped) :- foldl([X, Xs, [X|Xs]]>>true, List, [], Flipped).
down(N, K) :- between(0, N, Gap), K is N - Gap.
pick(List, Item) :- member(Item, List).
top([Item|_], Item).
top([X|List], Item) :- top([X|List], Item).
above(N, M) :- M is N + 1.
kinds(List, Kinds) :- sort(List, Kinds).
mixed(List, List).
sum(A, B, A + B).
count(N) :- forall(between(1, N, K), format("~d sheep~n", [K])).
double(N, Twice) :- Twice is 2 * N.
half(N, Half) :- Half is N // 2.
twice(List, Item) :- member(Item, List).
"""
SUPPORT = "same_value(A, B) :- A =:= B.\n"
FLIP = "flip(List, Flipped) :- go(List, [], Flipped).\ngo([], A, A).\ngo([X|Xs], A, F) :- go(Xs, [X|A], F).\n"


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION, {"support.pl": SUPPORT})


@pytest.mark.parametrize(
    ("problem", "program", "kinds"),
    [
        ("flip", FLIP + "unused(A, B) :- reverse(A, B).", []),
        ("flip", FLIP.replace("flip(", "reverse(") + "flip(A, B) :- G =.. [reverse, A, B], call(G).", []),
        ("flip", FLIP.replace(":- go(List", ":- ignore(last(List, _)), aggregate_all(bag(x), true, _), go(List"), []),
        ("flip", FLIP.replace("go(List, [], Flipped)", "G = go(List, [], Flipped), _ = reverse(a, b), G"), []),
        ("flip", FLIP.replace("go(List, [], Flipped)", "G = go(List, [], Flipped), G, aggregate(bag(x), true, _)"), []),
        ("flip", "flip(A, B) :- lists:reverse(A, B).", ["forbidden"]),
        ("flip", "flip(A, B) :- maplist(reverse, [A], [B]).", ["forbidden"]),
        ("flip", "flip(A, B) :- atom_concat(rev, erse, Name), maplist(Name, [A], [B]).", ["forbidden"]),
        ("flip", "flip(A, B) :- G = reverse(A, B), assertz((r(A, B) :- G)), r(A, B), !.", ["forbidden"]),
        ("flip", "flip(A, B) :- term_to_atom(G, 'reverse'), catch(call(G, A, B), _, fail).", ["forbidden"]),
        ("flip", "flip(A, B) :- call([X, Y]>>reverse(X, Y), A, B).", ["forbidden"]),
        ("flip", ":- use_module(library(lists), [reverse/2 as back]).\nflip(A, B) :- back(A, B).", ["forbidden"]),
        ("down", "down(N, N).\ndown(N, K) :- N > 0, M is N - 1, down(M, K).", []),
        ("down", "down(N, K) :- between(0, N, K).", ["wrong_order"]),
        ("pick", "pick(List, Item) :- last(List, Item).", []),
        ("pick", "pick([Item|_], Item) :- repeat.", []),
        ("pick", "pick([Item|_], Item).\npick([_|_], b).", ["wrong_answer"]),
        ("pick", "pick([_, Item|_], Item).", ["missing_answer"]),
        ("top", "top([Item|_], Item).\ntop([_|_], _) :- halt.", []),
        ("top", "top(List, Item) :- last(List, Item).", ["wrong_answer"]),
        ("above", "above(N, M) :- Low is N + 7, between(Low, inf, M).", []),
        ("above", "above(N, M) :- member(Gap, [1, 0]), M is N + Gap.", ["wrong_answer"]),
        ("kinds", "kinds(List, List).", []),
        ("kinds", "kinds(_, [a, b]).", ["wrong_answer", "missing_answer"]),
        ("mixed", "mixed(List, Mixed) :- msort(List, Mixed).", []),
        ("mixed", "mixed(List, Mixed) :- sort(List, Mixed).", ["wrong_answer", "missing_answer"]),
        ("sum", "sum(A, B, Sum) :- Sum is B + A.", []),
        ("sum", "sum(_, _, nonsense).", ["wrong_answer", "missing_answer"]),
        ("count", "count(N) :- nl, forall(between(1, N, K), (print(K), write(' sheep  '), nl)), nl.", []),
        ("count", "count(N) :- between(1, N, K), format('~d sheep~n', K), fail.\ncount(_).", []),
        ("count", "count(N) :- forall(between(1, N, K), format('~d sheep~n', K)) ; write(late), fail.", []),
        ("count", "count(N) :- nl(user_error), forall(between(1, N, K), format(user_output, '~d sheep~n', K)).", []),
        ("count", "count(N) :- forall(between(1, N, K), format('~d Sheep~n', K)).", ["wrong_output"]),
        ("double", "double(N, Twice) :- Twice is N + N.", []),
        ("double", "double(N, Twice) :- Twice is abs(N) * 2.", ["wrong_answer", "missing_answer"]),
        ("double", "double(N, Twice) :- forall(between(1, 2000, _), true), Twice is N * 2.", ["no_termination"]),
        ("half", "half(0, 0).\nhalf(2, 1).\nhalf(1, _) :- throw(odd).", []),
        ("twice", "twice(List, Item) :- sort(List, Set), member(Item, Set).", []),
        ("twice", "twice(List, Item) :- member(Item, List), member(Item, List).", ["duplicate_answer"]),
    ],
)  # fmt: skip
def test_keys(built, problem, program, kinds):
    assert built.kinds(program, problem) == kinds


def test_a_written_query_is_asked_as_it_stands(built):
    first = built.problem("double(N, Twice) :- Twice is abs(N) * 2.", "double").findings[0]
    assert (first.query, first.expected, first.actual) == ("double(-1000, Twice)", "Twice = -2000.", "Twice = 2000.")


def test_every_rule_is_told_in_words(built):
    def rules(id_):
        return " ".join(built.assignment.problems[id_].rules(built.assignment.material))

    assert "`reverse/2`" in rules("flip")
    assert "order" in rules("down")
    assert "prints" in rules("count")
    assert "500 inferences" in rules("double")
    assert "more often" in rules("twice")
