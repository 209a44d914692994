"""`check: efficiency`: growth counts, and a constant factor does not."""

import pytest

from grader.checks.prolog.efficiency.measuring import Growth
from grader.model.errors import BadAssignment
from grader.render import pictures

YAML = """
format: 1
title: Costs
language: prolog
submit: [costs.pl]
defaults: {check: efficiency}
problems:
  flip:
    query: flip(List, Flipped)
    input: numlist(1, Size, List)
    forbid: [reverse/2]
  total:
    query: total(List, Sum)
    input: numlist(1, Size, List)
    sizes: [20, 80, 1280]
    measure: [inferences, stack]
  part:
    query: part(Size, Part)
    sizes: [10, 100, 1000]
    valid: between(1, Size, Part)
"""
SOLUTION = """
flip(L, F) :- flip(L, [], F).
flip([], F, F).
flip([X|Xs], Seen, F) :- flip(Xs, [X|Seen], F).
total(L, S) :- total(L, 0, S).
total([], S, S).
total([X|Xs], S0, S) :- S1 is S0 + X, total(Xs, S1, S).
part(N, Part) :- numlist(1, N, Parts), member(Part, Parts).
"""
NAIVE = """
flip([], []).
flip([X|Xs], F) :- flip(Xs, R), append(R, [X], F).
"""


@pytest.fixture(scope="module")
def costs(build):
    return build(YAML, {"solution/costs.pl": SOLUTION})


@pytest.mark.parametrize(
    ("problem", "program"),
    [
        ("flip", "flip(L, F) :- foldl([X, A, [X|A]]>>true, L, [], F)."),
        ("flip", "flip(L, F) :- phrase(r(L), F).\nr([]) --> [].\nr([X|Xs]) --> r(Xs), [X]."),
        ("flip", "flip(L, F) :- forall(member(X, L), asserta(seen(X))), findall(X, retract(seen(X)), F)."),
        ("flip", "flip(L, F) :- numlist(1, 5000, _), foldl(on, L, [], F).\non(X, A, [X|A]) :- numlist(1, 40, _)."),
        (
            "flip",
            "flip([], []). flip([X], [X]).\n"
            "flip(L, F) :- length(L, N), H is N // 2, length(A, H), append(A, B, L), flip(A, C), flip(B, D), "
            "append(D, C, F).",
        ),
        ("flip", "flip(L, F) :- reverse(L, F).\nreverse(L, F) :- foldl(on, L, [], F).\non(X, A, [X|A])."),
        ("total", "total(L, S) :- t(0, L, S).\nt(S, [], S) :- !.\nt(A, [X|Xs], S) :- B is A + X, t(B, Xs, S)."),
        ("total", "total([], 0).\ntotal([S], S) :- !.\ntotal([A, B|T], S) :- C is A + B, total([C|T], S)."),
        ("total", "total(L, S) :- foldl([X, A, B]>>(B is A + X), L, 0, S)."),
        ("total", "total(L, S) :- aggregate_all(sum(X), member(X, L), S), writeln(S)."),
        ("part", "part(N, N)."),
    ],
)
def test_unusual_programs_of_the_right_growth_get_full_marks(costs, problem, program):
    assert costs.problem(program, problem).findings == ()


