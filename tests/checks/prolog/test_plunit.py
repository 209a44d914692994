"""`check: plunit`: an instructor's file gives the verdicts that plunit itself gives, test by test."""

import re
import subprocess

import pytest

from grader.model.errors import BadAssignment

YAML = """
format: 1
title: Tests
language: prolog
submit: [work.pl]
problems:
  suite: {check: plunit, file: hidden/work.plt, points: 12, weights: {picks_in_order: 2}, budget: 100000}
"""
SUITE = """\
:- use_module(library(plunit)).
:- consult(work).
sample([a, b]).

:- begin_tests(lists).
test(last_one, X == b) :- sample(L), last(L, X).
test(no_last, fail) :- last([], _).
test(checked, nondet) :- last([c], X), assertion(X == c).
test(picks_in_order, all(X == [a, b])) :- pick(X, [a, b]).
test(picks, set(X == [a, b])) :- pick(X, [b, a, b]).
test(later, blocked(unfinished)) :- fail.
:- end_tests(lists).

:- begin_tests(numbers, [setup(reset)]).
test(halves, [forall(member(N-H, [2-1, 3-1.5])), true(X =:= H)]) :- half(N, X).
test(not_a_number, error(type_error(_, _))) :- half(a, _).
test(first_tick, [true(N == 1)]) :- tick(N).
test(second_tick, N == 2) :- tick(N).
test(after_reset, [setup(reset), cleanup(reset), N == 1]) :- tick(N).
test(general, T =@= f(A, A)) :- twin(T).
:- end_tests(numbers).
:- initialization(run_tests).
"""
RIGHT = """\
last([X], X).
last([_|T], X) :- last(T, X).
pick(X, [X|_]).
pick(X, [_|T]) :- pick(X, T).
half(N, H) :- H is N / 2.
reset :- flag(ticks, _, 0).
tick(N) :- flag(ticks, M, M + 1), N is M + 1.
twin(f(X, X)).
"""


@pytest.fixture(scope="module")
def suite(build):
    return build(YAML, {"solution/work.pl": RIGHT, "hidden/work.plt": SUITE})


def lost(report):
    return {part.name.partition(":")[2] for part in report.parts if not part.credit}


def lost_under_plunit(program, folder):
    (folder / "work.pl").write_text(program)
    (folder / "work.plt").write_text(SUITE)
    command = ["swipl", "-f", "none", "-g", "true", "-t", "halt", "work.plt"]
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    return set(re.findall(r"ERROR: .*\n(?:ERROR:)?\s*test (?:\w+:)?(\w+)", said.stdout + said.stderr))


@pytest.mark.parametrize(
    ("old", "new", "tests"),
    [
        ("N / 2", "N * 0.5", set()),
        ("pick(X, [X|_]).", "pick(X, [X|_]) :- writeln(X).", set()),
        ("twin(f(X, X)).", "twin(f(X, X)).\n:- begin_tests(own).\ntest(t) :- twin(_).\n:- end_tests(own).", set()),
        ("N / 2", "N // 2", {"halves"}),
        ("H is N / 2", "number(N), H is N / 2", {"not_a_number"}),
        ("H is N / 2", "( number(N) -> H is N / 2 ; throw(oops) )", {"not_a_number"}),
        ("last([X], X).", "last([_], _).", {"last_one", "checked"}),
        ("last([X], X).", "last([], none).\nlast([X], X).", {"no_last"}),
        (
            "pick(X, [X|_]).\npick(X, [_|T]) :- pick(X, T).",
            "pick(X, L) :- reverse(L, R), member(X, R).",
            {"picks_in_order"},
        ),
        ("pick(X, [X|_]).", "pick(X, [X|_]) :- !.", {"picks_in_order", "picks"}),
        ("flag(ticks, _, 0)", "true", {"after_reset"}),
        ("M + 1),", "M),", {"second_tick"}),
        ("f(X, X)", "f(_, _)", {"general"}),
    ],
)
def test_it_agrees_with_plunit(suite, tmp_path, old, new, tests):
    program = RIGHT.replace(old, new)
    report = suite.problem(program)
    assert lost(report) == tests == lost_under_plunit(program, tmp_path)
    assert report.score == pytest.approx(12 - len(tests) - ("picks_in_order" in tests))
    assert len(report.findings) == len(tests)


