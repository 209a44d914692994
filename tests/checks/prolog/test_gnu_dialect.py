"""What students and authors see of `dialect: gnu`. tests/runtimes/test_gnu_prolog.py compares it with `gprolog`."""

import textwrap

import pytest

from grader.authoring.prolog import changes
from grader.model.errors import BadAssignment
from tests.fixtures.problems.gnu_dialect import SOLUTION, YAML

PLAIN = "plain(N, X) :- M is N - 1, for(X, 0, M), "


@pytest.fixture(scope="module")
def gnu(build):
    return build(YAML, {"solution/work.pl": SOLUTION})


@pytest.mark.parametrize(
    "program",
    [
        "below(N, X) :- X #<# N.",
        "below(N, X) :- X + Gap + 1 #= N, fd_labeling([Gap]).",
        "below(N, X) :- g_inc(calls), g_read(calls, 1), X #< N.",
        "below(N, X) :- X #< N, label([X]).\nlabel(Xs) :- fd_labeling(Xs).",
    ],
)
def test_right_programs_pass(gnu, program):
    assert gnu.kinds(program) == []


def test_a_wrong_answer_is_explained_by_the_students_line(gnu):
    finding = gnu.problem("below(N, X) :-\n    X #=< N,\n    fd_labeling(X).").findings[0]
    assert finding.kind == "wrong_answer"
    assert finding.lines
    assert "clpfd" not in finding.model_dump_json()


def test_remaining_constraints_are_shown_as_domains(gnu):
    shown = gnu.problem("below(N, X) :- X #=< N + 1, X + _ #\\= 9.").findings[0].model_dump_json()
    assert "fd_domain(X, 0, 1)" in shown
    assert "clpfd" not in shown


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("fd_labeling([X]), X #< N", "`fd_labeling/1` needs a value"),
        ("fd_domain(X, 0, N - 1)", "`fd_domain/3` needs a value of type integer"),
        ("X #< abs(N)", "`#</2` needs a value of type fd_evaluable, but gets `abs/1`"),
        ("X #< N, all_different([X])", "`all_different/1` is called, but is not defined"),
    ],
)
def test_an_error_names_what_the_student_called(gnu, body, words):
    finding = gnu.problem(f"below(N, X) :-\n    {body}.").findings[0]
    assert words in finding.model_dump_json()
    assert finding.lines == (2,)


@pytest.mark.parametrize(
    ("goal", "kinds"),
    [
        ("fd_labeling(X)", ["forbidden"]),
        ("maplist(#<(X), [N])", ["forbidden"]),
        ("\\+ var(X)", ["forbidden"]),
        ("atom_concat(n, th, P), call_with_args(P, 1, [X], X)", ["forbidden"]),
        ("atom_concat(v, ar, P), call(P, _)", ["forbidden"]),
        ("G = nth1(1, [X], X), G, H = fd_labeling(X, []), H, nonvar(X)", []),
    ],
)
def test_forbid_names_its_predicates(gnu, goal, kinds):
    assert gnu.kinds(f"{PLAIN}{goal}.", "plain") == kinds


def test_explanations_divide_as_the_program_does(gnu):
    finding = gnu.problem("half(N, Half) :-\n    Half is 2 * N / 2,\n    integer(Half).", "half").findings[0]
    assert finding.kind == "missing_answer"
    assert "integer(0.0)" in finding.model_dump_json()


def test_what_gnu_prolog_would_not_run_is_noted(gnu):
    program = f"{SOLUTION}last(_, _).\n:- write(hello).\nhalf(_, _).\nextra(L) :- numlist(1, 2, L).\n"
    report = gnu.grade(program)
    assert report.score == report.max_score
    notes = {note.lines[0]: note.message for note in report.notes}
    assert "`last/2` is built in" in notes[4]
    assert "ignores this directive" in notes[5]
    assert "`half/2` are not together" in notes[6]
    assert "GNU Prolog has no `numlist/3`" in notes[7]
    assert len(notes) == 4


def test_mutants_are_made_of_clauses_with_its_operators(gnu):
    assert any(change.line == 2 for change in changes(SOLUTION, gnu.assignment.material, gnu.runner))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [("dialect: gnu", "dialect: sicstus", "gnu"), ("language: prolog", "language: python", "Prolog assignments only")],
)
def test_a_dialect_that_cannot_be_is_refused(build, old, new, words):
    with pytest.raises(BadAssignment, match=words):
        build(YAML.replace(old, new), {"solution/work.pl": SOLUTION})


def test_the_other_checks_run_it_too(build):
    problems = """
    problems:
      tests: {check: plunit, file: work.plt}
      vowel: {check: relation, signature: "vowel(+Codes:word)", queries: ['vowel("ab")']}
    types:
      word: {from: word}
    """
    files = {
        "solution/work.pl": f'{SOLUTION}vowel(Codes) :- append("a", _, Codes).',
        "support.pl": "word(W) :- member(A, [a, b, ba]), atom_codes(A, W).",
        "work.plt": ":- begin_tests(t).\ntest(a, all(X == [0])) :- X #> 0 #<=> 0, below(2, X).\n:- end_tests(t).",
    }
    built = build(YAML.partition("defaults")[0] + textwrap.dedent(problems), files)
    assert built.grade(f"{SOLUTION}vowel([97|_]).").score == 2
    assert built.grade("below(N, X) :- X #> N.\nvowel([_]).").score == 0


def test_cost_and_global_variables_are_graded(build):
    problems = """
    problems:
      size: {check: efficiency, query: "size(List, N)", input: "numlist(1, Size, List)", forbid: [succ/2]}
      own: {check: relation, signature: "size(+List:list(between(1, 1), 0, 2), --N:integer)", forbid: [length/2]}
      counter: {check: sequence, operations: ["add(+N:between(1, 2))"], questions: ["total(--N:integer)"]}
    """
    counter = "add(N) :- g_read(sum, Old), New is Old + N, g_assign(sum, New).\ntotal(N) :- g_read(sum, N).\n"
    size = "size([], 0).\nsize([_|T], N) :- size(T, M), N is M + 1.\n"
    built = build(YAML.partition("defaults")[0] + textwrap.dedent(problems), {"solution/work.pl": counter + size})
    assert built.grade(counter + size).score == 3
    wrong = counter.replace("Old + N", "N + 0 * Old") + size.replace("size(T, M)", "size(T, _), length(T, M)")
    kinds = [problem.findings[0].kind for problem in built.grade(wrong).problems]
    assert kinds == ["inefficient", "forbidden", "wrong_answer"]


def test_grader_new_sees_the_dialect(grader, tmp_path):
    solution = tmp_path / "work.pl"
    solution.write_text("%! below(+N:between(0, 3), -X:integer)\nbelow(N, X) :- X #< N, fd_labeling(X).\n")
    result = grader("new", "--yes", solution, tmp_path / "drafted")
    assert result.exit_code == 0, result.output
    assert "dialect: gnu\n" in (tmp_path / "drafted/assignment.yaml").read_text()
