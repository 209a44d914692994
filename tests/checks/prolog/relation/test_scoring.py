"""Each mode has an equal share, and earns half of it after a right first answer."""

import pytest

from grader import grading


@pytest.mark.parametrize(
    ("program", "credits"),
    [
        ("bigger(A, B, M) :- M is max(A, B).", [1, 1]),
        ("bigger(A, B, A) :- A >= B, !.\nbigger(_, B, B).", [0, 1]),
        ("bigger(A, B, A) :- A >= B.\nbigger(_, B, B).", [0, 0.5]),
        ("bigger(A, B, M) :- M is max(A, B) ; var(M), bigger(A, B, none), repeat, fail.", [1, 1]),
        ("bigger(A, B, M) :- M is max(A, B) ; var(M), repeat, fail.", [1, 0.5]),
        ("bigger(A, B, M) :- M is max(A, B) ; var(M), throw(late).", [1, 0.5]),
        ("bigger(A, B, M) :- A + B < 8, M is max(A, B) ; var(M), repeat, fail.", [0, 0]),
        ("bigger(_, _, _).", [0, 0]),
        ("bigger(_, _, _) :- fail.", [0, 0]),
    ],
)
def test_credit_by_mode(relations, program, credits):
    problem = relations.problem(program, "bigger")
    assert [part.name for part in problem.parts] == ["bigger(+A, +B, +Max)", "bigger(+A, +B, -Max)"]
    assert [part.credit for part in problem.parts] == credits
    assert problem.score == sum(credits) / 2


@pytest.mark.parametrize("body", ["fail", "true"])
def test_stubs_score_nothing(relations, puzzles, body):
    for built in (relations, puzzles):
        declared = [plan.per_database[0].declaration for plan in built.plan.problems.values()]
        stubs = "".join(f"{each.name}({', '.join('_' * each.arity)}) :- {body}.\n" for each in declared)
        assert built.grade(stubs).score == 0


def test_a_loop_that_unifies_on_its_way_back_is_proved_and_explained(relations):
    problem = relations.problem("add(z, Y, Y).\nadd(s(X), Y, Sum) :- add(X, Y, Rest), Sum = s(Rest).", "add")
    [finding] = problem.findings
    assert (finding.kind, finding.query, finding.lines) == ("no_termination", "add(X, Y, z)", (2,))
    assert "1,000,000 inferences" in finding.message
    assert {part.name: part.credit for part in problem.parts if part.credit < 1} == {
        "add(-X, -Y, +Sum)": 0.5,
        "add(-X, +Y, +Sum)": 0,
    }


def test_an_assignment_always_gives_the_same_queries(puzzles, runner):
    assert grading.compile_plan(puzzles.assignment, runner).problems == puzzles.plan.problems
