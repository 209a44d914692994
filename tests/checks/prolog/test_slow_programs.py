"""Slow is not endless: speed costs no points within the allowance, and a loop is still a loop."""

import pytest

from grader.checks import _allowance

HEADER = "format: 1\ntitle: Inline\nlanguage: prolog\nsubmit: [work.pl]\nproblems:\n  p: "
NEXT = "next(N, M) :- M is N + 1."
WORK = "\nwork(N) :- forall(between(1, N, _), true).\n"
HUGE = "\nhuge :- forall((between(1, 100000, _), between(1, 100000, _)), true).\n"
TESTS = """
:- begin_tests(t).
test(one, M == 1) :- next(0, M).
test(two, M == 2) :- next(1, M).
test(three, M == 3) :- next(2, M).
:- end_tests(t).
"""
CHECKS = {
    "relation": '{check: relation, signature: "next(+N:between(0, 2), --M:integer)"%s}',
    "plunit": "{check: plunit, file: hidden/t.plt%s}",
    "sequence": '{check: sequence, length: 2, operations: ["next(+N:between(0, 2), --M:integer)"]%s}',
    "efficiency": '{check: efficiency, query: "next(Size, M)", sizes: [1, 2, 3], measure: stack%s}',
}


@pytest.fixture(scope="module")
def problem(build):
    def problem(keys, solution=NEXT):
        return build(HEADER + keys, {"solution/work.pl": solution, "hidden/t.plt": TESTS})

    return problem


@pytest.fixture
def short_allowance(monkeypatch):
    for name, seconds in {"SECONDS": 0.6, "LEAST_SECONDS": 0.2, "THOROUGH_SECONDS": 0.2}.items():
        monkeypatch.setattr(_allowance, name, seconds)


def relation(highest):
    return f'{{check: relation, signature: "next(+N:between(0, {highest}), --M:integer)"}}'


@pytest.mark.parametrize("check", ["relation", "plunit"])
def test_a_slow_program_gets_full_marks(problem, check):
    assert problem(CHECKS[check] % "").kinds(f"next(N, M) :- work(1100000), M is N + 1.{WORK}") == []


def test_a_slow_sequence_gets_full_marks(problem):
    built = problem(CHECKS["sequence"].replace("between(0, 2)", "between(0, 0)") % "")
    once = ":- dynamic ready/0.\nnext(N, M) :- ( ready -> true ; work(550000), assertz(ready) ), M is N + 1."
    assert built.kinds(once + WORK) == []


def test_a_large_constant_factor_is_efficient(problem):
    built = problem('{check: efficiency, query: "next(Size, M)", sizes: [1, 2, 3]}')
    assert built.kinds(f"next(N, M) :- work(2700000), M is N + 1.{WORK}") == []


def test_a_slow_program_is_still_caught_when_it_is_wrong(problem):
    program = f"next(N, M) :- work(700000), ( N = 2 -> M = 0 ; M is N + 1 ).{WORK}"
    assert problem(relation(2)).kinds(program) == ["wrong_answer", "missing_answer"]


@pytest.mark.parametrize("check", CHECKS)
def test_a_search_that_outruns_the_allowance_is_too_slow(problem, check, short_allowance):
    first, *_ = problem(CHECKS[check] % "").problem(f"next(N, M) :- huge, M is N + 1.{HUGE}").findings
    assert first.kind == "too_slow"
    assert "no sign of a loop, but had not finished after" in first.message
    assert not first.exhibits


@pytest.mark.parametrize("check", CHECKS)
def test_the_authors_budget_is_final(problem, check):
    built = problem(CHECKS[check] % ", budget: 5000")
    first, *_ = built.problem(f"next(N, M) :- work(50000), M is N + 1.{WORK}").findings
    assert first.kind == "no_termination"
    assert "within 5,000 inferences" in first.message
    assert "keeps offering" not in (first.hint or "")


def test_the_dearest_queries_of_a_slow_program_are_left_out_with_a_note(problem, short_allowance):
    report = problem(relation(11)).problem(f"next(N, M) :- Work is 8 ** N, work(Work), M is N + 1.{WORK}")
    assert (report.score, [note.kind for note in report.notes]) == (1, ["cases_left_out"])


@pytest.mark.parametrize(("database", "notes"), [("given/facts.pl", ["cases_left_out"]), ("hidden/facts.pl", [])])
def test_only_sequences_left_out_on_visible_facts_are_noted(build, short_allowance, database, notes):
    keys = CHECKS["sequence"] % f", databases: [{database}]"
    built = build(HEADER + keys, {"solution/work.pl": NEXT, database: "fact(a)."})
    report = built.problem(f"next(N, M) :- work(350000), M is N + 1.{WORK}")
    assert (report.score, [note.kind for note in report.notes]) == (1, notes)


