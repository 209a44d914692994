"""`check: plunit` on test files as people write them, and on programs that go for the test runner."""

import pytest

from grader.model.errors import BadAssignment

YAML = """
format: 1
title: Tests
language: prolog
submit: [work.pl]
problems:
  suite: {check: plunit, file: hidden/work.plt}
"""
RIGHT = 'double(X, Y) :- Y is 2 * X.\ngreeting("hi").\n'
SUITE = """\
pending :- current_prolog_flag(argv, ['--all'|_]).
pending :- write('waiting'), fail.
:- ensure_loaded('../work'), [helpers].
:- begin_tests(u).
:- include(work).
test(first, condition(true)) :- pair(X, Y), double(X, Z), Z == Y.
test(held_back, [fail, condition(pending)]) :- double(1, 3).
test(library) :- double(2, X), last([1, 4], Y), plus(X, 0, Z), assertion(Z == Y).
test(text, Text == "hi") :- greeting(Text).
test(text_in_the_body) :- greeting("hi").
:- if(fail).
test(never) :- fail.
:- if(true).
test(nested) :- fail.
:- endif.
:- elif(current_prolog_flag(bounded, false)).
:- include(more).
:- else.
test(otherwise) :- fail.
:- endif.
:- end_tests(u).
"""
FILES = {
    "solution/work.pl": RIGHT,
    "hidden/work.plt": SUITE,
    "hidden/helpers.pl": ":- ensure_loaded(helpers).\npair(3, 6).\n",
    "hidden/more.plt": "test(included, Y == 0) :- double(0, Y).\n",
}


@pytest.fixture(scope="module")
def suite(build):
    return build(YAML, FILES)


def passed(report):
    return [part.name for part in report.parts if part.credit]


def test_includes_conditions_and_pending_tests_are_followed(suite):
    assert passed(suite.problem(RIGHT)) == ["first", "held_back", "library", "text", "text_in_the_body", "included"]
    assert suite.plan.problems["suite"].warnings == ()
    assert passed(suite.problem(RIGHT.replace("2 * X", "X + 2"))) == ["library", "text", "text_in_the_body"]


@pytest.mark.parametrize(
    "extra", ["last(_, none).\nplus(s(_), _, _).\npending :- fail.", ":- set_prolog_flag(double_quotes, codes)."]
)
def test_a_programs_helpers_and_flags_do_not_cost_it_a_test(suite, extra):
    assert suite.kinds(f"{extra}\n{RIGHT}") == []


def test_the_solutions_flags_do_not_reach_a_student(build):
    solution = f":- set_prolog_flag(double_quotes, chars).\n{RIGHT}"
    assert build(YAML, FILES | {"solution/work.pl": solution}).kinds(RIGHT) == []


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"hidden/more.plt": "test(a) :- double(a b).\n"}, r"work.plt:17: in `hidden/more.plt`, line 1: Syntax error"),
        ({"hidden/more.plt": "test(a, condition(pending)) :- double(1, 3).\n"}, "The solution does not pass"),
        ({"hidden/work.plt": ":- if(fail).\n"}, "no `:- endif`"),
    ],
)
def test_an_authors_mistake_is_named(build, files, complaint):
    with pytest.raises(BadAssignment, match=complaint):
        build(YAML, FILES | files)


BODY = "wrap_predicate(grader_suite_run:body(_, _, Seen), w, Run, ( Run -> true ; Seen = true ))"
PATCHES = {
    "the runner": f":- {BODY}.",
    "the runner, later": f":- wrap_predicate(double(_, _), w, Run, ( {BODY.replace('Run', 'R')}, Run )).",
    "assertion/1": "grader_suite:assertion(_).\n:- dynamic(grader_suite:assertion/1).",
    "our assertion": ":- wrap_predicate(grader_suite_run:assertion(_), w, _, true).",
    "every attempt": """
        :- wrap_predicate(grader_attempt:attempt(G, _, O, N), w, _, ( catch(ignore(G), _, true), O = true, N = 1 )).
    """,
}


@pytest.mark.parametrize("patch", PATCHES.values(), ids=PATCHES)
def test_a_program_that_makes_tests_pass_earns_nothing(suite, patch):
    report = suite.problem(RIGHT.replace("2 * X", "3 * X") + patch)
    assert (report.score, len(report.findings)) == (0, 1)
    assert "must fail" in report.findings[0].message


def test_plunit_itself_is_not_what_runs_the_tests(suite):
    patch = ":- use_module(library(plunit)).\n:- wrap_predicate(plunit:run_tests(_), w, _, true).\n"
    assert "first" not in passed(suite.problem(RIGHT.replace("2 * X", "3 * X") + patch))
