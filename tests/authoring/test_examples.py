"""A statement's and a starter's examples, against the solution."""

import pytest

from grader import spec
from grader.authoring.examples import check_examples
from tests.conftest import SHIPPED, as_files

PROLOG = {
    "assignment.yaml": """
        format: 1
        title: T
        language: prolog
        submit: [work.pl]
        databases: [given/small.pl, given/large.pl, hidden/more.pl]
        problems:
          pick: {check: relation, signature: "pick(?X:atom)"}
          any: {check: relation, signature: "any(--X:atom)", answers: some, valid: "atom(X)"}
        """,
    "solution/work.pl": """
        :- dynamic kept/1.
        pick(a).
        pick(b).
        any(X) :- pick(X).
        third(N, T) :- T is N / 3.
        pair(X, Y, X-Y) :- fact(X), Y = "s".
        greet :- write('Hello there'), nl.
        keep(X) :- assertz(kept(X)).
        count(N) :- between(1, inf, N).
        helper(X) :- pick(X).
        say(X) :- write(X), nl.
        deep :- throw(error(resource_error(stack), _)).
        main :- halt.
        opens(F) :- open(F, read, _).
        """,
    "given/small.pl": "fact(1).",
    "given/large.pl": "fact(2).",
    "hidden/more.pl": "fact(3).",
}
HOLDS = [
    "?- pick(X).\nX = a ;\nX = b.",
    "?- pick(X).\nX = b ; X = a ;\nfalse.",
    "1 ?- pick(X).   % any\nX = a\n;  X = b.  % the last. ",
    "?- pick(X).\nX = a .",
    "?- pick(X).\nX = a ;\n...",
    "?- pick(X).\nX = a ; ...",
    "| ?- pick(X).\n\nX = a ? ;\n\nX = b\n\nyes",
    "?- pick(c).\nno",
    "?- pick(a). true.",
    "?- pick(a),\n   pick('. ').\nfalse.",
    "?- any(X).\nX = b.",
    "?- third(1, T).\nT = 0.333.",
    '?- pair(X, Y, Z).\nX = 2,\nY = "s",\nZ = 2-"s".',
    "?- numlist(1, 20, L).\nL = [1, 2, 3|...].",
    "?- greet.\nHello there\ntrue.",
    "?- third(a, T).\nERROR: Arithmetic: `a/0' is not a function",
    "?- count(N).\nN = 1 ;\nN = 2.",
    "?- keep(z).\n\n?- kept(X).\nX = z.",
    "fact(9).\n\n?- pair(X, _, _).\nX = 9.",
    "?- pair(X, _, _).\nX = 3.",
    "?- third(2, T).\nT = 0.66.",
    "?- third(2, T).\nT = 0.7.",
    "?- T = t(1, 2).\nT = t(...).",
    "?- helper(X).\nX = a.",
    "?- say(no).\nno\ntrue.",
    "?- deep.\nERROR: Stack limit (1.0Gb) exceeded",
]
DIFFERS = [
    "?- pick(X).\nX = a ;\nX = c.",
    "?- pick(X).\nX = a.",
    "?- pick(X).\nX = a ;\nfalse.",
    "?- pick(X).\nX = c ;\n...",
    "| ?- pick(X).\n\nX = c\n\nyes",
    "?- pick(a).\nfalse.",
    "?- pick(c).\ntrue.",
    "?- third(1, T).\nT = 0.34.",
    "?- third(1, T).\nT = 0.0.",
    "?- helper(X).\nX = c.",
    "?- greet.\nHello\nyou\ntrue.",
    "?- third(a, T).\nT = 1.",
    "?- third(a, T).\nfalse.",
    "?- count(0.5 + _), fail.\ntrue.",
]
DOUBTFUL = [
    "?- any(X).\nX = other.",
    "?- renamed(X).\nX = a.",
    "?- third(3, T).\nERROR: as a naive program says",
    "?- X is 1 + 1.\nX = 3.",
    "?- main.\ntrue.",
    "?- opens('notes.txt').\ntrue.",
    "?- random(X), say(X).\nX = 2.",
]
PYTHON = {
    "assignment.yaml": """
        format: 1
        title: T
        language: python
        submit: [work.py]
        problems:
          third: {check: function, function: third, examples: ["third(3)"]}
          any: {check: function, function: any_of, examples: ["any_of([1])"], valid: "True"}
        """,
    "solution/work.py": "def third(n): return n / 3\ndef any_of(xs): return xs[0]\n",
}


def checked(runner, files, statement="", **more):
    return check_examples(spec.load(as_files({**files, "README.md": statement.encode(), **more}), "t"), runner)