def test_a_program_cannot_shirk_a_query_by_spinning_on_it(problem, short_allowance):
    assert problem(relation(11)).kinds(f"next(N, M) :- ( N = 7 -> huge ; true ), M is N + 1.{HUGE}") == ["too_slow"]


def test_a_loop_in_a_slow_program_is_not_left_out(problem):
    program = "next(N, M) :- ( N = 0 -> work(55000) ; N = 7 -> repeat, fail ; true ), M is N + 1."
    assert problem(relation(59)).kinds(program + WORK) == ["no_termination"]


def test_counting_up_to_a_large_number_is_no_loop(problem):
    built = problem(relation(40).replace("}", ', queries: ["next(900000, M)"]}'))
    assert (
        built.kinds(
            "next(N, M) :- up(0, N, M).\nup(N, N, M) :- !, M is N + 1.\nup(I, N, M) :- J is I + 1, up(J, N, M)."
        )
        == []
    )


@pytest.mark.parametrize(
    "loop",
    [
        "w(N) :- M is N + 1, w(M).",
        "w(_) :- between(1, inf, _), fail.",
        "w(N) :- length(L, _), L == N.",
        "w(N) :- M is N * 12345678901234567890 + 1, w(M).",
        "w(N) :- atom_concat(N, N, A), w(A).",
        "w(_) :- shuffled(_, [a]), fail.\nshuffled([], []).\nshuffled([X|Xs], P) :- shuffled(Xs, Q), select(X, P, Q).",
    ],
)
def test_a_loop_is_never_called_slow(problem, loop):
    assert problem(relation(40)).kinds(f"next(N, M) :- w(N), M is N + 1.\n{loop}") == ["no_termination"]


@pytest.mark.parametrize(
    ("program", "kinds"),
    [
        ("pick(X) :- between(1, 30000, _), between(1, 30000, _), member(X, [1, 2]).", []),
        ("pick(X) :- repeat, member(X, [1, 2]).", ["no_termination"]),
        ("pick(X) :- between(1, 30000, _), between(1, 30000, _), member(X, [1, 2, 3]).", ["wrong_answer"]),
    ],
    ids=["too many proofs", "endless proofs", "a wrong one among them"],
)
def test_many_proofs_of_the_right_answers_are_only_a_note(problem, program, kinds):
    built = problem('{check: relation, signature: "pick(--X:integer)", budget: 200000}', "pick(1).\npick(2).")
    assert built.kinds(program) == kinds


def test_a_slow_query_is_not_predicted_to_loop(build):
    yaml = HEADER.replace("problems:", "given: [given/w.pl]\nproblems:")
    files = {"given/w.pl": WORK, "solution/work.pl": "prediction(work(1500000), true)."}
    built = build(yaml + '{check: prediction, queries: ["work(1500000)"]}', files)
    assert built.kinds("prediction(work(1500000), true).") == []
    assert built.kinds("prediction(work(1500000), loops).") != []


def test_running_out_of_stack_after_the_cost_is_exceeded_is_inefficient(problem):
    built = problem('{check: efficiency, query: "next(Size, M)", sizes: [1, 2, 3]}')
    assert built.kinds(f"next(N, M) :- ( N = 3 -> work(150000), length(_, 100000000) ; true ), M is N + 1.{WORK}") == [
        "inefficient"
    ]


def test_a_slow_mode_keeps_its_points_in_a_submission_full_of_loops(build):
    names = ("a", "b", "c")
    keys = '{check: relation, signature: "%s(?N:between(0, 2), ?M:between(1, 3))", cases: 0}'
    yaml = HEADER.removesuffix("  p: ") + "".join(f"  {name}: {keys % name}\n" for name in names)
    solution = "".join(f"{name}(N, M) :- between(0, 2, N), M is N + 1.\n" for name in names)
    built = build(yaml, {"solution/work.pl": solution})
    loops = "a(_, _) :- up(0).\nb(_, _) :- up(0).\nc(N, M) :- (var(N) ; var(M)), !, up(0).\n"
    program = loops + "c(N, M) :- work(%d), M =:= N + 1.\nup(N) :- M is N + 1, up(M)." + WORK
    quick, slow = (built.grade({"work.pl": (program % count).encode()}).problems[-1] for count in (1, 200_000))
    assert 0 < quick.score == slow.score < 1
