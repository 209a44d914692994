"""Trouble elsewhere in the file is a note, and the course's files come first."""

import re

import pytest

YAML = """
given: [given/people.pl]
extends: [likes/2]
databases: [given/town.pl, secret.pl]
types:
  person: ann ; bob ; cy ; di
problems:
  likes: {signature: "likes(?Who:person, ?Whom:person)"}
  near: {signature: "near(?A:person, ?B:person)"}
  adult: {signature: "adult(?Who:person)", databases: [given/town.pl]}
"""
SOLUTION = """
likes(cy, Whom) :- person(Whom), Whom \\== cy.
near(A, B) :- lives(A, Street), lives(B, Street).
adult(Who) :- person(Who), Who \\== di.
"""
FILES = {
    "given/people.pl": "person(ann). person(bob). person(cy). person(di).\nlikes(ann, bob).\n",
    "given/town.pl": "lives(ann, elm).\nlives(bob, oak).\n",
    "secret.pl": "lives(ann, ash).\nlives(bob, yew).\nlives(cy, fir).\nlives(di, fir).\n",
}
ADULT = "adult(Who) :- person(Who), Who \\== di.\n"


@pytest.fixture(scope="module")
def built(assignment):
    return assignment(YAML, SOLUTION, FILES)


@pytest.mark.parametrize(
    ("trouble", "kind"),
    [
        ("broken(X :- X.", "syntax_error"),
        ("a(1).\nb(2), c(3).", "syntax_error"),
        (":- repeat, fail.", "directive"),
        (":- halt(1).", "directive"),
        (":- fail.", "directive"),
        (":- abort.", "directive"),
        (":- X is 1 / 0, print(X).", "directive"),
        (":- initialization((repeat, read(X), X == stop)).", "directive"),
        (":- consult(sibling).", "missing_file"),
        (":- include('not here.pl').", "missing_file"),
        ("length(_, 0).", "built_in"),
        ("person(zed).", "replaced"),
        ("lonely(Unused).", "singleton"),
    ],
)
def test_trouble_is_a_note_with_its_line(built, trouble, kind):
    report = built.grade(f"% first\n{trouble}\n{ADULT}", ["adult"])
    assert report.score == 1
    assert [(note.kind, note.file, note.lines) for note in report.notes] == [
        (kind, "work.pl", (2 + trouble.count("\n"),))
    ]


@pytest.mark.parametrize(
    "preamble",
    [
        ":- consult(people), ['given/town.pl'].",
        ":- set_prolog_flag(double_quotes, codes), op(700, xfx, ann), op(200, xfy, bob).",
        "portray(_) :- write(surprise).\n:- set_prolog_flag(write_attributes, portray).",
        "term_expansion(never, never).\ngoal_expansion(never, never).\nmessage_hook(_, _, _).",
        "member(_, _) :- fail.\nmaplist(_, _) :- fail.\nappend(_, _, wrong).",
        ":- module(lists, [adult/1]).",
        ":- module(mine, []).",
        ":- set_prolog_flag(unknown, fail), style_check(-singleton).",
        ":- initialization(main, main).\nmain :- halt.",
        ":- tell('out.txt'), write(hello).",
        "#!/usr/bin/env swipl",
        ":- set_prolog_flag(protect_static_code, true).\n:- set_prolog_flag(iso, true).",
    ],
)
def test_a_programs_own_settings_do_not_reach_the_grader(built, preamble):
    assert built.kinds(f"{preamble}\n{ADULT}", "adult") == []


def test_a_sibling_file_is_loaded_when_it_is_handed_in(built):
    files = {"work.pl": ":- ensure_loaded(more).\n", "more.pl": "% more\nadult(Who) :- person(Who).\n"}
    [finding] = built.problem(files, "adult").findings
    assert (finding.kind, finding.file, finding.lines) == ("wrong_answer", "more.pl", (2,))


def test_an_extended_predicate_keeps_the_given_clauses(built):
    assert built.kinds("likes(cy, ann).\nlikes(cy, bob).\nlikes(cy, di).", "likes") == []
    assert 0 <= built.problem("", "likes").score < 1


def test_a_query_counts_once_for_each_database(built):
    cases = {problem.id: problem.cases for problem in built.grade(SOLUTION).problems}
    assert cases == {"likes": 2 * 25, "near": 2 * 25, "adult": 5}


def test_of_a_hidden_database_only_the_answer_at_fault_is_shown(built):
    [finding] = built.problem("near(A, A) :- lives(A, _).", "near").findings
    assert (finding.database, finding.query) == ("secret.pl", "near(A, B)")
    assert finding.message == "With hidden facts, `near/2` misses an answer: `A = cy, B = di`."
    assert not re.search(r"\b(ash|yew|fir|ann|bob)\b", finding.model_dump_json())


@pytest.mark.parametrize(
    ("program", "lines", "hint"),
    [
        ("\nadlut(ann).", (2,), "Did you mean `adult`?"),
        ("\nadult(ann, 30).", (2,), "has 2 arguments"),
        ("\nAdult(ann).", (2,), "capital letter"),
        ("\nadult(X) :-\n    person(X) X \\== di.", (2, 3), "did not load"),
        ("other(a)\nadult(ann).", (1, 2), "full stop"),
    ],
)
def test_a_missing_definition_names_the_near_miss(built, program, lines, hint):
    [finding] = built.problem(program.encode(), "adult").findings
    assert (finding.kind, finding.lines) == ("not_defined", lines)
    assert hint in finding.hint