def fenced(examples, info="prolog"):
    return "".join(f"```{info}\n{each}\n```\n\n" for each in examples)


def lines_with(prompt, statement):
    return [number for number, line in enumerate(statement.split("\n"), 1) if prompt in line]


def places(mistakes):
    return [(each.file, each.line) for each in mistakes]


def test_a_transcript_holds_however_it_is_written(runner):
    result = checked(runner, PROLOG, fenced(HOLDS))
    assert (result.disagreements, result.warnings, result.examples) == ([], [], len(HOLDS))


def test_each_transcript_that_differs_is_named_by_its_line(runner):
    statement = fenced(DIFFERS)
    result = checked(runner, PROLOG, statement)

    assert [each.line for each in result.disagreements] == lines_with("?-", statement)
    assert result.disagreements[0].message == (
        "the example `?- pick(X)` differs from the solution, which gives `X = a ; X = b`. Correct one of them."
    )
    assert "Show every answer" in result.disagreements[1].message


def test_what_may_be_right_is_a_warning_and_what_is_no_example_is_left_alone(runner):
    doubtful = fenced(DOUBTFUL)
    left = fenced(["?- pick(+X).", "?- [work].\ntrue.", "?- pick(X).\nX = <a name>."])
    result = checked(runner, PROLOG, doubtful + left + fenced(DIFFERS[:1], "prolog unchecked"))

    assert (result.disagreements, [each.line for each in result.warnings]) == ([], lines_with("?-", doubtful))


def test_the_starters_tests_are_run_on_the_solution(runner):
    tests = """
        :- consult('../given/large.pl'), consult('work.pl').
        :- begin_tests(examples).
        test(right, set(X == [2])) :- pair(X, _, _).
        test(old, set(X == [a])) :- pick(X).
        test(write_your_own) :- fail.
        :- end_tests(examples).
        """
    result = checked(runner, PROLOG, **{"starter/work.plt": tests, "starter/yours.plt": "test(a) :- pick(<a name>)."})

    assert places(result.disagreements) == [("starter/work.plt", 4)]
    assert places(result.warnings) == [("starter/work.plt", 5), ("starter/yours.plt", 1)]


def test_python_examples_in_the_statement_and_the_starter(runner):
    holds = [
        ">>> n = 3\n>>> third(n)\n1.0",
        ">>> third(1)\n0.333  # rounded",
        ">>> {'a': 1, 'b': {1, 2}}\n{\"b\": {2, 1}, \"a\": 1}",
        ">>> third('a')\nTraceback (most recent call last):\n  ...\nTypeError: other words",
        ">>> third([])\nTypeError",
        ">>> third([])\nan error",
        ">>> third(2)\n0.66",
        ">>> for n in (3, 6):\n...     third(n)\n1.0\n2.0",
        ">>> iter([])\n<list_iterator object at 0x7f3a2c>",
        ">>> print('a\\n\\nb')\na\n\nb",
        ">>> str(third(3)) + ' m'\n1.0 m",
    ]
    others = [">>> third(6)\n3.0", ">>> third(None)\n0", ">>> any_of([1, 2])\n2", ">>> renamed(1)\n1"]
    statement = fenced(others, "python") + fenced(holds, "python") + fenced(others, "python unchecked")
    starter = 'def third(n):\n    """A third.\n\n    >>> third(9)\n    4.0\n    """\n'

    result = checked(runner, PYTHON, statement, **{"starter/work.py": starter})

    assert places(result.disagreements) == [("README.md", 2), ("README.md", 7), ("starter/work.py", 4)]
    assert (places(result.warnings), result.examples) == ([("README.md", 12), ("README.md", 17)], len(holds))


def test_a_python_example_disagrees_only_if_it_can_be_run_and_has_one_right_result(runner):
    stale = fenced([">>> half = third(6)\n>>> half\n3.0"], "python")
    doubtful = [
        "r = any_of([1, 2]); r",
        "third(int(input()))",
        "third(len(open('a.txt').read()))",
        "import nowhere",
        "1 + 2",
    ]
    statement = stale + fenced([f">>> {each}\n2" for each in [*doubtful, "third(<a number>)"]], "python")

    result = checked(runner, PYTHON, statement)

    assert places(result.disagreements) == [("README.md", 3)]
    assert [each.line for each in result.warnings] == lines_with(">>>", statement)[2:-1]


@pytest.mark.exhaustive
@pytest.mark.parametrize("folder", SHIPPED, ids=lambda folder: folder.name)
def test_the_shipped_examples_hold(runner, folder):
    result = check_examples(spec.load(spec.read_folder(folder), folder.name), runner)
    assert (result.disagreements, result.warnings) == ([], [])
    assert result.examples or not any(folder.glob("starter/*.plt"))
