"""`extends`: the given clauses first, and then the student's."""

import pytest

YAML = """
format: 1
title: Extends
language: prolog
submit: [more.pl]
given: [given/start.pl]
databases: [given/few.pl, hidden/many.pl]
extends: [likes/2, noun//0]
types: {thing: ann ; bob ; cal ; tea}
defaults: {check: relation}
problems:
  likes: {signature: "likes(?Who:thing, ?What:thing)"}
  in_order: {signature: "likes(+Who:thing, --What:thing)", answers: ordered}
  noun: {signature: noun//, tokens: list(thing), size: 2}
"""
LIKES = "likes(cal, ann).\nlikes(bob, X) :- likes(ann, X).\n"
FILES = {
    "given/start.pl": "likes(cal, tea).\nnoun --> [tea].\n",
    "given/few.pl": "likes(ann, tea).\n",
    "hidden/many.pl": ":- dynamic likes/2.\nlikes(ann, cal).\nlikes(bob, bob).\n",
    "solution/more.pl": LIKES + "noun --> [ann].\n",
}


@pytest.fixture(scope="module")
def more(build):
    return build(YAML, FILES)


@pytest.mark.parametrize(
    "opening",
    [
        "",
        ":- dynamic likes/2.\n",
        ":- discontiguous likes/2.\n",
        ":- multifile likes/2.\n",
        ":- consult('../given/start.pl').\n:- [few].\n",
        ":- include(start).\n",
        "likes(cal, tea).\n",
        ":- module(more, [likes/2]).\n",
    ],
)
def test_the_given_clauses_stay_and_come_first(more, opening):
    assert [problem.findings for problem in more.grade(opening + LIKES, ["likes", "in_order"]).problems] == [(), ()]


def test_a_tabled_program_is_right(more):
    assert (
        more.problem(":- table likes/2.\nlikes(cal, ann).\nlikes(B, X) :- likes(A, X), A-B = ann-bob.").findings == ()
    )


def test_a_grammar_rule_is_extended_too(more):
    assert more.kinds("noun --> [ann].", "noun") == []
    assert more.kinds("noun --> [bob].", "noun") == ["wrong_answer", "missing_answer"]


def test_a_fact_where_a_rule_was_asked_for_fails_on_the_other_database(more):
    findings = more.problem("likes(cal, ann).\nlikes(bob, tea).").findings
    assert {(finding.kind, finding.database) for finding in findings} == {
        ("wrong_answer", "hidden/many.pl"),
        ("missing_answer", "hidden/many.pl"),
    }


def test_an_empty_file_keeps_only_what_the_given_clauses_earn(more):
    report = more.problem("% nothing yet\n")
    assert [finding.kind for finding in report.findings] == ["missing_answer"]
    assert report.score < 0.5


def test_the_author_is_warned_of_a_misspelt_predicate(build):
    built = build(YAML[: YAML.index("  in_order")].replace("[likes/2,", "[like/2,"), FILES)
    replaced, unknown = built.plan.problems["likes"].warnings
    assert "list it under `extends`" in replaced
    assert "`like/2`" in unknown
