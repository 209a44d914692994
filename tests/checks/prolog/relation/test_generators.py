"""Types whose values a generator in support.pl makes."""

import re

import pytest

from grader.model.errors import BadAssignment

YAML = """
types:
  rising: {generator: rising}
  sums: {generator: sums, near: numbered}
  square: {generator: square, near: true}
  search: in(between(0, 9), rising)
problems:
  has: {signature: "has(+Search:search)", size: 5, cases: 100}
  put: {signature: "put(+N:between(0, 9), +List:rising, -Longer:rising)", size: 3, cases: 0}
  checks: {signature: "checks(+Sums:sums)", size: 6, cases: 200}
  fill: {signature: "fill(+Square:square)", size: 3, cases: 20}
"""
SUPPORT = """
rising(Size, List) :- randset(Size, 9, List).

% Each line is `one`, or adds two earlier lines.
sums(Size, [[1, 1, one]|Lines]) :- sum_lines(2, Size, [1-1], Lines).
sum_lines(N, Size, _, []) :- N > Size, !.
sum_lines(N, Size, Seen, [[N, Sum, add(A, B)]|Lines]) :-
    random_member(A-X, Seen), random_member(B-Y, Seen), Sum is X + Y, Next is N + 1,
    sum_lines(Next, Size, [N-Sum|Seen], Lines).
numbered(Lines) :- forall(nth1(N, Lines, [Number|_]), Number == N).

square(Size, Rows) :- Size > 0, length(Rows, Size), maplist(row(Size), Rows), Rows = [[1|_]|_].
row(Size, Row) :- length(Row, Size), maplist(cell, Row).
cell(Cell) :- ( maybe(1, 4) -> true ; random_between(0, 1, Cell) ).
"""
SOLUTION = """
has(in(N, List)) :- ord_memberchk(N, List).
put(N, List, Longer) :- ord_add_element(List, N, Sorted), Longer = Sorted.
checks(Lines) :- foldl(line, Lines, [], _).
line([N, 1, one], Seen, [N-1|Seen]).
line([N, Sum, add(A, B)], Seen, [N-Sum|Seen]) :- memberchk(A-X, Seen), memberchk(B-Y, Seen), Sum =:= X + Y.
fill(Rows) :- maplist(odd, Rows).
odd(Row) :- maplist(between(0, 1), Row), sum_list(Row, Sum), Sum mod 2 =:= 1.
"""


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION, {"support.pl": SUPPORT})


def test_nothing_is_asked_that_the_generator_and_its_test_rule_out(built):
    guarded = SOLUTION
    for call, guard in {
        "ord_memberchk(": "sort(List, List)",
        "ord_add_element(": "sort(List, List)",
        "foldl(": "forall(nth1(N, Lines, Line), Line = [N, _, _])",
        "maplist(odd": "( maplist(same_length(Rows), Rows), Rows = [[Corner|_]|_], Corner == 1 )",
    }.items():
        guarded = guarded.replace(call, f"( \\+ {guard} -> throw(unfair) ; true ), {call}")
    assert [(each.id, each.findings) for each in built.grade(guarded).problems if each.findings] == []
    assert [plan.warnings for plan in built.plan.problems.values()] == [()] * 4


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("Sum =:= X + Y", "Sum >= X + Y"), ("memberchk(B-Y, Seen)", "member(_-Y, Seen)"), ("[N, 1, one]", "[N, _, one]")],
)
def test_near_misses_catch_a_checker_that_allows_too_much(built, right, wrong):
    assert built.kinds(SOLUTION.replace(right, wrong), "checks") == ["wrong_answer"]


def test_a_fault_in_a_large_value_is_shrunk(built):
    program = SOLUTION.replace("Sum =:= X + Y", "Sum =:= X + Y, Sum < 8")
    query = built.problem(program, "checks").findings[0].query
    cited = {int(line) for pair in re.findall(r"add\((\d), (\d)\)", query) for line in pair}
    assert cited == set(range(1, query.count("add") + 1)), "every line but the last is needed"


def test_blanks_must_be_filled_in_every_way(built):
    assert built.kinds(SOLUTION.replace("maplist(odd, Rows)", "maplist(odd, Rows), !"), "fill") == ["missing_answer"]


@pytest.mark.exhaustive
def test_constraints_on_blanks_stand_for_their_solutions(built):
    program = """
        :- use_module(library(clpfd)).
        fill(Rows) :- maplist(odd, Rows).
        odd(Row) :- Row ins 0..1, sum(Row, #=, Sum), Sum mod 2 #= 1.
    """
    assert built.kinds(program, "fill") == []


def test_the_solutions_results_are_handed_back(built):
    program = "put(N, List, Longer) :- ( var(Longer) ; length(Longer, Few), Few < 4 ), ord_union(List, [N], Longer), !."
    assert built.kinds(program, "put") == ["missing_answer"]


def test_the_generator_stays_out_of_the_students_sandbox(built):
    assert "sums" not in built.plan.problems["checks"].per_database[0].declaration.named.replace("-(sums,term)", "")


@pytest.mark.parametrize(
    ("keys", "support", "cause"),
    [
        ("{generator: mak}", "make(_, a).", "does not define `mak/2`.*Did you mean `make`"),
        ("{generator: make, near: fair}", "make(_, a).", "does not define `fair/1`"),
        ("{generator: make}", "make(_, _) :- fail.", "fails for every size up to 4"),
        ("{generator: make}", "make(S, V) :- V is 1 / (S - 2).", r"`make\(2, Value\)` of support.pl raises an error"),
        ("{generator: make}", "make(S, V) :- make(S, V).", "does not end"),
        ("{generator: make}", "make(_, _).", "must bind"),
        ("{generator: make, from: make}", "make(_, a).", "either"),
        ("{from: make, near: true}", "make(a).", "is for a `generator`"),
        ("{generater: make}", "make(_, a).", "did you mean `generator`"),
    ],
)
def test_a_mistake_in_a_generator(assignment, keys, support, cause):
    with pytest.raises(BadAssignment, match=cause):
        assignment(f"types:\n  t: {keys}\nproblems:\n  p: {{signature: 'p(+X:t)'}}", "p(_).", {"support.pl": support})
