"""A finding marks the code at fault, and leaves right code alone."""

import re

import pytest

from grader.render import html, text
from tests.conftest import ROOT

SAMPLES = sorted(ROOT.glob("tests/cases/lines/*/samples/*.pl"))

YAML = """
format: 1
title: Lists
language: prolog
submit: [a.pl]
types: {letter: a ; b}
defaults: {check: relation, size: 3, cases: 0}
problems:
  palindrome: {signature: "palindrome(+List:list(letter))"}
  flip: {signature: "flip(+List:list(letter), --Flipped:list(letter))"}
  s: {signature: "s//", tokens: list(letter), size: 4}
  secret: {signature: "twice(+List:list(letter), --Same:list(letter))", hidden: true}
"""
FLIP = "flip([], []).\nflip([X|Xs], R) :- flip(Xs, T), append(T, [X], R).\n"
SOLUTION = f"{FLIP}palindrome(L) :- flip(L, L).\ntwice(L, L).\ns --> [a], [b].\ns --> [a], s, [b].\n"


@pytest.fixture(scope="module")
def lists(build):
    return build(YAML, {"solution/a.pl": SOLUTION})


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parents[1].name}/{path.stem}")
def test_the_findings_mark_the_faulty_line_and_at_most_one_other(build, sample):
    problem, line = re.search(r"expect: (\w+) line=(\d+)", sample.read_text()).groups()
    findings = build(sample.parents[1]).problem(sample.read_text(), problem).findings
    marked = {each for finding in findings for each in finding.lines}
    assert int(line) in marked
    assert len(marked) <= 2


@pytest.mark.parametrize(
    ("program", "lines"),
    [
        ("flip([], [])\nflip([X|Xs], R) :- flip(Xs, T), append(T, [X], R).", (1,)),
        ("flip([], []).\nflip([X|Xs], R) :-\n    flip(Xs, T),\n    append(T, [X] R).", (2, 4)),
        ("flip(L, R) :- go(L, [], R).\n\n% ends\ngo([], R, R)).\ngo([X|Xs], A, R) :- go(Xs, [X|A], R).", (4,)),
        ("flip(L, R) :- go(L, R).\nother(1)\ngo(L, R) :- reverse(L, R).", (2,)),
        ("flip([], []).\nflip([X|Xs], R) :- flip(Xs, T).\n    U = [X], append(T, U, R).", (3,)),
        ("flip([], []).\nFlip([X|Xs], R) :- flip(Xs, T), append(T, [X], R).", (2,)),
    ],
)
def test_a_syntax_error_leads_the_findings_that_it_causes(lists, program, lines):
    report = lists.grade(program, ["flip"])
    for finding in report.problems[0].findings:
        assert re.match(r"Line \d has a syntax error", finding.message)
        assert set(lines) <= set(finding.lines)
        assert len(finding.lines) <= 2
        assert not finding.exhibits
    assert report.has_findings
    files = {"a.pl": program.encode()}
    assert "#about-syntax_error" not in html.fragment(report, files)
    assert "[syntax_error]" not in text.plain(report, files)


@pytest.mark.parametrize("broken", ["palindrome(L) :- flip(L L).", "flip(a b)."])
def test_a_syntax_error_that_cannot_be_the_cause_stays_a_note(lists, broken):
    program = f"flip(L, L).\n{broken}"
    report = lists.grade(program, ["flip"])
    assert report.problems[0].findings[0].lines == (1,)
    assert "syntax" not in report.problems[0].findings[0].message


def test_a_stray_query_after_a_rule_is_not_taken_for_the_rest_of_it(lists):
    finding = lists.problem("flip(L, R) :- R = L.\n\nT = f(a), T = f(X).", "flip").findings[0]
    assert finding.lines == (1,)
    assert "did not load" not in finding.message


@pytest.mark.parametrize(
    "faulty",
    [
        "palindrome(L) :- flip(R, L), R = L.",
        "palindrome(L) :- flip(L, _).",
        "palindrome(L) :- flip([a|L], L).",
        "palindrome(L) :- flip(L, R), flip(f(R), L).",
    ],
)
def test_a_later_predicate_with_full_marks_is_not_blamed(lists, faulty):
    palindrome, flip = lists.grade(FLIP + faulty, ["palindrome", "flip"]).problems
    assert not flip.findings
    assert {finding.lines for finding in palindrome.findings} == {(3,)}
    assert not any(re.search(r"line [12]", finding.hint) for finding in palindrome.findings)


def test_a_hidden_problem_spares_a_visible_predicate_with_full_marks(lists):
    _, twice = lists.grade(f"{FLIP}twice(L, R) :- flip(L, R).", ["flip", "secret"]).problems
    assert {finding.lines for finding in twice.findings} == {(3,)}


@pytest.mark.parametrize(
    ("grammar", "said"),
    [
        ("s --> [].\ns --> [a], s, [b].", "The rule on line 1 concludes `s --> []`"),
        ("s --> {true}, s, [a], [b].", "s --> s, {false}."),
        ("s --> {atom(a)}, s, [a], [b].", "s --> {atom(a)}, s, {false}."),
        ("s --> l, r.\ns --> l, s, r.\nl --> [a].\nr --> [c].", "`[c]` fails, as `phrase([c], [b])`"),
        ("s --> l, r.\ns --> l, s, r.\ns --> [a], [a, b], !, r.\nl --> [a].\nr --> b.", "a token stands in `[ ]`"),
    ],
)
def test_a_grammar_is_explained_in_its_own_notation(lists, grammar, said):
    findings = lists.problem(grammar, "s").findings
    parts = [part for each in findings for shown in each.exhibits for part in (shown.title, shown.text)]
    shown = "\n".join([*(each.hint or "" for each in findings), *parts])
    assert said in shown
    assert not re.search(r"\b[slr]\(\[|\]=|:-", shown)