@pytest.mark.parametrize(
    ("solution", "own", "too_fast"),
    [
        (lambda n: 2000 + n, lambda n: 30 * n, False),
        (lambda n: n, lambda n: 5000 + 30 * n, False),
        (lambda n: 2000 + n, lambda n: n * n // 2, True),
        (lambda n: n, lambda n: 1000 + n * n // 2, True),
        (lambda n: 8 + 3 * n.bit_length(), lambda n: n, True),
    ],
)
def test_a_cost_of_setting_up_counts_on_neither_side(solution, own, too_fast):
    sizes = [16, 64, 256, 1024]
    growth = Growth("inferences", list(map(solution, sizes)), tolerance=4)
    for size in sizes:
        growth.add(own(size))
    assert (growth.excess is not None) == too_fast


def test_naive_reverse_is_plotted_and_blamed_on_its_append(costs):
    [finding] = costs.problem(NAIVE).findings
    assert (finding.kind, finding.lines) == ("inefficient", (2,))
    assert finding.query == "numlist(1, 1024, List), flip(List, Flipped)"
    assert "`append/3`" in finding.hint
    [plot] = finding.exhibits
    yours, solution = plot.picture.data["yours"], plot.picture.data["solution"]
    assert (round(yours[3] / yours[2]), round(solution[3] / solution[2])) == (16, 4)
    assert f"{yours[3]:,}" in plot.text
    assert pictures.draw(plot.picture).count("<polyline") == 2
    assert costs.problem(NAIVE).findings == (finding,)


WALK = "flip(L, F) :- go(L, [], F).\ngo([], F, F).\ngo([X|Xs], A, F) :- {}, go(Xs, [X|A], F)."


@pytest.mark.parametrize(
    ("goal", "callee"),
    [
        ("length(Xs, _)", "length/2"),
        ("is_list(A)", "is_list/1"),
        ("\\+ memberchk(X, A)", "memberchk/2"),
        ("msort(A, _)", "msort/2"),
        ("must_be(list, Xs)", "must_be/2"),
        ("nth1(X, [X|A], _)", "nth1/3"),
        ("copy_term(A, _)", "copy_term/2"),
        ("findall(A, true, _)", "findall/3"),
        ("_ =.. [f|A]", "=../2"),
        ("assertz(kept(A)), retract(kept(_))", "assertz/1"),
        ("nb_setval(kept, A)", "nb_setval/2"),
        ("atomic_list_concat(A, _)", "atomic_list_concat/2"),
        ("atom_concat(len, gth, N), call(N, Xs, _)", "length/2"),
    ],
)
def test_quadratic_work_inside_a_built_in_is_counted_and_named(costs, goal, callee):
    [finding] = costs.problem(WALK.format(goal)).findings
    assert (finding.kind, finding.lines) == ("inefficient", (3,))
    assert f"`{callee}`" in finding.hint.replace("(=..)", "=..")


@pytest.mark.parametrize(
    "goal",
    [
        "memberchk(X, [X|A])",
        "nth0(0, [X|A], _)",
        "length([X], _), msort([X, 1], _), assertz(kept(X))",
        "( Xs == [] -> msort(A, _) ; true )",
        "maplist([Y]>>(Y \\== A), [X])",
    ],
)
def test_a_built_in_costs_only_what_it_goes_through(costs, goal):
    assert costs.problem(WALK.format(goal)).findings == ()


def test_a_program_may_do_what_a_built_in_does_for_the_solution(build):
    yaml = YAML[: YAML.index("  flip:")] + "  only: {query: 'size(List, N)', input: 'numlist(1, Size, List)'}"
    built = build(yaml, {"solution/costs.pl": "size(L, N) :- length(L, N)."})
    assert built.kinds("size([], 0).\nsize([_|Xs], N) :- size(Xs, M), N is M + 1.") == []


def test_an_accumulator_that_is_appended_to_is_still_quadratic(costs):
    program = """
    flip(L, F) :- flip(L, [], F).
    flip([], F, F).
    flip(L, A, F) :- append(Front, [X], L), append(A, [X], B), flip(Front, B, F).
    """
    assert costs.kinds(program) == ["inefficient"]


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("total([], 0).\ntotal([X|Xs], S) :- total(Xs, R), S is R + X.", "waits for the next"),
        (
            "total(L, S) :- t(L, 0, S).\nt(L, A, S) :- L = [X|Xs], B is A + X, t(Xs, B, S).\nt(L, S, S) :- L == [].",
            "leaves a choice point",
        ),
    ],
)
def test_a_growing_stack_costs_its_half_and_names_its_cause(costs, program, cause):
    report = costs.problem(program, "total")
    assert {part.name: part.credit for part in report.parts} == {"inferences": 1, "stack": 0}
    assert report.score == 0.5
    [finding] = report.findings
    assert finding.lines == (2,)
    assert cause in finding.hint


def test_an_exponential_program_is_stopped_and_the_plot_says_so(costs):
    program = "part(N, 1) :- M is N // 20, length(L, M), \\+ (maplist(bit, L), fail).\nbit(0). bit(1)."
    [finding] = costs.problem(program, "part").findings
    assert (finding.kind, finding.query) == ("inefficient", "part(1000, Part)")
    assert finding.actual == "more than 2,000,000 inferences"
    assert finding.exhibits[0].picture.data["stopped"]


@pytest.mark.parametrize(
    ("problem", "program", "kind"),
    [
        ("flip", "flip(L, L).", "wrong_answer"),
        ("flip", "flip(_, _).", "wrong_answer"),
        ("flip", "flip(_, F) :- F = [1|F].", "wrong_answer"),
        ("flip", "flip(_, _) :- fail.", "missing_answer"),
        ("flip", "flip(L, F) :- length(L, N), N < 1000, foldl(on, L, [], F).\non(X, A, [X|A]).", "missing_answer"),
        ("flip", "flip(_, F) :- F is _ + 1.", "error"),
        ("flip", "flip(_, _) :- halt.", "error"),
        ("flip", "flip(L, F) :- reverse(L, F).", "forbidden"),
        ("flip", "flip(L, F) :- atom_concat(rev, erse, N), call(N, L, F).", "forbidden"),
        ("flip", "flip(L, F) :- catch(loop, _, true), foldl(on, L, [], F).\nloop :- loop.", "no_termination"),
        ("flip", "flop(_, _).", "not_defined"),
        ("part", "part(N, P) :- P is N + 1.", "wrong_answer"),
        ("part", "part(_, _).", "wrong_answer"),
    ],
)
def test_a_cheap_program_that_is_wrong_earns_nothing(costs, problem, program, kind):
    report = costs.problem(program, problem)
    assert (report.score, [finding.kind for finding in report.findings]) == (0, [kind])


def test_an_error_in_a_last_call_has_its_line(costs):
    [finding] = costs.problem("flip(L, F) :- turn(L, F).\nturn(L, F) :- revers(L, F).").findings
    assert (finding.kind, finding.lines) == ("error", (2,))


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("query: 'flip([a], F)'", "nothing would grow"),
        ("query: 'length(L, Size)'", "no predicate that the solution defines"),
        ("query: 'part(Size, P)'", "Add `valid`"),
        ("query: 'part(Size, P)', valid: 'P > Size'", "rejects the solution's answer"),
        ("query: 'flip(L, F)', input: 'numlist(Size, 1, L)'", "For size 16 it fails"),
        ("query: 'total([Size, x], S)'", "the solution raises an error"),
        ("query: 'part(Size, P)', sizes: [4, 2, 8]", "rising sizes"),
    ],
)
def test_an_authors_mistake_is_named(build, keys, complaint):
    yaml = YAML[: YAML.index("  flip:")] + f"  only: {{{keys}}}"
    with pytest.raises(BadAssignment, match=complaint):
        build(yaml, {"solution/costs.pl": SOLUTION})
