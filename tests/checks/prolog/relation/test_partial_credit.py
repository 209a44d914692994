"""Under `credit: cases` a near-right predicate earns most of its points, and a stub none."""

import pytest

YAML = """
format: 1
title: Lists
language: prolog
submit: [a.pl]
defaults: {check: relation, cases: 0, size: 4, credit: cases}
problems:
  size:
    signature: size(+List:list(between(0, 1)), ?Size:between(0, 4))
  tidy:
    signature: size(+List:list(between(0, 1)), ?Size:between(0, 4))
    require: [singleton]
"""
SOLUTION = "size([], 0).\nsize([_|T], N) :- size(T, M), N is M + 1.\n"


@pytest.fixture(scope="module")
def lists(build):
    return build(YAML, {"solution/a.pl": SOLUTION})


@pytest.mark.parametrize(
    "stub",
    ["size(_, _).", "size(_, _) :- fail.", "size(_, 4).", "size(L, N) :- size(L, N).", "size(_, _) :- throw(x)."],
)
def test_a_stub_earns_nothing(lists, stub):
    assert lists.problem(stub).score == 0


@pytest.mark.parametrize("slip", ["fail", "throw(x)", "repeat, fail"])
def test_one_edge_case_costs_little_however_it_goes_wrong(lists, slip):
    problem = lists.problem(f"size([], _) :- !, {slip}.\nsize(L, N) :- length(L, N).")
    assert 0.7 <= problem.score <= 0.8
    assert all(0.7 < part.credit < 0.8 for part in problem.parts)


def test_queries_that_are_not_run_after_a_loop_are_not_right(lists):
    problem = lists.problem("size([], N) :- !, N = 0.\nsize(L, N) :- size(L, N).")
    assert problem.score < 0.05
    assert "could not be run to the end" in problem.scoring


def test_a_loop_after_a_right_answer_is_half_right(lists):
    problem = lists.problem("size(L, N) :- length(L, N), ( true ; repeat, fail ).")
    assert problem.score == 0.5
    assert "half right" in problem.scoring


def test_a_faultless_mode_earns_its_whole_share(lists):
    problem = lists.problem("size(L, N) :- N >= 0, length(L, N).")
    assert problem.score == 0.5
    assert problem.scoring.endswith("its modes earn 100% and 0%, so it earns their mean, 50%.")


def test_a_broken_rule_halves_the_credit(lists):
    program = "size([H|T], N) :- length([a|T], N)."
    assert lists.problem(program, "tidy").score == pytest.approx(lists.problem(program).score / 2, abs=0.01)


def test_the_line_gives_no_count_that_hidden_facts_could_steer(build):
    yaml = """
        format: 1
        title: Facts
        language: prolog
        submit: [a.pl]
        databases: [given/one.pl, hidden/two.pl]
        problems:
          big: {check: relation, signature: "big(+N:between(0, 9))", credit: cases, cases: 0}
        """
    files = {"solution/a.pl": "big(N) :- bar(B), N > B.", "given/one.pl": "bar(3).", "hidden/two.pl": "bar(5)."}
    problem = build(yaml, files).problem("big(N) :- bar(B), N >= B.")
    assert problem.score == 0.64
    assert "Right on" not in problem.scoring
