"""`check: prediction`: what a student says that a query yields, against what it does yield."""

import pytest

from grader.model.errors import BadAssignment

HEAD = """
format: 1
title: Predictions
language: prolog
submit: [guess.pl]
given: [given/facts.pl]
defaults: {check: prediction}
problems:
"""
YAML = f"""{HEAD}
  unify: {{queries: ["f(X, g(Y), W) = f(Z, g(a), h(X))"]}}
  clash: {{queries: ["?- 1 + 2 = 3."]}}
  order: {{queries: ["p(X)"]}}
  both: {{queries: ["p(X), X \\\\= a"]}}
  loop: {{queries: ["q(X)"]}}
  raise: {{queries: ["member(X, [1, a]), Y is X + 1"]}}
  stream: {{queries: ["nat(N)"], listed: 2}}
  shares: {{queries: ["a = a", "a = b", "X = 1", "X = 2"], points: 4}}
"""
FILES = {
    "given/facts.pl": "p(a). p(b). p(a).\nq(a).\nq(X) :- r(X).\nr(X) :- r(X).\nnat(0).\nnat(s(N)) :- nat(N).\n",
    "solution/guess.pl": "",
}
QUERIES = {
    "unify": "f(X, g(Y), W) = f(Z, g(a), h(X))",
    "clash": "1 + 2 = 3",
    "order": "p(X)",
    "both": "(p(X), X \\= a)",
    "loop": "q(X)",
    "raise": "(member(X, [1, a]), Y is X + 1)",
    "stream": "nat(N)",
}


@pytest.fixture(scope="module")
def guess(build):
    return build(YAML, FILES)


def facts(**answers):
    return "".join(f"prediction({QUERIES[name.rstrip('_')]}, ({said})).\n" for name, said in answers.items())


def kinds(report):
    return {problem.id: [finding.kind for finding in problem.findings] for problem in report.problems}


@pytest.mark.parametrize(
    "answers",
    [
        {"unify": "X = Z, Y = a, W = h(Z)", "clash": "false", "order": "X = a ; X = b ; X = a", "both": "X = b"},
        {"unify": "a = Y, W = h(X), Z = X", "clash": "no", "order": "X = a ; X = b ; X = a ; false"},
        {"unify": "X = _G1, Z = _G1, Y = a, W = h(_G1)", "both": "X = b ; false"},
        {"loop": "X = a ; loops", "raise": "X = 1, Y = 2 ; error", "stream": "N = 0 ; N = s(0) ; more"},
        {"stream": "N = 0 ; N = s(0) ; N = s(s(0)) ; more"},
    ],
)
def test_any_way_of_writing_the_right_answers_counts(guess, answers):
    assert kinds(guess.grade(facts(**answers), list(answers))) == {name: [] for name in answers}


@pytest.mark.parametrize(
    "cases",
    [
        {
            "unify": ("Y = a, W = h(X)", "wrong_answer"),
            "clash": ("true", "wrong_answer"),
            "order": ("X = a ; X = a ; X = b", "wrong_order"),
            "both": ("X = b ; X = b", "duplicate_answer"),
            "loop": ("X = a", "wrong_answer"),
            "raise": ("error", "missing_answer"),
            "stream": ("N = 0 ; more", "missing_answer"),
        },
        {
            "unify": ("X = a, Z = a, Y = a, W = h(a)", "wrong_answer"),
            "clash": ("error", "wrong_answer"),
            "order": ("X = a ; X = b", "missing_answer"),
            "both": ("X = b, X = a", "wrong_answer"),
            "loop": ("X = a ; more", "wrong_answer"),
            "raise": ("X = 1, Y = 1 + 1 ; error", "wrong_answer"),
            "stream": ("N = 0 ; N = s(0) ; loops", "missing_answer"),
        },
        {
            "unify": (QUERIES["unify"], "error"),
            "clash": ("_", "error"),
            "order": ("more", "missing_answer"),
            "both": ("unknown", "not_defined"),
            "loop": ("loops", "missing_answer"),
            "stream": ("N = 0 ; N = s(s(0)) ; more", "wrong_order"),
        },
    ],
)
def test_a_near_miss_gets_its_kind_and_its_line(guess, cases):
    report = guess.grade(facts(**{name: said for name, (said, _) in cases.items()}), list(cases))
    assert kinds(report) == {name: [kind] for name, (_, kind) in cases.items()}
    assert [problem.findings[0].lines for problem in report.problems] == [(n,) for n in range(1, len(cases) + 1)]
    assert report.score == 0


def test_a_finding_does_not_give_the_answer_away(guess):
    [finding] = guess.problem(facts(unify="X = Z, Y = b, W = h(Z)")).findings
    assert finding.message.endswith("is wrong about `Y`.")
    assert (finding.expected, finding.actual) == (None, None)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("prediction(p(X), X \\= a, X = b).", "does not have two arguments"),
        ("prediction((p(X), X \\= a), A) :- p(X), X \\= a, A = true.", "is a rule"),
        ("prediction(_, true).", "no prediction"),
        (facts(both="X = b") + facts(both="X = a"), "is wrong about `X`"),
    ],
)
def test_what_is_not_one_plain_prediction_earns_nothing(guess, program, words):
    [finding] = guess.problem(program, "both").findings
    assert words in finding.message


def test_all_that_are_missing_make_one_finding(guess):
    [finding] = guess.problem("prediction(a = a, true).\nprediction(a = b, unknown).", "shares").findings
    assert (finding.message, finding.lines) == (
        "There is no prediction for `a = b`, or for 2 other queries.",
        (2,),
    )


def test_the_students_own_clauses_do_not_change_the_truth(guess):
    assert guess.kinds("p(z).\n" + facts(order="X = z"), "order") == ["wrong_answer"]


def test_each_query_has_its_share_and_a_syntax_error_costs_one(guess):
    report = guess.problem(
        "prediction(a = a, true).\nprediction(a = b, (false).\nprediction(Y = 1, Y = 1).\nprediction(X = 2, X = 1).",
        "shares",
    )
    assert (report.score, [part.credit for part in report.parts]) == (2, [1, 0, 1, 0])


@pytest.mark.parametrize(
    ("queries", "complaint"),
    [
        ("['p(X']", "cannot read"),
        ("['pp(X)']", "pp/1"),
        ("['p(X)', 'p(Y)']", "the same query"),
        ("['dif(X, a)']", "has constraints"),
    ],
)
def test_an_authors_mistake_is_named(build, queries, complaint):
    with pytest.raises(BadAssignment, match=complaint):
        build(f"{HEAD}  only: {{queries: {queries}}}", FILES)
