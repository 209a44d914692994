"""What a statement leaves open: `optional` answers, and `output` that a goal judges."""

import pytest

from grader.model.errors import BadAssignment

FRONTS = """
problems:
  all: &front
    signature: front(+List:list(between(1, 2)), ?Front:list(between(1, 2)))
    optional: Front == [] ; Front == List
    size: 3
    cases: 0
  ordered: {<<: *front, answers: ordered}
  some: {<<: *front, answers: some}
"""
PROPER = "front(List, [X|Xs]) :- append([X|Xs], [_|_], List).\n"
SHOW = """
problems:
  show:
    signature: show(+List:list(between(1, 2)), --Item:integer)
    output: sub_string(Output, _, _, _, Item), words(Output, N), words(Expected, N)
    size: 2
"""
WORDS = 'words(Text, N) :- normalize_space(string(S), Text), split_string(S, " ", "", Words), length(Words, N).'


@pytest.fixture(scope="module")
def fronts(assignment):
    return assignment(FRONTS, "front(List, [X|Xs]) :- append([X|Xs], _, List).")


@pytest.fixture(scope="module")
def show(assignment):
    return assignment(SHOW, "show(List, X) :- member(X, List), format('item ~w~n', [X]).", {"support.pl": WORDS})


@pytest.mark.parametrize("program", ["front(L, F) :- append(F, _, L).", PROPER, f"front(L, L).\n{PROPER}front(_, [])."])
def test_an_optional_answer_may_be_given_or_not_and_anywhere(fronts, program):
    assert not fronts.grade(program).has_findings


def test_other_answers_are_judged_as_before(fronts):
    assert fronts.kinds(f"front(_, []).\n{PROPER}front([_, X], [X]).") == ["wrong_answer"]
    assert fronts.kinds("front(L, F) :- findall(P, append(P, _, L), Ps), reverse(Ps, R), member(F, R).", "ordered") == [
        "wrong_order"
    ]


@pytest.mark.parametrize("problem", ["all", "some"])
def test_optional_answers_alone_earn_nothing(fronts, problem):
    report = fronts.problem("front(_, []).\nfront(L, L).", problem)
    assert ([finding.kind for finding in report.findings], report.score) == (["missing_answer"], 0)


def test_any_text_that_the_goal_accepts_is_right(show):
    assert show.kinds("show(List, X) :- reverse(List, R), member(X, R), format('  Found: ~w', [X]).") == []


def test_a_text_that_the_goal_refuses_is_shown_beside_an_example(show):
    [finding] = show.problem("show(List, X) :-\n  member(X, List),\n  write('item 1').").findings
    assert (finding.kind, finding.query, finding.lines) == ("wrong_output", "show([2], Item)", (3,))
    assert (finding.expected, finding.actual) == ("for example\nitem 2", "item 1")


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("output: sme", "did you mean `same`?"),
        ("output: X > 0", "a goal about `Output`"),
        ('output: Output == "0"', 'refuses the solution\'s own text `"1"` for `p(1)`'),
        ("optional: rare(X)", "`rare/1` is not defined"),
        ("optional: X = 1, output: same", "Write `output: Output == Expected`"),
    ],
)
@pytest.mark.exhaustive
def test_the_author_is_told_of_a_mistake(assignment, keys, said):
    with pytest.raises(BadAssignment) as raised:
        assignment(f"problems: {{p: {{signature: 'p(+X:between(0, 1))', {keys}}}}}", "p(X) :- write(X).")
    assert said in str(raised.value)