def test_a_finding_shows_the_goal_with_both_answers(suite):
    [finding] = suite.problem(RIGHT.replace("N / 2", "N // 2")).findings
    assert (finding.kind, finding.query) == ("failed_test", "half(3, X)")
    assert (finding.expected, finding.actual) == ("X =:= 1.5", "X = 1")


@pytest.mark.parametrize(
    ("twin", "kind"), [("twin(T) :- twin(T).", "no_termination"), ("twin(_) :- halt.", "error"), ("", "not_defined")]
)
def test_a_loop_or_a_halt_costs_only_its_own_test(suite, twin, kind):
    report = suite.problem(RIGHT.replace("twin(f(X, X)).", twin))
    assert (lost(report), [finding.kind for finding in report.findings]) == ({"general"}, [kind])


def test_an_error_has_its_line(suite):
    [finding] = suite.problem(RIGHT.replace("N is M + 1", "N is M + _")).findings[:1]
    assert (finding.kind, finding.file, finding.lines) == ("error", "work.pl", (7,))


def test_the_library_does_not_stand_in_for_the_student(suite):
    report = suite.problem(RIGHT[RIGHT.index("pick") :])
    assert lost(report) == {"last_one", "no_last", "checked"}
    assert [finding.kind for finding in report.findings] == ["not_defined"]


def test_a_program_cannot_replace_the_tests_helpers(suite):
    program = RIGHT.replace("last([X], X).", "last([_], _).") + "assertion(_).\nsample([b]).\n"
    assert lost(suite.problem(program)) == {"last_one", "checked"}


@pytest.mark.parametrize("body", ["fail", "true"])
def test_stubs_earn_nothing(suite, body):
    heads = ["last(_, _)", "pick(_, _)", "half(_, _)", "reset", "tick(_)", "twin(_)"]
    assert suite.problem("".join(f"{head} :- {body}.\n" for head in heads)).score == 0


def test_the_author_hears_of_a_test_that_does_not_count(suite):
    assert suite.plan.problems["suite"].warnings == ("The test `later` is `blocked`, so it does not count.",)


@pytest.mark.parametrize(
    ("tests", "complaint"),
    [
        ("test(a) :- last([], _).", r"work.plt:2: The solution does not pass"),
        ("test(a) :- last([a] _).", r"work.plt:2: .*Syntax error"),
        ("test(a, nondit) :- last([a], _).", "no option `nondit`"),
        ("test(pick_in_order) :- last([a], _).", "Did you mean `pick_in_order`"),
        ("", "no test that counts"),
    ],
)
def test_an_authors_mistake_is_named(build, tests, complaint):
    text = f":- begin_tests(u).\n{tests}\n:- end_tests(u).\n"
    with pytest.raises(BadAssignment, match=complaint):
        build(YAML, {"solution/work.pl": RIGHT, "hidden/work.plt": text})


def test_tests_may_stand_in_the_solutions_own_file(build):
    solution = """
    :- use_module(library(clpfd)).
    :- assertz(secret(1)).
    double(X, Y) :- Y #= 2 * X.
    greet(Who) :- format("Hello, ~w~n", [Who]).
    :- begin_tests(own).
    test(forwards, Y == 4) :- double(2, Y).
    test(backwards, X == 3) :- Y #= 5 + 1, double(X, Y).
    test(prints, Text == "Hello, ann\\n") :- with_output_to(string(Text), greet(ann)).
    :- end_tests(own).
    """
    yaml = YAML.replace("hidden/work.plt", "solution/work.pl").replace("weights: {picks_in_order: 2}, ", "")
    built = build(yaml, {"solution/work.pl": solution})
    assert not re.search("Hello|secret", built.plan.problems["suite"].suites[0].prelude)
    report = built.problem("double(X, Y) :- Y is 2 * X.\ngreet(Who) :- write('Hello, '), writeln(Who).")
    assert {part.name: part.credit for part in report.parts} == {"forwards": 1, "backwards": 0, "prints": 1}
