"""`grader new`."""

import shutil
import subprocess

import pytest

from grader import spec
from grader.authoring import prolog
from grader.authoring.drafting.signatures import Signatures, precondition, signature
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
    assert (later.exit_code, later.stderr.startswith("later/assignment.yaml:9: mean: The solution raises")) == (2, True)


def test_it_suggests_a_narrower_signature_that_the_solution_can_answer(new):
    text = "%! tenth(+N:between(1, 3), -T:integer)\ntenth(N, T) :- var(T), !, T is N * 10.\ntenth(_, _) :- _ is 1 / 0."
    assert new("tenth.pl", text, "--yes").exit_code == 0
    assert loaded("tenth").problems["tenth"].signature == "tenth(+N:between(1, 3), --T:integer)"


def test_it_gives_a_loaded_file_grades_printing_and_leaves_out_tests_and_main(new, tmp_path):
    lay_out(tmp_path, {"people.pl": "person(ann).\nperson(bob).\n", "other.pl": "person(cy)."})
    text = """
        :- ensure_loaded(people).
        :- initialization(main).
        main :- greet(ann).
        % greet(P) says hello to P.
        greet(P) :- person(P), say(P).
        % say(P) :- print(P).
        say(P) :- format("Hello, ~w~n", [P]).
        :- begin_tests(greet).
        test(ann) :- greet(ann).
        :- end_tests(greet).
    """
    result = new("greet.pl", text, "--yes")
    assert result.exit_code == 0, result.output
    assignment = loaded("greet")
    assert [(each.signature, each.output) for each in assignment.problems.values()] == [("greet(?P:thing)", "same")]
    assert (assignment.material.given, assignment.material.types) == (("given/people.pl",), {"thing": ("ann ; bob",)})
    assert "greet(P) says hello to P." in assignment.statement
    assert "?- greet(P).\nHello, ann\nP = ann ;\nHello, bob\nP = bob." in assignment.statement


@pytest.mark.parametrize(
    ("text", "expected", "types", "needed"),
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
        ("final([X], X).\nfinal([_|T], X) :- final(T, X).", "final(+List:list(atom), -X:atom)", {}, None),
        ("in(X, [X|_]).\nin(X, [_|T]) :- in(X, T).", "in(?X:atom, +List:list(atom))", {}, None),
        (
            "%! gcd(+A:nonneg,\n%!     -G:positive_integer) is det.\ngcd(A, G), A > 0 => G = A.",
            "gcd(+A:between(0, 99), -G:integer)",
            {},
            None,
        ),
        (
            "% keys(+Tree, -Keys)\nkeys(nil, []).\nkeys(t(K, R), [K|Ks]) :- keys(R, Ks).\nlow(t(K, _)) :- K < 3.",
            "keys(+Tree:tree, -Keys:list(integer))",
            {"tree": "nil ; t(between(0, 9), tree)"},
            None,
        ),
        (
            "% both(+As, +Ns)\nboth(As, Ns) :- has(_, As), has(N, Ns), N > 0.\nhas(X, [X|_]).",
            "both(+As:list(atom), +Ns:list(between(-9, 9)))",
            {},
            None,
        ),
        (
            "% last(Items, Final): Final ends Items.\nlast([X], X).\nlast([_|T], X) :- last(T, X).",
            "last(+Items:list(atom), -Final:atom)",
            {},
            None,
        ),
        (
            "/* size(+number, --distance): it is never negative */\nsize(X, Y) :- Y is abs(X).",
            "size(+Number:between(-9, 9), --Distance:integer)",
            {},
            None,
        ),
        ("% cold(+Degrees) holds in frost.\ncold(D) :- -10 > D.", "cold(+Degrees:between(-20, 9))", {}, None),
        (
            "% down(+From, -To)\ndown(N, M) :- N > 0, M is N - 1.",
            "down(+From:between(0, 9), -To:integer)",
            {},
            None,
        ),
        (
            ":- use_module(library(clpfd)).\nsolve(Rows) :- append(Rows, Cells), Cells ins 1..4, label(Cells).",
            "solve(+Rows:list(list(item)))",
            {"item": "between(1, 4) ; var"},
            None,
        ),
        (
            "% fill(+Row)\nfill([]).\nfill([X|T]) :- ( var(X) -> X = empty ; true ), fill(T).",
            "fill(+Row:list(item))",
            {"item": "atom ; empty ; var"},
            None,
        ),
        (
            "% dice(+N, -Throws)\ndice(N, Ts) :- length(Ts, N), maplist(between(1, 6), Ts).",
            "dice(+N:between(0, 9), -Throws:list(integer))",
            {},
            None,
        ),
        (
            "% add(?A, ?Sum)\nadd(0, s(0)).\nadd(s(A), s(B)) :- add(A, B).",
            "add(?A:thing, ?Sum:thing)",
            {"thing": "0 ; s(thing)"},
            None,
        ),
        (
            "% mean(+Xs, -M)\nmean(Xs, M) :- foldl([X, A, B]>>(B is A+X), Xs, 0, S), length(Xs, N), M is S/N.",
            "mean(+Xs:list(between(0, 9)), --M:float)",
            {},
            None,
        ),
        (
            "map(_, [], []).\nmap(G, [X|Xs], [Y|Ys]) :- call(G, X, Y), map(G, Xs, Ys).",
            "map(:G:goal, +List:list(between(0, 9)), -List3:list(integer))",
            {"goal": "succ ; plus(2)"},
            None,
        ),
    ],
)
def test_signatures_and_suggestions(runner, text, expected, types, needed):
    predicate, defined = prolog.read("predicates", text, runner)[0], {}
    arguments = Signatures(lambda question: question.suggestion, defined).arguments(predicate)
    assert signature(predicate, arguments) == expected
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


def test_a_python_function_gets_its_types_from_annotations_or_names(new):
    text = (
        "from typing import List\ndef top(xs: List[float], n): return order(xs)[:n]\ndef order(xs): return sorted(xs)"
    )
    assert new("top.py", text, "--yes").exit_code == 0
    assert [each.headline() for each in loaded("top").problems.values()] == ["top(xs: list[float], n: between(0, 9))"]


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
