"""Predicates that read: given files, generated files and standard input."""

import pytest

from grader.model.errors import BadAssignment
from grader.model.report import InputText
from grader.render import text

LARGER = """
problems:
  larger:
    signature: larger
    input: "[between(0, 2), between(0, 2)]"
    output: same
    queries: ["Input = [70, 9], larger"]
"""
TOTAL = """
problems:
  total:
    signature: total(+File:list(between(1, 2)), --Sum:integer)
    files: {File: terms}
    cases: 5
"""
ADD = "add(Sum) :- read(X), ( X == end_of_file -> Sum = 0 ; add(Rest), Sum is X + Rest ).\n"


@pytest.fixture(scope="module")
def larger(assignment):
    return assignment(LARGER, "larger :- read(A), read(B), M is max(A, B), write(M), nl.")


@pytest.fixture(scope="module")
def total(assignment):
    return assignment(TOTAL, "total(File, Sum) :- see(File), add(Sum), seen.\n" + ADD)


@pytest.mark.parametrize(
    "reading",
    [
        "read(user_input, A), read_term(B, [])",
        "see(user), read(A), seen, read(B)",
        "read_line_to_string(user_input, L), term_string(A, L), read(B), read(end_of_file), read(end_of_file)",
    ],
)
def test_standard_input_can_be_read_in_any_way(larger, reading):
    assert larger.kinds(f"larger :- {reading}, M is max(A, B), print(M).") == []


def test_a_finding_shows_the_input_and_explains_the_students_predicate(larger):
    report = larger.problem("larger :-\n  read(A), read(B),\n  A > B,\n  write(A), nl.")
    [finding] = report.findings
    assert (finding.kind, finding.query, finding.lines) == ("missing_answer", "larger", (3,))
    assert finding.inputs == (InputText(text="0.\n0.\n"),)
    assert "`A > B` fails, as `0>0`" in finding.hint
    assert "input     0.\n" in text.plain_problem(report, {})


def test_a_helper_is_explained_on_the_input_that_was_left_for_it(larger):
    [finding] = larger.problem("larger :- read(A), next(A).\nnext(A) :-\n  read(B),\n  A >= B, write(A).").findings
    assert finding.inputs[0].text == "0.\n1.\n"
    assert "`A >= B` fails, as `0>=1`" in finding.hint


@pytest.mark.exhaustive
def test_reading_past_the_end_for_ever_is_a_loop(larger):
    assert larger.kinds("larger :- repeat, read(X), X == stop.") == ["no_termination"]


def test_the_authors_own_input_is_asked(larger):
    [finding] = larger.problem("larger :- read(A), read(B), M is max(A, B) mod 10, write(M).").findings
    assert (finding.kind, finding.inputs[0].text) == ("wrong_output", "70.\n9.\n")


@pytest.mark.parametrize(
    "program",
    [
        "total(File, Sum) :- see(File), add(Sum).\n" + ADD,
        "total(File, Sum) :- open(File, read, In, [alias(data)]), set_input(In), add(Sum).\n" + ADD,
        "total(File, Sum) :- read_file_to_terms(File, Terms, []), sum_list(Terms, Sum).",
    ],
    ids=["left open", "alias left open", "library"],
)
def test_each_query_finds_its_own_file(total, program):
    report = total.problem(program)
    assert not report.findings
    assert report.cases == 31


def test_a_finding_shows_the_file(total):
    wrong = "total(File, Sum) :- see(File), add(Sum), seen.\n" + ADD.replace("X + Rest", "max(X, Rest)")
    finding = total.problem(wrong).findings[0]
    assert finding.query == "total('file.txt', Sum)"
    assert finding.inputs == (InputText(file="file.txt", text="1.\n1.\n"),)
    assert finding.exhibits[0].text.startswith("total('file.txt', 1)")


def test_texts_are_the_same_whatever_double_quotes_mean_to_the_program(assignment):
    built = assignment(
        """
        types: {word: '"é b" ; "" ; 7'}
        problems:
          show:
            signature: show(+A:list(word, 2, 2), +B:list(list(word, 2, 2), 1, 1), --All:term)
            files: {A: lines, B: rows}
            input: word
            input_as: text
            queries: ['Input = "x", show(["é b", 7], [[a, "b"], []], All)']
            cases: 0
        """,
        READ_ALL,
    )
    assert built.kinds(":- set_prolog_flag(double_quotes, codes).\n" + READ_ALL) == []
    finding = built.problem(READ_ALL.replace("All).", 'All), Z \\== "x".')).findings[0]
    assert [(each.file, each.text) for each in finding.inputs] == [
        ("a.txt", "é b\n7\n"),
        ("b.txt", "a b\n\n"),
        (None, "x"),
    ]


READ_ALL = """
show(A, B, All) :- read_file_to_string(A, X, []), read_file_to_string(B, Y, []), read_string(user_input, _, Z),
    atomic_list_concat([X, Y, Z], All).
"""


def test_given_files_can_be_opened_and_are_shown(assignment):
    program = "total(File, Sum) :- see(File), read(Numbers), seen, sum_list(Numbers, Sum)."
    built = assignment(
        """
        types: {file: ["'given/data/three.txt'", "'data/three.txt'"]}
        problems: {total: {signature: "total(+File:file, --Sum:integer)"}}
        """,
        program,
        {"given/data/three.txt": "\ufeff[1, 2,\r\n3].\r\n".encode("utf-16-le")},
    )
    assert built.kinds({"work.pl": program, "given/data/three.txt": "[9]."}) == []
    [finding] = built.problem(program.replace("sum_list(Numbers, Sum)", "Numbers = [Sum]")).findings
    assert finding.exhibits[0].text == "[1, 2,\n3]."
    assert "`Numbers = [Sum]` fails" in finding.hint


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("signature: 'p(+File:list(atom))', files: {Fil: terms}", "Did you mean `File`?"),
        ("signature: 'p(?File:list(atom))', files: {File: terms}", "A file is always given"),
        ("signature: 'p(+File:atom)', files: {File: terms}", "each value must be a list of terms"),
        ("signature: 'p(+Input:atom)', input: list(atom)", "Give the argument another name"),
        ("signature: 'p(+A:atom)', input: list(atom), queries: [p(a)]", "of the form `Input = Value, p(A)`"),
        ("signature: 'p(+A:atom)', input: '[atom]'", "on `p(a) % input: a.`"),
    ],
)
@pytest.mark.exhaustive
def test_the_author_is_told_of_a_mistake(assignment, keys, said):
    with pytest.raises(BadAssignment) as raised:
        assignment(f"problems: {{p: {{{keys}}}}}", "p(_) :- read(X), X > 0.")
    assert said in str(raised.value)
