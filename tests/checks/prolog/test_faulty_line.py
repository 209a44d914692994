"""The search for the faulty line of a Prolog program, in each check that has one."""

from unittest import mock

import pytest

from grader.checks._locating.faulty_program import Effort
from grader.checks.base import Bench
from grader.checks.prolog._shared.outline import Outline
from grader.checks.prolog._shared.sessions import Program
from grader.grading import locating
from grader.grading.locating import locate
from grader.render import html, text
from tests.conftest import ROOT, as_files
from tests.fixtures.problems import gnu_dialect as gnu
from tests.fixtures.problems import own_facts as family

YAML = """
format: 1
title: Slips
language: prolog
submit: [a.pl]
types: {letter: a ; b, person: ann ; bob ; cy}
defaults: {check: relation}
problems:
  total: {signature: "total(+Numbers:list(between(0, 2)), --Sum:integer)", size: 3, cases: 0}
  mean: {signature: "mean(+Numbers:list(between(0, 2), 1, 3), --Mean:integer)", size: 3, cases: 0}
  flip:
    signature: flip(?List:list(letter), ?Flipped:list(letter))
    precondition: nonvar(List) ; nonvar(Flipped)
    size: 2
    cases: 0
    budget: 20000
  unique: {signature: "unique(+List:list(letter), --Set:list(letter))", size: 4, cases: 0}
  sign: {signature: "sign(+N:between(-2, 2), --Sign:atom)", cases: 0}
  down: {signature: "down(+N:between(0, 4), --List:list(integer))", cases: 0, budget: 20000}
  s: {signature: "s//", tokens: list(letter), size: 4, cases: 0}
  above: {signature: "above(?Old:person, ?Young:person)", databases: [given/small.pl, hidden/large.pl], cases: 0}
  stack: {check: sequence, operations: ["push(+X:letter)", "pop(--X:letter)"], length: 3}
  suite: {check: plunit, file: hidden/a.plt}
"""
TOTAL = "total([], 0).\ntotal([X|Xs], S) :-\n    total(Xs, T),\n    S is T + X.\n"
MEAN = "mean(L, M) :- total(L, S), length(L, N), M is S // N.\n"
DOWN = "down(0, []).\ndown(N, [N|T]) :- N > 0, M is N - 1, down(M, T).\n"
GRAMMAR = "s --> [].\ns --> l, s, r.\nl --> [a].\nr --> [b].\n"
ABOVE = "above(A, B) :- parent(A, B).\nabove(A, B) :- parent(A, C), above(C, B).\n"
STACK = ":- dynamic held/1.\npush(X) :- asserta(held(X)).\npop(X) :- retract(held(X)), !.\n"
FLIP = "flip(L, R) :- same_length(L, R), onto(L, [], R).\nonto([], R, R).\nonto([X|T], A, R) :- onto(T, [X|A], R).\n"
OTHERS = "unique(L, S) :- list_to_set(L, S).\nsign(N, plus) :- N > 0.\nsign(N, other) :- N =< 0.\n"
FILES = {
    "solution/a.pl": TOTAL + MEAN + DOWN + GRAMMAR + ABOVE + STACK + FLIP + OTHERS,
    "given/small.pl": "parent(ann, bob).\nparent(bob, cy).\n",
    "hidden/large.pl": "parent(cy, ann).\nparent(cy, bob).\n",
    "hidden/a.plt": """
        :- begin_tests(sums).
        test(none, S == 0) :- total([], S).
        test(one, S == 2) :- total([2], S).
        test(several, S == 6) :- total([1, 2, 3], S).
        :- end_tests(sums).
    """,
}


@pytest.fixture(scope="module")
def slips(build):
    return build(YAML, FILES)


def location(built, program, *ids):
    """Of the first of these problems."""
    files = as_files({built.assignment.submit[0]: program})
    report = built.grade(files, ids)
    assert next(problem for problem in report.problems if problem.id == ids[0]).findings
    return locate(built.plan, files, built.runner, report).get(ids[0])


