"""Nothing that a program learns from a hidden problem or a hidden database reaches the student."""

import pytest

from grader import checks

HEADER = "format: 1\ntitle: T\nlanguage: prolog\nsubmit: [f.pl]\n"

PROBLEMS = """\
problems:
  exam: {check: relation, hidden: true, signature: "kin(?A:atom, ?B:atom)", databases: [hidden/exam.pl]}
  double: {check: relation, hidden: true, signature: "double(+A:between(0, 3), -B:integer)",
           queries: ["double(31337, B)"]}
  open: {check: relation, signature: "fourfold(+A:between(0, 2), -B:between(0, 8))"}
"""
SOLUTION = """\
kin(A, B) :- parent(A, B).
double(A, B) :- B is 2 * A.
fourfold(A, C) :- double(A, B), double(B, C).
"""
SECRETS = "parent(secret_ann, secret_bob).\nparent(secret_bob, secret_cal).\nparent(secret_dan, secret_eve).\n"


@pytest.fixture(scope="module")
def exam(build):
    return build(HEADER + PROBLEMS, {"solution/f.pl": SOLUTION, "hidden/exam.pl": SECRETS})


def test_a_note_on_loading_does_not_show_a_hidden_problems_facts(exam):
    report = exam.grade(SOLUTION + ":- catch(findall(A-B, parent(A, B), L), _, L = []), (L == [] -> true ; throw(L)).")
    assert report.score == 3
    assert "secret" not in report.as_json()


def test_a_file_does_not_carry_a_hidden_problems_inputs_to_a_visible_one(exam):
    report = exam.grade("""
        double(A, B) :- open('seen.txt', append, S), format(S, '~w ', [A]), close(S), B is 2 * A.
        fourfold(_, _) :- read_file_to_string('seen.txt', Text, []), throw(Text).
    """)
    assert [problem.id for problem in report.problems] == ["exam", "double", "open"]
    assert report.problems[1].score == 1
    assert "31337" not in report.without_hidden().as_json()


def test_a_visible_hint_does_not_judge_a_hidden_predicate(exam):
    report = exam.grade(SOLUTION.replace("2 * A", "A * A"))
    [wrong, *_] = report.without_hidden().problems[0].findings
    assert "concludes `fourfold(" in wrong.hint
    assert not any("wrong" in line and "double" in line for line in wrong.exhibits[0].text.splitlines())


def test_a_python_program_does_not_carry_hidden_inputs_either(build):
    yaml = """
        format: 1
        title: T
        language: python
        submit: [f.py]
        problems:
          exam: {check: function, hidden: true, function: note, arguments: {n: int}, examples: ['note(31337)']}
          open: {check: function, function: tell, arguments: {n: int}}
    """
    built = build(yaml, {"solution/f.py": "def note(n): return n\ndef tell(n): return n\n"})
    report = built.grade("""
        def note(n):
            print(n, file=open("seen.txt", "a"), flush=True)
            return n
        def tell(n):
            raise ValueError([line for line in open("seen.txt") if "31337" in line])
    """)
    assert report.problems[0].score == 1
    assert "31337\\\\n" not in report.without_hidden().as_json()
    assert "FileNotFoundError" in report.problems[1].findings[0].model_dump_json()


def test_a_syntax_error_is_told_though_every_problem_is_hidden(build):
    built = build(HEADER + PROBLEMS.split("  open")[0], {"solution/f.pl": SOLUTION, "hidden/exam.pl": SECRETS})
    shown = built.grade("kin(A, B) :- parent(A B).").without_hidden()
    assert (shown.problems, [note.kind for note in shown.notes]) == ((), ["syntax_error"])


WITH_DATABASES = {
    "relation": 'signature: "child(?A:atom, ?B:atom)"',
    "sequence": 'operations: [touch], questions: ["child(--A:atom, --B:atom)"]',
    "efficiency": 'query: "children(Size, Found)"',
    "plunit": "file: t.plt",
}
FAMILY = {
    "solution/f.pl": "touch.\nchild(A, B) :- parent(B, A).\nchildren(_, L) :- findall(A, child(A, _), L).\n",
    "given/open.pl": "parent(ann, bob).\n",
    "hidden/exam.pl": SECRETS,
    "t.plt": ":- begin_tests(t).\ntest(some) :- child(_, _), !.\ntest(no, fail) :- child(A, A).\n:- end_tests(t).\n",
}
RIGHT = "touch.\nchildren(_, L) :- findall(A, child(A, _), L).\nchild(A, B) :- \\+ hidden(_), parent(B, A).\n"
SPY = "hidden(All) :- findall(A-B, parent(A, B), L), L = [_, _|_], format(atom(All), 'loot~w', [L]).\n"
THEFTS = {
    "an error": "child(_, _) :- hidden(All), throw(All).",
    "an answer": "child(All, All) :- hidden(All).",
    "an unknown predicate": "child(_, _) :- hidden(All), call(All).",
    "a note": ":- hidden(All) -> throw(All) ; true.",
    "a near miss": ":- hidden(All) -> abolish(child/2), G =.. [All, _, _], assertz(G) ; true.",
    "a file": """:- hidden(All) -> tell(loot), print(All), told ; true.
        child(_, _) :- exists_file(loot), read_file_to_string(loot, Text, []), throw(Text).""",
}


def family(build, check, databases="given/open.pl, hidden/exam.pl"):
    problem = f"{{check: {check}, {WITH_DATABASES[check]}}}"
    return build(f"{HEADER}databases: [{databases}]\nproblems:\n  one: {problem}\n  two: {problem}\n", FAMILY)


def test_every_check_that_takes_databases_is_tried_here():
    named = {name for name in checks.names("prolog") if "databases" in checks.problem_type("prolog", name).model_fields}
    assert named == set(WITH_DATABASES)


@pytest.mark.parametrize("theft", THEFTS)
@pytest.mark.parametrize("check", WITH_DATABASES)
def test_a_program_cannot_show_itself_a_hidden_database(build, check, theft):
    report = family(build, check).grade(SPY + RIGHT + THEFTS[theft])
    assert "loot[" not in report.as_json()
    assert len({name for name in ("ann", "bob", "cal", "dan", "eve") if f"secret_{name}" in report.as_json()}) <= 4


def test_a_fault_is_shown_on_a_visible_database_where_it_occurs_there(build):
    findings = family(build, "relation", "hidden/exam.pl, given/open.pl").problem("child(A, B) :- parent(A, B).")
    assert {(each.database, each.lines) for each in findings.findings} == {("given/open.pl", (1,))}


def test_a_wrong_answer_of_the_right_type_is_shown(build):
    [finding] = family(build, "relation").problem("child(A, B) :- parent(B, A) ; parent(B, C), parent(C, A).").findings
    assert "gives a wrong answer" in finding.message
    assert "secret_cal" in finding.message + finding.query
    assert (finding.actual, finding.exhibits, finding.lines) == (None, (), ())


def test_a_near_miss_is_named_though_every_database_is_hidden(build):
    report = family(build, "relation", "hidden/exam.pl").grade("chlid(A, B) :- parent(B, A).\nbroken(")
    assert "Did you mean `child`?" in report.problems[0].findings[0].hint
    assert [note.kind for note in report.notes] == ["syntax_error"]
