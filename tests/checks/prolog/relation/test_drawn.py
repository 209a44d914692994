"""Slips that show on few queries, which the basic ones miss and the drawn ones find."""

import pytest

YAML = """
format: 1
title: Rare slips
language: prolog
submit: [work.pl]
defaults: {check: relation}
types:
  digit: between(0, 9)
  letter: a ; b ; c
problems:
"""
LEAP = "leap(Y) :- Y mod 4 =:= 0, ( Y mod 100 =\\= 0 -> true ; Y mod 400 =:= 0 )."
TOTAL = "total([], 0).\ntotal([X|Xs], S) :- total(Xs, R), S is R + X."
TRIPLE = "area(A, B, C, S) :- S is A * B // 2, C > 0."
FEE = "fee(Weight, Distance, Fee) :- ( Weight > 7300 -> Fee is 2 * Distance ; Fee = Distance )."
MIRROR = "mirror(L) :- reverse(L, L)."


@pytest.fixture(scope="module")
def problem(build):
    return lambda keys, solution: build(f"{YAML}  only: {{{keys}}}", {"solution/work.pl": solution})


@pytest.mark.parametrize(
    ("keys", "solution", "program", "query"),
    [
        pytest.param(
            "signature: 'leap(+Year:between(1, 2100))'",
            LEAP,
            LEAP.replace("Y mod 400 =:= 0", "( Y mod 400 =:= 0 ; Y =:= 1900 )"),
            "leap(1900)",
            id="a space of some thousands is asked whole",
        ),
        pytest.param(
            "signature: 'area(+A:between(1, 25), +B:between(1, 25), +C:between(1, 25), --S:integer)', "
            "precondition: 'A * A + B * B =:= C * C'",
            TRIPLE,
            "area(A, B, _, S) :- ( A > 20 -> S = 0 ; S is A * B // 2 ).",
            "area(24, 7, 25, S)",
            id="so is what a precondition leaves of a larger one",
        ),
        pytest.param(
            "signature: 'fee(+Weight:between(0, 100000), +Distance:between(1, 1000), --Fee:integer)'",
            FEE,
            FEE.replace(">", ">=", 1),
            "fee(7300, 1, Fee)",
            id="a boundary of the solution",
        ),
        pytest.param(
            "signature: 'total(+Digits:list(digit), --Sum:integer)'",
            TOTAL,
            "total([7, 3, X|Xs], S) :- X > 4, !, total(Xs, S).\n" + TOTAL,
            "total([7, 3, 5], Sum)",
            id="three items that line up",
        ),
        pytest.param(
            "signature: 'mirror(+List:list(digit))'",
            MIRROR,
            "mirror(L) :- reverse(L, L), \\+ ( L = [A, B, C, _, _, _, _], A > B, B > C, C > 1 ).",
            None,
            id="true queries that chance would not give",
        ),
    ],
)
def test_a_rare_slip_is_found(problem, keys, solution, program, query):
    built = problem(keys, solution)
    assert built.problem(solution).score == 1
    report = built.problem(program)
    assert report.score < 1
    assert query in (None, report.findings[0].query)


def test_the_author_can_ask_for_a_number_of_cases(problem):
    signature = "signature: 'total(+Digits:list(digit), --Sum:integer)'"
    basic, more = (problem(f"{signature}, cases: {cases}", TOTAL).problem(TOTAL).cases for cases in (0, 700))
    assert more == basic + 700


def test_a_query_that_the_solution_cannot_answer_is_not_drawn(problem):
    solution = "share(N, S) :- S is 100 // (N - 1234)."
    built = problem("signature: 'share(+N:between(0, 2000), --S:integer)'", solution)
    assert built.problem("share(1234, none) :- !.\n" + solution).score == 1


def test_a_slow_program_gets_fewer_and_loses_nothing(problem):
    built = problem("signature: 'total(+Digits:list(digit), --Sum:integer)'", TOTAL)
    slow = built.problem(
        "total(L, S) :- ( L = [_, _, _, _|_] -> forall(between(1, 20000, _), true) ; true ), sum_list(L, S)."
    )
    assert slow.score == 1
    assert slow.cases < built.problem(TOTAL).cases


def test_a_loop_on_a_rare_query_is_found(problem):
    built = problem("signature: 'leap(+Year:between(1, 2100))'", LEAP)
    assert built.kinds("leap(1900) :- !, leap(1900).\n" + LEAP) == ["no_termination"]


def test_a_few_thousand_numbers_are_all_asked_however_many_problems_there_are(assignment):
    problems = "".join(f'  p{n}: {{signature: "seventh(+N:between(1, {5 if n else 5000}))"}}\n' for n in range(6))
    built = assignment(f"problems:\n{problems}", "seventh(N) :- N mod 7 =:= 0.")
    assert built.problem("seventh(N) :- 0 is N mod 7.").cases == 5000
    assert built.problem("seventh(N) :- 0 is N mod 7, N =\\= 2807.").findings[0].query == "seventh(2807)"
