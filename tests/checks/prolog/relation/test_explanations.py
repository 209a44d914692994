"""A finding points at the line that a TA would, and says why."""

import re

import pytest

from tests.conftest import ROOT

SAMPLES = ROOT / "tests/cases/relations/samples"


@pytest.mark.parametrize(
    ("sample", "lines", "said"),
    [
        ("add_accumulates", (3,), "deeper and deeper"),
        ("add_cut_on_zero", (2,), "The cut on line 2 discards"),
        ("ancestor_left_recursive", (3,), "the same call, `ancestor(_, _)`"),
        ("ancestor_two_generations", (3,), "`parent(C, B)` fails"),
        ("below_needs_numbers", (2,), "`A` and `B` have no value yet"),
        ("bigger_halts", (3,), "`halt` on line 3"),
        ("bigger_overlapping_guards", (2, 3), "both apply to `bigger(0, 0, 0)`"),
        ("bigger_red_cut", (2, 3), "never reaches its cut"),
        ("bigger_swallows_the_limit", (3,), "`spin` on line 3"),
        ("childless_no_generator", (2,), "fails because `Who` has no value yet"),
        ("evens_second_answer_wrong", (4,), "concludes `evens([0], [])`"),
        ("hanoi_no_guard", (5,), "What should stop it at the base case?"),
        ("hanoi_pegs_mixed_up", (3, 4, 5), "prints the wrong text"),
        ("last_extra_base_case", (2,), "concludes `last([], [])`"),
        ("resistance_flat_only", (4,), "No clause has a head that matches"),
        ("sibling_once_per_parent", (2,), "as `parent(ann, cal)` and as `parent(bob, cal)`"),
        ("sibling_test_too_early", (2,), "`A \\== B` on line 2 runs too early"),
        ("total_is_too_early", (3,), "`total(Ns, Rest)` comes only afterwards"),
    ],
)
def test_samples(relations, sample, lines, said):
    source = (SAMPLES / f"{sample}.pl").read_text()
    problem, kind = re.search(r"expect: (\w+) (\w+)", source).groups()
    [finding] = [each for each in relations.problem(source, problem).findings if each.kind == kind]
    assert finding.lines == lines
    assert said in finding.hint


@pytest.mark.parametrize(
    ("problem", "program", "lines", "said"),
    [
        (
            "total",
            "total(L, S) :- sum(L, S).\nsum([], 1).\nsum([N|Ns], S) :- sum(Ns, R), S is R + N.",
            (2,),
            "concludes `sum([], 1)`",
        ),
        (
            "total",
            "total([], 0).\ntotal([N|Ns], S) :-\n    totl(Ns, R),\n    S is R + N.",
            (3,),
            "Did you mean `total`?",
        ),
        (
            "total",
            "total(L, S) :- foldl(add, L, 0, S).\nadd(N, A, B) :-\n    B is A + N + C, C = 0.",
            (3,),
            "`C` has no value",
        ),
        (
            "total",
            "total([N], N).\ntotal([N|Ns], S) :- Ns = [_|_], total(Ns, R), S is R + N.",
            (1,),
            "No clause has a head",
        ),
        ("last", "last([X], X).\nlast([_|T], X) :-\n    append(Y, [X], Z),\n    Z = T, Y = Y.", (3,), "keeps offering"),
        ("last", "last(L, X) :- ( L = [X] ; append(_, [X], L) ).", (1,), "Both sides of"),
        ("flip", "flip(A, B) :- length(A, N), length(B, N), reverse(A, B).", (1,), "`length(A, N)` on line 1"),
        (
            "below",
            "below(A, B) :-\n    ( between(0, 4, A) -> true ; fail ),\n    between(0, 4, B), A < B.",
            (2,),
            "no other way",
        ),
        (
            "last",
            "last(L, X) :- phrase(end(X), L).\nend(X) --> [X].\nend(X) -->\n    end(X),\n    [_].",
            (4,),
            "same call",
        ),
    ],
)
def test_other_programs(relations, problem, program, lines, said):
    first = relations.problem(program, problem).findings[0]
    assert said in first.hint
    assert first.lines == lines


def test_a_result_that_is_wrong_and_so_also_missing_is_explained_once(relations):
    wrong, missing = relations.problem("total([], 0).\ntotal([N|Ns], N + S) :- total(Ns, S).", "total").findings
    assert (wrong.lines, missing.lines, missing.exhibits) == ((2,), (2,), ())


def test_memberchk_is_named_where_it_loses_an_answer(puzzles):
    [finding] = puzzles.problem("element(X, L) :- sort(L, S),\n    memberchk(X, S).", "element").findings
    assert finding.lines == (2,)
    assert "`memberchk(X, S)`" in finding.hint


def test_a_wrong_premise_is_followed_into_an_earlier_problem(relations):
    # With no slip of its own, `triangle` would only get a note that points at `bigger`.
    program = "bigger(A, B, M) :- M is min(A, B).\ntriangle(N, S) :- bigger(1, 0, One), S is N * (N + One) // 3."
    finding = relations.grade(program, ["bigger", "triangle"]).problems[1].findings[0]
    assert finding.lines == (1,)
    assert "`bigger(1, 0, 0)`, which is false" in finding.hint


def test_a_loop_comes_with_its_failure_slice(relations):
    [finding] = relations.problem((SAMPLES / "flip_loops_backwards.pl").read_text(), "flip").findings
    assert finding.exhibits[0].text == "flip([X|Xs], Flipped) :- flip(Xs, Rest), false."


def test_a_missing_answer_comes_with_the_most_general_query_that_fails(relations):
    [finding] = relations.problem((SAMPLES / "resistance_flat_only.pl").read_text(), "resistance").findings
    assert finding.exhibits[-1].text == "?- resistance(parallel(parallel(_, _), _), _)."
    assert finding.database is None


def test_a_wrong_answer_comes_with_its_proof(relations):
    [finding] = relations.problem((SAMPLES / "evens_second_answer_wrong.pl").read_text(), "evens").findings
    [proof] = finding.exhibits
    assert proof.text == "evens([0], [])   by line 4, wrong\n└ evens([], [])  by line 2"
    assert proof.picture.data["tree"]["mark"] == "wrong"


def test_a_wrong_order_names_the_clause_that_comes_first(puzzles):
    [finding] = puzzles.problem("downto(N, K) :- N > 0, M is N - 1, downto(M, K).\ndownto(N, N).", "downto").findings
    assert (finding.kind, finding.lines) == ("wrong_order", (1, 2))


@pytest.mark.parametrize(
    "reply", ["_{tree: 1}", "_{tree: _{text: x, written: x, place: null, clause: ['../x', 99]}, facts: []}"]
)
def test_a_forged_explanation_leaves_the_finding_plain(relations, reply):
    forge = f"wrap_predicate(grader_explain_answer:proof_of(_, _, _), x, _, grader_wire:reply({reply}))"
    program = f"bigger(_, _, 9).\n:- {forge}."
    problem = relations.problem(program, "bigger")
    assert (problem.score, problem.findings[0].kind, problem.findings[0].lines) == (0, "wrong_answer", ())
