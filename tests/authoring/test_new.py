"""`grader new`."""

import shutil
import subprocess

import pytest

from grader import spec
from grader.authoring import prolog
from grader.authoring.drafting.signatures import Signatures, head, precondition
from tests.fixtures.homework import RIGHT, lay_out

FAMILY = """
    parent(ann, bob).
    parent(bob, 'Cal X').

    %!  grandparent(?Old, ?Young) is nondet.
    %   Old is a parent of a parent of Young.
    grandparent(Old, Young) :- parent(Old, Middle), parent(Middle, Young).

    %!  half(+N:between(0, 3), -Half:float) is det.
    half(N, Half) :- divided(N, 2.0, Half).

    divided(A, B, C) :- C is A / B.
"""


@pytest.fixture
def new(tmp_path, monkeypatch, grader):
    monkeypatch.chdir(tmp_path)

    def new(file, text, *arguments, answers=""):
        lay_out(tmp_path, {file: text})
        return grader("new", file, *arguments, input=answers)

    return new


def loaded(folder):
    return spec.load(spec.read_folder(folder), "")


def plunit(starter):
    command = ["swipl", "-f", "none", "-g", "run_tests", "-t", "halt", "family.plt"]
    return subprocess.run(command, cwd=starter, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def test_it_asks_only_what_the_solution_does_not_say_and_drafts_a_whole_assignment(new, grader, tmp_path):
    result = new("family.pro", FAMILY, "week-1", answers="\nperson\n\n\n")
    assert result.exit_code == 0, result.output
    assert [line.rpartition(":")[0] for line in result.stdout.splitlines()[:4]] == [
        "parent/2 is only facts. Do students get them (y, n) [y]",
        "grandparent/2: Old has the type [thing]",
        "The values of the type person are [ann ; bob ; 'Cal X']",
        "grandparent/2: Young has the type [person]",
    ]
    assignment = loaded("week-1")
    assert (assignment.title, assignment.submit) == ("Week 1", ("family.pl",))
    assert [problem.signature for problem in assignment.problems.values()] == [
        "grandparent(?Old:person, ?Young:person)",
        "half(+N:between(0, 3), --Half:float)",
    ]
    assert "Old is a parent of a parent of Young.\n\n```prolog\n?- grandparent(" in assignment.statement
    assert not any(b"Middle" in data or b"divided" in data for data in assignment.public_files().values())
    assert grader("verify", "week-1", "--no-mutants", "--strict").exit_code == 0

    starter = tmp_path / "week-1/starter"
    assert plunit(starter).returncode != 0
    shutil.copy("week-1/solution/family.pl", starter)
    solved = plunit(starter)
    assert solved.returncode == 0, solved.stderr


def test_it_asks_for_a_precondition_where_the_solution_raises(new):
    text = "%! mean(+Xs:list(between(0, 2), 0, 2), --Mean:float)\n"
    text += "mean(Xs, M) :- sum_list(Xs, S), length(Xs, N), M is S / N."
    result = new("mean.pl", text, answers="Xs \\== []\n")
    assert (result.exit_code, "`mean([], Mean)`" in result.stdout) == (0, True)
    assert loaded("mean").problems["mean"].precondition == "Xs \\== []"

    later = new("mean.pl", text, "later", "--yes")
    assert (later.exit_code, later.stderr.startswith("later/assignment.yaml:8: mean: The solution raises")) == (2, True)


@pytest.mark.parametrize(
    ("text", "signature", "types", "needed"),
    [
        (
            "% total(+List, -Sum)\ntotal(L, S) :- t(L, 0, S).\nt([], S, S).\nt([X|T], A, S) :- B is A+X, t(T, B, S).",
            "total(+List:list(between(0, 9)), -Sum:integer)",
            {},
            None,
        ),
        (
            "%% flip(++A:list, --B:list) is det.\n%% flip(-A:list, +B:list) is det.\nflip(A, B) :- reverse(A, B).",
            "flip(?A:list(atom), ?B:list(atom))",
            {},
            "nonvar(A) ; nonvar(B)",
        ),
        (
            "/** depth(+Tree:tree, -D:int) is det.\n*/\ndepth(nil, 0).\ndepth(t(_, R), D) :- depth(R, E), D is E+1.",
            "depth(+Tree:tree, -D:integer)",
            {"tree": "nil ; t(atom, tree)"},
            None,
        ),
        (
            "%! as(?N:nat)// is nondet.\nas(z) --> [].\nas(s(N)) --> [a], as(N).",
            "as(?N:nat)//",
            {"nat": "z ; s(nat)"},
            None,
        ),
        ("%! m:turn(+Way:oneof([l,r]))\nturn(_).", "turn(+Way:way)", {"way": "l ; r"}, None),
        ("final([X], X).\nfinal([_|T], X) :- final(T, X).", "final(+Arg1:list(atom), -X:atom)", {}, None),
    ],
)
def test_signatures_and_suggestions(runner, text, signature, types, needed):
    predicate, defined = prolog.read("predicates", text, runner)[0], {}
    arguments = Signatures(lambda question: question.suggestion, defined).arguments(predicate)
    assert head(predicate, [f"{each.mode}{each.name}:{each.type}" for each in arguments]) == signature
    assert (defined, precondition(predicate, arguments)) == (types, needed)


def test_a_python_solution(new, grader):
    text = RIGHT.replace("route(problem):", 'bfs(problem):\n    """Fewest moves."""')
    assert new("paths.py", text, "--yes", "--title", "No: 1 #2").exit_code == 0
    assignment = loaded("paths")
    assert (assignment.title, assignment.problems["bfs"].guarantee) == ("No: 1 #2", "shortest")
    assert (
        assignment.files["starter/paths.py"]
        == b'def bfs(problem):\n    """Fewest moves."""\n    raise NotImplementedError\n'
    )
    assert grader("verify", "paths", "--no-mutants").exit_code == 0


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("notes.txt", "Hello", "neither Prolog (.pl) nor Python (.py)"),
        ("a.pl", "", "is empty"),
        ("a.pl", "% to do", "has no predicate to grade"),
        ("a.py", "def f(:", "a.py:1:"),
        ("a.pl", "a(X) :- b(X).", "Nothing was written. With --yes"),
    ],
)
def test_what_cannot_be_drafted_writes_nothing(new, tmp_path, file, text, cause):
    result = new(file, text)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.output
    assert [path.name for path in tmp_path.iterdir()] == [file]


def test_a_folder_that_holds_something_is_left_alone(new, tmp_path):
    lay_out(tmp_path, {"family/assignment.yaml": "mine"})
    assert new("family.pl", FAMILY, "--yes").exit_code == 2
    assert (tmp_path / "family/assignment.yaml").read_text() == "mine"
