"""A program that passes a limit, halts or keeps state costs only what it breaks."""

import pytest

YAML = """
problems:
  next: {signature: "next(+N:between(0, 3), --M:integer)"}
  same: {signature: "same(?A:between(0, 2), ?B:between(0, 2))"}
"""
SOLUTION = "next(N, M) :- M is N + 1.\nsame(A, A).\n"
SAME = "\nsame(A, A).\n"


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION)


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("catch((repeat, fail), _, true)", "no_termination"),
        ("catch(length(_, 1000000000), _, true)", "no_termination"),
        ("catch_with_backtrace((repeat, fail), _, true)", "no_termination"),
        pytest.param("repeat, write(again), fail", "no_termination", marks=pytest.mark.exhaustive),
        ("catch(sleep(100000), _, true)", "no_termination"),
        pytest.param("repeat, read(stop)", "no_termination", marks=pytest.mark.exhaustive),
        ("catch(halt, _, true)", "error"),
        ("abort", "error"),
        ("throw('$aborted')", "no_termination"),
        ("throw(inference_limit)", "error"),
        ("atom_length(_, _)", "error"),
    ],
)
def test_going_wrong_costs_only_that_problem(built, body, kind):
    first, second = built.grade(f"next(N, M) :- ({body}), M is N + 1.{SAME}").problems
    assert ([finding.kind for finding in first.findings], first.score, second.score) == ([kind], 0, 1)


@pytest.mark.parametrize(
    "program",
    [
        "next(N, M) :- forall(between(1, 300000, _), true), M is N + 1.",
        "next(N, M) :- catch(atom_length(_, _), _, true), M is N + 1.",
        "next(N, M) :- call_with_inference_limit((repeat, fail), 1000, _), M is N + 1.",
        "next(N, M) :- format('~*c', [20000, 0'x]), M is N + 1.",
        "next(N, M) :- sleep(0.5), M is N + 1.",
        ":- dynamic seen/1.\nnext(N, M) :- \\+ seen(_), assertz(seen(N)), M is N + 1.",
        "next(N, M) :- flag(calls, Calls, Calls + 1), M is N + 1 + Calls.",
        "next(N, M) :- \\+ nb_current(done, _), nb_setval(done, yes), M is N + 1.",
        "next(N, M) :- \\+ recorded(done, _), recordz(done, yes), M is N + 1.",
        "next(N, M) :- gensym(n, n1), M is N + 1.",
        ":- dynamic seen/0.\nnext(N, M) :- \\+ seen, atom_concat(ass, ertz, Name), call(Name, seen), M is N + 1.",
        ":- table next/2.\nnext(N, M) :- M is N + 1.",
        "next(N, M) => M is N + 1.",
        "next(N, M) :- trace, M is N + 1.",
    ],
)
def test_each_query_runs_as_if_freshly_loaded_with_its_whole_budget(built, program):
    assert not built.grade(program + SAME).has_findings


def test_state_cannot_hide_a_fault(built):
    program = ":- dynamic warm/0.\nnext(N, M) :- ( N = 3, \\+ warm -> M = 0 ; M is N + 1 ), assertz(warm)."
    assert built.problem(program).findings[0].query == "next(3, M)"