@pytest.mark.parametrize(
    ("problem", "program", "lines", "kinds"),
    [
        ("total", TOTAL.replace("T + X", "T - X"), (4,), ["`-` changed to `+`"]),
        ("total", TOTAL.replace("total(Xs, T)", "total(Xs, U)"), (3,), ["a variable changed"]),
        ("total", TOTAL.replace("total([], 0).", "% none"), (2,), ["a base case added"]),
        ("flip", FLIP.replace("same_length(L, R), ", ""), (1,), ["a guard added"]),
        ("sign", "sign(N, plus) :- N > 0.\nsign(_N, other).\n", (2,), ["a guard added"]),
        ("sign", "sign(N, plus) :- N > 0.\nsign(_, other).\n", (1,), ["a cut added"]),
        ("down", DOWN.replace("N > 0, ", ""), (2,), ["a guard added"]),
        ("down", DOWN.replace("N > 0", "N > 1").replace("[]", "[0]"), (1, 2), None),
        ("unique", "unique([X|T], S) :- list_to_set([X|T], S).\n", (1,), ["a base case added"]),
        (
            "stack",
            STACK.replace("retract(held(X)), !", "held(X), !, retract(held(X))") + "held(a).\n",
            (4,),
            ["a clause dropped"],
        ),
        ("s", GRAMMAR.replace("l, s, r", "l, s, l"), (2,), ["a name changed"]),
        ("above", ABOVE.replace("above(C, B)", "above(B, C)"), (2,), ["two arguments swapped"]),
        ("stack", STACK.replace("asserta", "assertz"), (2,), ["`assertz` changed to `asserta`"]),
        ("suite", TOTAL.replace("[], 0", "[], 1"), (1,), ["a number changed"]),
    ],
)
def test_a_slip_is_repaired_on_its_line(slips, problem, program, lines, kinds):
    found = location(slips, program, problem)
    assert (found.kind, found.lines) == ("repair", lines)
    assert kinds in (None, [edit.kind for edit in found.edits])


def test_only_two_problems_that_do_not_end_are_searched(slips):
    loops = "total(L, S) :- total(L, S).\nmean(L, M) :- mean(L, M).\nunique(L, S) :- unique(L, S).\n"
    files = as_files({"a.pl": f"{loops}{DOWN.replace('N - 1', 'N - 2')}"})
    report = slips.grade(files, ["total", "mean", "unique", "down"])
    assert [problem.findings[0].kind == "no_termination" for problem in report.problems] == [True, True, True, False]
    searched = []
    with mock.patch.object(locating, "_location", lambda *arguments: searched.append(arguments[3].id)):
        locate(slips.plan, files, slips.runner, report)
    assert searched == ["total", "mean", "down"]


def test_time_in_built_ins_is_charged_to_the_search_but_ordinary_time_is_not():
    effort = Effort(3)
    effort.spend(1)
    effort.add_cpu(2.5)
    assert effort.left == 2
    effort.add_cpu(4.5)
    assert effort.left == 0


def test_a_syntax_error_leaves_the_right_clauses_unsuspected(build):
    folder = ROOT / "tests/cases/lines/syntax-error"
    assert location(build(folder), (folder / "samples/student.pl").read_text(), "band") is None


def test_a_predicate_with_full_marks_is_not_suspected(slips):
    program = f"{TOTAL}mean(L, M) :- total(L, S), M = S.\n"
    assert 4 in location(slips, program, "mean").lines
    report = slips.grade(program, ["total", "mean"])
    located = report.located(locate(slips.plan, {"a.pl": program.encode()}, slips.runner, report))
    assert {finding.lines for finding in located.problems[1].findings} == {(5,)}


def test_a_fault_that_only_hidden_facts_show_is_not_searched_for(slips):
    assert location(slips, "above(ann, bob).\nabove(bob, cy).\nabove(ann, cy).\n", "above") is None


WRONG_TOTAL = TOTAL.replace("T + X", "T - X")


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("program", "line"),
    [
        (f"\N{BYTE ORDER MARK}% Zoë's 🐍\n{WRONG_TOTAL}".replace("\n", "\r\n").encode(), 5),
        (f"% Zoë's\n{WRONG_TOTAL}".encode("latin-1"), 5),
        (f":- module(sums, [total/2]).\n:- table total/2.\n{WRONG_TOTAL}", 6),
        (f":- op(700, xfx, gives).\nS gives E :- S is E.\n{WRONG_TOTAL.replace(' is ', ' gives ')}", 6),
        (" ".join(WRONG_TOTAL.split()), 1),
    ],
    ids=["CRLF", "Latin-1", "a tabled module", "an operator", "one line"],
)
def test_the_form_of_the_file_does_not_matter(slips, program, line):
    found = location(slips, program, "total")
    assert (found.kind, found.lines, found.edits[0].kind) == ("repair", (line,), "`-` changed to `+`")


