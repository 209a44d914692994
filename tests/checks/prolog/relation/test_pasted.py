"""A verdict is what the query does when it is pasted into swipl with the student's file."""

import pytest

YAML = """
given: [given/course.pl]
types:
  text: {from: text}
  chain: {from: chain}
problems:
  same: {signature: "same(+Text:text, -Copy:text)"}
  left: {signature: "left(+Chain:chain, --Left:chain)"}
  half: {signature: "half(+N:between(4, 4), --Half:integer)"}
  total: {signature: "total(+Numbers:list(between(1, 2), 0, 2), --Total:integer)"}
"""
SOLUTION = """
same(Text, Text).
left(Left - _, Left).
half(N, Half) :- Half is N / 2.
total(Numbers, Total) :- course_total(Numbers, Total).
sumlist(Numbers, Total) :- foldl(plus, Numbers, 0, Total).
"""
FILES = {
    "support.pl": 'text(""). text("ab").\nchain(1-2-3).\n',
    "given/course.pl": """
        course_total(Numbers, Total) :- maplist(twice, Numbers, Doubles), foldl(plus, Doubles, 0, Twice),
            sumlist(Numbers, Once), Total is Twice - Once.
        twice(N, Double) :- sum_list([N, N], Double).
    """,
}


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION, FILES)


@pytest.mark.parametrize(("quotes", "test"), [("chars", "is_list"), ("codes", "is_list"), ("atom", "atom")])
def test_text_in_a_query_and_in_its_answers_means_what_the_program_says(built, quotes, test):
    flag = f":- set_prolog_flag(double_quotes, {quotes}).\n"
    assert built.kinds(f"{flag}same(Text, Text) :- {test}(Text).", "same") == []
    assert built.kinds(f"{flag}same(Text, Text) :- string(Text).", "same") == ["missing_answer"]


def test_a_modules_flag_does_not_reach_the_toplevel(built):
    program = ":- module(m, [same/2]).\n:- set_prolog_flag(double_quotes, chars).\nsame(T, T) :- string(T)."
    assert built.kinds(program, "same") == []


def test_queries_run_under_iso_if_the_program_sets_it(built):
    [finding] = built.problem(f":- set_prolog_flag(iso, true).\n{SOLUTION}", "half").findings[:1]
    assert finding.actual == "Half = 2.0."


@pytest.mark.parametrize(
    ("directive", "query"),
    [
        ("true", "left(1-2-3, Left)"),
        ("op(500, xfy, -)", "left((1-2)-3, Left)"),
        ("op(0, yfx, -)", "left(-(-(1, 2), 3), Left)"),
    ],
)
def test_a_query_is_spelt_for_the_programs_operators(built, directive, query):
    [finding] = built.problem(f":- {directive}.\nleft(_, _) :- fail.", "left").findings
    assert finding.query == query
    assert built.kinds(f":- {directive}.\nleft(-(Left, _), Left).", "left") == []


def test_a_given_file_calls_the_library_but_also_what_the_course_asks_for(built):
    helpers = "sum_list(_, 0).\nmaplist(_, _, []).\nplus(s(_), _, _).\nfoldl(_, _, _, 0).\n"
    own = "total(Ns, T) :- course_total(Ns, T).\nsumlist([], 0).\nsumlist([N|Ns], T) :- sumlist(Ns, S), T is S + N.\n"
    assert built.kinds(helpers + own, "total") == []
    assert "wrong_answer" in built.kinds(own.replace("S + N", "S"), "total")


@pytest.mark.parametrize(
    "problem",
    [
        '{check: sequence, operations: [touch], questions: ["word(--W:term)"]}',
        '{check: efficiency, query: "said(Size, W)"}',
    ],
)
def test_the_other_checks_follow_the_flag_too(build, problem):
    program = 'touch.\nword("hi").\nsaid(N, W) :- numlist(1, N, _), word(W).\n'
    yaml = f"format: 1\ntitle: T\nlanguage: prolog\nsubmit: [work.pl]\nproblems:\n  one: {problem}\n"
    built = build(yaml, {"solution/work.pl": program})
    assert built.kinds(f":- set_prolog_flag(double_quotes, codes).\n{program}") == []
    assert built.kinds(program.replace('"hi"', "`hi`")) == ["wrong_answer"]


@pytest.mark.parametrize("name", ["course.pl", "given/course.pl", "lib/course.pl"])
def test_a_student_hears_that_a_given_file_replaced_the_one_handed_in(built, name):
    files = {"work.pl": f":- consult('{name}').\nhalf(N, H) :- mine(N, H).", name: "mine(N, H) :- H is N // 2."}
    report = built.grade(files, ["half"])
    assert (report.score, [(note.kind, note.file) for note in report.notes]) == (0, [("replaced_file", name)])
