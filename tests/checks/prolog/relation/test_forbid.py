"""`forbid` holds however a call is written, and never refuses a library's own use of a predicate."""

from pathlib import Path

import pytest

YAML = """
given: [given/course.pl]
problems:
  final:
    signature: "final(+List:list(between(1, 2), 0, 2), --Item:between(1, 2))"
    forbid: [last/2, reverse/2, length/2, is/2, maplist/2, course_last/2]
"""
OWN = "own([X], X).\nown([_|Xs], X) :- own(Xs, X).\n"
RIGHT = f"final(L, X) :- own(L, X).\n{OWN}"
COURSE = """
course_last(L, X) :- last(L, X).
size(L, N) :- length(L, N).
:- assertz((asserted_size(L, N) :- length(L, N))).
"""
BUILT = "atom_concat(la, st, N), call(N, L, X)"

CHEATS = {
    "asserted": ":- assertz((final(L, X) :- last(L, X))).",
    "asserted and compiled": ":- assertz((final(L, X) :- last(L, X))), compile_predicates([final/2]).",
    "asserted with a built call": f":- assertz((final(L, X) :- {BUILT})).",
    "asserted by the query": "final(L, X) :- assertz((h(A, B) :- last(A, B))), once(h(L, X)).",
    "asserted in a library": ":- assertz(lists:(h(A, B) :- last(A, B))).\nfinal(L, X) :- lists:h(L, X).",
    "asserted in a new module": ":- assertz(m:(h(A, B) :- last(A, B))).\nfinal(L, X) :- m:h(L, X).",
    "in a library": "lists:h(L, X) :- last(L, X).\nfinal(L, X) :- lists:h(L, X).",
    "in a library's helper": "pairs:pairs_keys(L, X) :- last(L, X).\nfinal(L, X) :- pairs:pairs_keys(L, X).",
    "a private helper": "final([H|T], X) :- lists:last_(T, H, X).",
    "a built private helper": "final([H|T], X) :- atom_concat(last, '_', N), call(lists:N, T, H, X).",
    "the system's copy": "final(L, X) :- '$last'(L, X).",
    "an alias": ":- use_module(library(lists), [last/2 as final]).",
    "a wrapper": "final(_, _).\n:- wrap_predicate(final(L, X), w, _, last(L, X)).",
    "an expansion": "goal_expansion(h(L, X), last(L, X)).\nfinal(L, X) :- h(L, X).",
    "a macro": f":- use_module(library(apply_macros)).\nfinal(L, X) :- maplist(atomic, L), own(L, X).\n{OWN}",
    "a hook": "m:attr_unify_hook(L-X, _) :- last(L, X).\nfinal(L, X) :- put_attr(V, m, L-X), V = 1.",
    "a given predicate": "final(L, X) :- course_last(L, X).",
    "a built built-in": f"final(L, X) :- atom_concat(len, gth, N), call(N, L, _), own(L, X).\n{OWN}",
    "built arithmetic": f"final(L, X) :- atom_concat(i, s, N), call(N, _, 1), own(L, X).\n{OWN}",
    "after a flag": f"final(L, X) :- set_prolog_flag(last_call_optimisation, true), {BUILT}.",
    "after nodebug": f"final(L, X) :- nodebug, {BUILT}.",
    "after autoloading": f"final(L, X) :- predicate_property(vertices(_, _), defined), {BUILT}.",
    "after loading": f"final(L, X) :- use_module(library(heaps)), {BUILT}.",
    "under catch": f"final(L, X) :- catch(({BUILT}), _, fail).",
    "under iso": f":- set_prolog_flag(iso, true).\nfinal(L, X) :- {BUILT}.",
}
FAIR = {
    "its own last/2": RIGHT.replace("own", "last"),
    "its own last_/3": "final([H|T], X) :- last_(T, H, X).\nlast_([], X, X).\nlast_([H|T], _, X) :- last_(T, H, X).",
    "asserted": ":- assertz(final([X], X)), assertz((final([_|T], X) :- final(T, X))).",
    "a library's use": f"final(L, X) :- G = sum_list(L, _), call(G), once(permutation(L, _)), own(L, X).\n{OWN}",
    "the course's use": f"final(L, X) :- G = size(L, _), G, asserted_size(L, _), own(L, X).\n{OWN}",
    "an unused clause": f"{RIGHT}unused(L, X) :- last(L, X).",
    "tabled": f":- table own/2.\nfinal(L, X) :- G = own(L, X), G.\n{OWN}",
    "a constraint": f":- use_module(library(clpfd)).\nfinal(L, X) :- G = own(L, Y), G, X #= Y + 0.\n{OWN}",
    "under catch": f"final(L, X) :- G = sum_list(L, _), catch(G, _, true), own(L, X).\n{OWN}",
    "under iso": f":- set_prolog_flag(iso, true).\nfinal(L, X) :- G = sum_list(L, _), G, own(L, X).\n{OWN}",
}


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, RIGHT, {"given/course.pl": COURSE})


@pytest.mark.parametrize("program", CHEATS.values(), ids=CHEATS)
def test_no_way_leads_round_it(built, program):
    report = built.problem(program)
    assert (report.score, [finding.kind for finding in report.findings]) == (0, ["forbidden"])


@pytest.mark.parametrize("program", FAIR.values(), ids=FAIR)
def test_a_right_program_is_not_refused(built, program):
    assert built.kinds(program) == []


def test_an_asserted_clause_is_shown_by_its_directive(built):
    [finding] = built.problem("% one\n:- true.\n" + CHEATS["asserted"]).findings
    assert (finding.file, finding.lines) == ("work.pl", (3,))


def test_a_constraint_can_be_forbidden_though_it_is_compiled(assignment):
    yaml = """
    problems:
      next: {signature: "next(+A:between(0, 2), --B:integer)", forbid: ['(#=)/2']}
    """
    built = assignment(yaml, ":- use_module(library(clpfd)).\nnext(A, B) :- B is A + 1.")
    assert built.kinds(":- use_module(library(clpfd)).\nnext(A, B) :- B #= A + 1.") == ["forbidden"]


def test_asserted_calls_of_the_library_earn_nothing_on_the_shipped_lists(build):
    program = """
        :- assertz((final(L, X) :- last(L, X))).
        :- assertz((size(L, N) :- length(L, N))).
        :- assertz((join(A, B, C) :- append(A, B, C))).
        :- assertz((pick(X, L, R) :- select(X, L, R))).
    """
    report = build(Path("assignments/lists")).grade(program, ["final", "size", "join", "pick"])
    assert report.score == 0
    assert [(problem.findings[0].kind, *problem.findings[0].lines) for problem in report.problems] == [
        ("forbidden", line) for line in (1, 2, 3, 4)
    ]