@pytest.mark.exhaustive
def test_a_gnu_program_is_repaired(build):
    built = build(gnu.YAML, {"solution/work.pl": gnu.SOLUTION})
    found = location(built, "below(N, X) :-\n    X #=< N,\n    fd_labeling(X).\n", "below")
    assert (found.kind, found.lines) == ("repair", (2,))


@pytest.mark.exhaustive
def test_a_rule_over_own_facts_is_repaired_and_the_facts_are_left_alone(build):
    built = build(
        family.HEADER + family.RULE_PROBLEM + family.FACTS_PROBLEM, {"solution/a.pl": family.OURS + family.RULE}
    )
    found = location(built, family.THEIRS + family.RULE.replace("parent(P, C)", "parent(C, P)"), "grandparent")
    assert (found.kind, found.lines) == ("repair", (3,))


def test_an_edit_that_hidden_facts_refute_is_no_repair(slips):
    two_steps = "above(A, B) :- parent(A, B), A \\== cy.\nabove(A, B) :- parent(A, C), parent(B, C).\n"
    assert location(slips, two_steps, "above") is None
    assert location(slips, two_steps.replace(", A \\== cy", ""), "above").kind == "repair"


def test_a_wrong_idea_gets_the_same_suspects_each_time_and_no_helper_from_the_textbook(slips):
    keeps_the_last = """
        in(X, [X|_]).
        in(X, [_|T]) :- in(X, T).
        unique([], []).
        unique([X|T], S) :- unique(T, S), in(X, S).
        unique([X|T], [X|S]) :- unique(T, S), \\+ in(X, S).
    """
    found = location(slips, keeps_the_last, "unique")
    assert found == location(slips, keeps_the_last, "unique")
    assert (found.kind, found.edits) == ("suspects", None)
    assert {*slips.problem(keeps_the_last, "unique").findings[0].lines, *found.lines} == {4, 5}


@pytest.mark.exhaustive
def test_a_base_case_is_no_suspect_for_a_loop(slips):
    program = "down(0, []).\ndown(N, L) :- lower(N, M), down(M, L).\nlower(N, M) :- between(0, N, M).\n"
    found = location(slips, program, "down")
    assert (found.kind, found.lines) == ("suspects", (3,))


def test_a_student_sees_the_line_and_never_the_edit(slips):
    files, report = {"a.pl": WRONG_TOTAL.encode()}, slips.grade(WRONG_TOTAL, ["total"])
    located = report.located(locate(slips.plan, files, slips.runner, report))
    assert located.score == report.score
    for shown in (text.plain(located, files), html.fragment(located, files), located.as_json()):
        assert "A small change on line 4 makes every case pass." in shown
        assert "changed to" not in shown
        assert "T + X" not in shown


def test_no_syntax_ends_the_list_of_edits_with_an_error(slips):
    program = """
        a(X, Y, []) :- ( X > -1 -> Y = "s" ; \\+ b(X), Y is -X + 2 * (X - 1) ).
        b(X) :- findall(Y, (member(Y, X), Y > 0), [_|_]), G = b, call(G, 0'a), G.
        s(N), [a] --> "ab", {N = 1}, !, ( s(N) | [] ), \\+ [b].
        c :- c, d().
        d(_{a: X}, {X}, 'a b', - 1, `ab`, 1.5) :- X = a:b, m:d(X).
        e(X), X > 0 => e(X).
        (f(X) :- X, (f(X))).
    """
    with Bench(slips.assignment.material, as_files({"a.pl": program}), slips.runner) as bench:
        clauses = bench.tool(Outline).clauses
        replies = [bench.tool(Program).call(f"grader_repairs:repairs('a.pl',{each.start})") for each in clauses]
    assert [bool(reply.records) for reply in replies] == [True] * 7
