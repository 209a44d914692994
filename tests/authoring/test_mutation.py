"""The mutants of a solution, and what `grader verify` says of those that survive."""

import ast

import pytest

from grader import authoring, spec
from tests.conftest import as_files
from tests.fixtures.homework import lay_out

BIGGER = """\
bigger(A, B, Max) :- A >= B, !, Max = A.
bigger(_, B, B).
"""
YAML = """\
format: 1
title: Bigger
language: prolog
submit: [bigger.pl]
problems:
  bigger:
    check: relation
    signature: bigger(+A:between(0, 3), +B:between(0, 3), -Max:between(0, 3))
"""


@pytest.fixture
def mutants(runner):
    """Each mutant's text by its name."""

    def mutants(file, text, keys="", files=None):
        language = "python" if file.endswith(".py") else "prolog"
        yaml = f"format: 1\ntitle: T\nlanguage: {language}\nsubmit: [{file}]\n"
        yaml += "problems: {a: {check: manual, task: T}}\n"
        assignment = spec.load(
            as_files({"assignment.yaml": yaml + keys, f"solution/{file}": text, **(files or {})}), ""
        )
        return {each.name: each.files[file].decode() for each in authoring.mutants_of(assignment, runner)}

    return mutants


def test_prolog_slips(mutants):
    made = mutants("a.pl", "% é 😀\r\nsize([], 0).\r\nsize([_|T], N) :- N > 0, !, size(T, M), N is M-1.\r\n".encode())
    squeezed = {name.removeprefix("size/2 clause "): "".join(text.split()[3:]) for name, text in made.items()}
    assert squeezed["1, cut added"].startswith("size([],0):-!.")
    assert squeezed["1, dropped"].startswith("size([_|T]")
    assert squeezed["2, cut dropped"].endswith(":-N>0,true,size(T,M),NisM-1.")
    assert squeezed["2, `N > 0` dropped"].endswith(":-true,!,size(T,M),NisM-1.")
    assert squeezed["2, `size(T, M)` swapped with `N is M-1`"].endswith(":-N>0,!,NisM-1,size(T,M).")
    assert squeezed["2, `1` changed to `2` in `N is M-1`"].endswith("NisM-2.")
    assert squeezed["2, `>` changed to `>=` in `N > 0`"].endswith(":-N>=0,!,size(T,M),NisM-1.")


def test_branches_grammar_rules_and_given_operators_are_mutated(mutants):
    text = "s(X) --> [a], { X likes 1 }.\nt(X) :- ( X = a -> u(X) ; \\+ v(X) ).\n"
    made = mutants("a.pl", text, "given: [given/ops.pl]", {"given/ops.pl": ":- op(700, xfx, likes)."})
    assert {"s//1 clause 1, `X likes 1` dropped", "t/1 clause 1, `u(X)` dropped"} <= set(made)
    assert made["s//1 clause 1, `[a]` dropped"].startswith("s(X) -->  [], {")


def test_clauses_that_given_ones_replace_are_left_alone_unless_they_are_extended(mutants):
    text, files = "age(ann, 1).\nlikes(ann, 2).\n", {"given/facts.pl": "age(bob, 1). likes(bob, 2)."}
    made = mutants("a.pl", text, "given: [given/facts.pl]\nextends: [likes/2]", files)
    assert {name.split()[0] for name in made} == {"likes/2"}


def test_a_grammar_rule_can_be_extended_too(mutants):
    files = {"given/words.pl": "noun --> [cat]. verb --> [sees]."}
    made = mutants("a.pl", "noun --> [dog].\nverb --> [bites].\n", "given: [given/words.pl]\nextends: [noun//0]", files)
    assert {name.split()[0] for name in made} == {"noun//0"}


def test_python_slips(mutants):
    text = """
        def f(xs, limit=3):
            if not xs:
                return 0
            out = [x for x in xs if x < limit and x]
            out.sort()
            return max(out)
    """
    made = mutants("a.py", text)
    assert set(made) == {
        "f, `if not xs` never taken",
        "f, `0` changed to `1` in `return 0`",
        "f, `0` changed to `-1` in `return 0`",
        "f, `if x < limit and x` dropped",
        "f, `x < limit` dropped from its condition",
        "f, `x` dropped from its condition",
        "f, `x < limit` changed to `x <= limit`",
        "f, `out.sort()` dropped",
        "f, `max` changed to `min` in `max(out)`",
    }
    assert len({ast.dump(ast.parse(text)) for text in made.values()}) == len(made)


def survivors(result):
    return [line.partition("  #")[0] for line in result.stdout.splitlines() if line.startswith("'")]


def test_a_weak_assignment_is_found_and_can_be_strengthened(tmp_path, grader):
    swapped = "'bigger/3 clause 1, `!` swapped with `Max = A`':"
    lay_out(tmp_path, {"assignment.yaml": YAML.replace("-Max", "--Max"), "solution/bigger.pl": BIGGER})
    weak = grader("verify", tmp_path, "-j", 1)
    assert (weak.exit_code, swapped in survivors(weak)) == (0, True)

    lay_out(tmp_path, {"assignment.yaml": YAML})
    strong = grader("verify", tmp_path, "--strict", "-j", 2)
    assert (strong.exit_code, survivors(strong)) == (1, ["'bigger/3 clause 1, `>=` changed to `>` in `A >= B`':"])

    lay_out(tmp_path, {"mutants.yaml": f"{survivors(strong)[0]} Equal numbers give the same answer by either clause."})
    explained = grader("verify", tmp_path, "--strict", "-j", 1)
    assert (explained.exit_code, "1 recorded as equivalent" in explained.stdout) == (0, True)


def test_a_record_that_does_not_hold_is_told(tmp_path, grader):
    record = "'bigger/3 clause 1, cut dropped': I think so.\nno such mutant: None.\n"
    lay_out(tmp_path, {"assignment.yaml": YAML, "solution/bigger.pl": BIGGER, "mutants.yaml": record})
    told = grader("verify", tmp_path, "-j", 1).stdout
    assert "mutants.yaml:1: this mutant loses points" in told
    assert "mutants.yaml:2: the solution has no such mutant" in told

    lay_out(tmp_path, {"mutants.yaml": "'bigger/3 clause 1, cut dropped':\n"})
    result = grader("verify", tmp_path, "-j", 1)
    assert (result.exit_code, "mutants.yaml:1: say why" in result.stderr) == (2, True)


def test_survivors_that_matter_come_first_and_added_cuts_share_a_line(tmp_path, grader):
    yaml = YAML.replace("-Max", "--Max") + "    answers: first\n"
    solution = "bigger(A, B, A) :- A >= B.\nbigger(A, B, B) :- A < B.\n"
    lay_out(tmp_path, {"assignment.yaml": yaml, "solution/bigger.pl": solution})
    result = grader("verify", tmp_path, "-j", 1)
    *others, last = survivors(result)
    assert (last, [name for name in others if "cut" in name]) == ("'cuts added':", [])
    assert "and more" not in result.stdout

    lay_out(tmp_path, {"mutants.yaml": "".join(f"{name} It is still right.\n" for name in survivors(result))})
    assert grader("verify", tmp_path, "--strict", "-j", 1).exit_code == 0
