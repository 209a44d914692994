"""`own_facts`: rules over facts that each student makes up, and `check: facts`."""

import pytest

from grader.model.errors import BadAssignment
from tests.fixtures.problems.own_facts import FACTS_PROBLEM, HEADER, OURS, RULE, RULE_PROBLEM, THEIRS


@pytest.fixture(scope="module")
def family(build):
    return build(HEADER + RULE_PROBLEM + FACTS_PROBLEM, {"solution/a.pl": OURS + RULE})


@pytest.mark.parametrize(
    "facts",
    [
        THEIRS,
        "mother(uma, vic).\nmother(vic, wes).\nparent(P, C) :- mother(P, C).\n",
        ":- dynamic parent/2.\n:- assertz(parent(uma, vic)), assertz(parent(vic, wes)).\n",
    ],
    ids=["facts", "a rule", "asserted"],
)
def test_a_right_rule_on_any_family_gets_full_marks_and_no_notes(family, facts):
    report = family.grade(facts + RULE)
    assert (report.score, report.notes, [problem.notes for problem in report.problems]) == (2, (), [(), ()])


def test_a_fault_is_explained_on_the_students_own_facts(family):
    finding = family.problem(THEIRS + "grandparent(G, C) :- parent(G, C).").findings[0]
    assert (finding.kind, finding.database, finding.lines) == ("wrong_answer", None, (3,))
    assert "uma" in finding.message + finding.query


@pytest.mark.parametrize("rule", ["grandparent(uma, 'Wes O\\'Neil').", RULE.replace(").", "), !.")])
def test_a_rule_that_fits_only_the_students_facts_fails_on_ours(family, rule):
    report = family.problem(THEIRS + rule)
    assert report.score < 1
    assert all(finding.message.startswith("With hidden facts") for finding in report.findings)


def test_a_rule_that_fits_only_our_facts_fails_on_the_students(family):
    assert family.kinds(THEIRS + "grandparent(ann, C) :- parent(ann, P), parent(P, C).") == ["missing_answer"]


@pytest.mark.parametrize(
    ("facts", "score", "said"),
    [
        ("parent(uma, vic).\nparent(uma, vic).\n", 1 / 3, "You have 1 fact for `parent/2`, and need at least 2."),
        (THEIRS + "parent(al, al).\n", 2 / 3, "Your facts do not meet this: Nobody is their own parent."),
        (THEIRS + "parent(Tom, uma).\n", 0, "`parent(_, uma)` has a variable"),
        ("parent(a, b) :- repeat.\n", 0, "does not end within 2,000 answers"),
        ("", 0, "You have no facts for `parent/2`."),
    ],
)
def test_the_facts_are_checked_apart_from_the_rule(family, facts, score, said):
    rule, checked = family.grade(facts + RULE).problems
    assert (rule.score, checked.score) == (1, pytest.approx(score))
    assert said in checked.findings[0].message
    assert [note.kind for note in rule.notes if note.kind == "own_facts_unused"] == (
        [] if score else ["own_facts_unused"]
    )


@pytest.mark.exhaustive
def test_facts_on_which_the_solution_fails_cost_a_right_rule_nothing(build):
    rule = "older(A) :- parent(A, N), N > 1.\n"
    problem = 'problems: {older: {check: relation, signature: "older(?A:atom)", databases: [given/ours.pl]}}'
    built = build(HEADER + problem, {"solution/a.pl": rule, "given/ours.pl": "parent(ann, 2).\nparent(bob, 1).\n"})
    report = built.grade("parent(uma, vic).\n" + rule)
    assert (report.score, report.notes) == (1, ())
    assert [note.kind for note in report.problems[0].notes] == ["own_facts_unused"]


@pytest.mark.parametrize(
    ("problems", "solution", "said"),
    [
        (RULE_PROBLEM, RULE, "Write facts of your own in the solution"),
        ('problems: {p: {check: relation, signature: "male(?A:atom)"}}', "male(al).", "Use `check: facts`"),
        ("problems: {p: {check: facts, at_least: {parent/3: 1}}}", OURS, "did you mean `parent/2`?"),
        ("problems: {p: {check: facts, at_least: {parent/2: 9}}}", OURS, "The solution's own facts do not pass"),
        ("problems: {p: {check: facts, conditions: {Some.: 'parnet(_, _)'}}}", OURS, "Did you mean `parent`?"),
    ],
)
@pytest.mark.exhaustive
def test_the_author_is_told_of_a_mistake(build, problems, solution, said):
    with pytest.raises(BadAssignment) as raised:
        build(HEADER + problems, {"solution/a.pl": solution})
    assert said in str(raised.value)
