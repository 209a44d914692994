"""Forward checking, arc consistency and solvers."""

import pytest

from tests.fixtures.problems.csp import USUAL
from tests.fixtures.python_checks import changed

YAML = """
format: 1
title: Constraints
language: python
submit: [work.py]
defaults: {check: csp}
problems:
  prune: {function: prune, task: forward_check}
  settle: {function: settle, task: arc_consistency}
  solve: {function: solve, task: solve}
  propagate: {function: solve, task: solve, propagation: required}
"""
BRUTE_FORCE = """
import itertools
def solve(csp):
    for values in itertools.product(*map(csp.domains.get, csp.variables)):
        chosen = dict(zip(csp.variables, values))
        if all([csp.constraints(x, chosen[x], y, chosen[y]) for x in chosen for y in csp.neighbors[x]]):
            return chosen
"""
PLAIN = """
def solve(csp, chosen={}):
    if len(chosen) == len(csp.variables):
        return chosen
    x = csp.variables[len(chosen)]
    for a in csp.domains[x]:
        if all(csp.constraints(x, a, y, chosen[y]) for y in csp.neighbors[x] if y in chosen):
            if found := solve(csp, {**chosen, x: a}):
                return found
"""
EVERY_PAIR = "all(csp.constraints(x, a, y, b) for x, a in chosen.items() for y, b in chosen.items() if x != y)"
RIGHT = {
    "the usual": ("prune settle", USUAL),
    "sets": (
        "prune settle",
        changed(USUAL, "return csp.domains", "return {x: set(d) for x, d in csp.domains.items()}"),
    ),
    "generators": (
        "prune",
        changed(USUAL, "return csp.domains", "return {x: iter(d) for x, d in csp.domains.items()}"),
    ),
    "an empty domain for a wipe-out": ("settle", changed(USUAL, "return None", "return {x: []}")),
    "keywords": ("prune", changed(USUAL, "constraints(x, a, y, b)", "constraints(B=x, b=a, A=y, a=b)")),
    "brute force": ("solve", BRUTE_FORCE),
    "plain backtracking": ("solve", PLAIN),
    "forward checking": ("propagate", USUAL),
    "any order": ("propagate", changed(USUAL, "x = [x for", "x = random.choice([x for", "chosen][0]", "chosen])")),
    "full arc consistency": (
        "propagate",
        changed(USUAL, "all(prune(rest, x, a).values())", "prune(rest, x, a) and settle(rest)"),
    ),
    "checks every pair again": ("propagate", changed(USUAL, "if all(prune", f"if {EVERY_PAIR} and all(prune")),
}
WRONG = {
    "does not cut the variable": ("prune wrong_answer", "csp.domains[x] = [a]", "pass"),
    "swaps the values": ("prune wrong_answer", "(x, a, y, b)", "(x, b, y, a)"),
    "takes every constraint for ≠": ("prune wrong_answer", "csp.constraints(x, a, y, b)", "a != b"),
    "prunes too far": (
        "prune wrong_answer",
        "    return csp.domains\ndef settle",
        "    return settle(csp)\ndef settle",
    ),
    "returns only the neighbours": (
        "prune wrong_answer",
        "    return csp.domains\ndef settle",
        "    return {y: csp.domains[y] for y in [x, *csp.neighbors[x]]}\ndef settle",
    ),
    "takes 0 for no value": (
        "settle wrong_answer",
        "any(csp.constraints(x, a, y, b) for b in csp.domains[y])",
        "any(b for b in csp.domains[y] if csp.constraints(x, a, y, b))",
    ),
    "requeues the wrong way": ("settle wrong_answer", "(z, x) for z", "(x, z) for z"),
    "requeues each arc once": ("settle wrong_answer", "if z != y]", "if z != y and len(kept) < 3]"),
    "has arcs one way": (
        "settle wrong_answer",
        "csp.neighbors[x]]\n    while",
        "csp.neighbors[x] if x < y]\n    while",
    ),
    "returns a truth value": ("settle wrong_answer", "return None", "return False"),
    "shares its domains": ("solve missing_answer", "dict(csp.domains)", "csp.domains"),
    "never goes back": (
        "solve missing_answer",
        "all(prune(rest, x, a).values()) and (found := solve(rest, {**chosen, x: a})):\n            return found",
        "prune(rest, x, a) and settle(rest):\n            return solve(rest, {**chosen, x: a})",
    ),
    "stops one short": ("solve wrong_answer", "== len(csp.variables)", ">= max(1, len(csp.variables) - 1)"),
    "counts values from 0": ("solve wrong_answer", "for a in csp.domains[x]:", "for a in range(len(csp.domains[x])):"),
}


@pytest.fixture(scope="module")
def constraints(build):
    return build(YAML, {"solution/work.py": USUAL})


@pytest.mark.parametrize("name", RIGHT)
def test_right(constraints, name):
    ids, text = RIGHT[name]
    assert not constraints.grade(text, ids.split()).has_findings


@pytest.mark.parametrize("name", WRONG)
def test_a_slip_is_caught_and_its_lines_show_it(constraints, reproduce, name):
    (id_, kind), text = WRONG[name][0].split(), changed(USUAL, *WRONG[name][1:])
    [finding] = [each for each in constraints.problem(text, id_).findings if each.kind == kind]
    assert reproduce(finding, text) == finding.actual
    assert len(finding.exhibits[0].picture.data["nodes"]) <= 4


def test_the_domains_are_shown_before_and_after(constraints):
    [finding] = constraints.problem(changed(USUAL, *WRONG["requeues the wrong way"][1:]), "settle").findings
    [domains] = [exhibit for exhibit in finding.exhibits if exhibit.title == "The domains"]
    assert domains.text.split()[:3] == ["before", "expected", "yours"]
    assert {"before", "yours"} <= {grid["title"] for grid in domains.picture.data["grids"]}


def test_plain_backtracking_is_told_from_propagation(constraints):
    assert constraints.kinds(PLAIN, "propagate") == ["inefficient"]


@pytest.mark.exhaustive
def test_remembering_the_checks_does_not_pass_for_propagation(constraints):
    remembering = (
        "    if not chosen:\n        csp.constraints = __import__('functools').cache(csp.constraints)\n    if len("
    )
    assert constraints.kinds(changed(PLAIN, "    if len(", remembering), "propagate") == ["inefficient"]


COUNTING = "CALLS = itertools.count()\ndef prune"


@pytest.mark.parametrize(
    ("id_", "edits"),
    [
        ("settle", ("while arcs:", "for _ in range(1000):\n        if not arcs:\n            break")),
        ("settle", ("while arcs:", "while arcs and next(CALLS) < 10**4:", "pop(0)", "pop()")),
        ("prune", ("for y in csp.neighbors[x]:", "for y in csp.neighbors[x][:64]:")),
        ("solve", ("for a in csp.domains[x]:", "for a in csp.domains[x] if next(CALLS) < 1000 else []:")),
        ("solve", ("for a in csp.domains[x]:", "for a in csp.domains[x] if len(chosen) < 100 else []:")),
    ],
)
def test_a_built_in_limit_is_found(constraints, reproduce, id_, edits):
    text = changed(USUAL, "def prune", COUNTING, *edits)
    [finding] = constraints.problem(text, id_).findings
    assert "limit" in finding.hint
    assert reproduce(finding, text).startswith(finding.actual.rstrip("…"))


def test_a_large_number_costs_a_right_program_nothing(constraints):
    assert not constraints.grade(f"{USUAL}UNUSED = 5000", ["prune", "settle", "solve"]).has_findings


def test_the_author_can_ask_for_more_problems(one_problem, constraints):
    built = one_problem("check: csp, function: settle, task: arc_consistency, cases: 300", USUAL)
    assert built.problem(USUAL).cases == constraints.problem(USUAL, "settle").cases + 300


def test_sweeping_all_arcs_is_too_slow_for_a_long_chain_and_still_right(constraints):
    sweeping = """
def settle(csp, unused=2000):
    while True:
        before = dict(csp.domains)
        for x in csp.variables:
            for y in csp.neighbors[x]:
                csp.domains[x] = [a for a in csp.domains[x] if any(csp.constraints(x, a, y, b) for b in csp.domains[y])]
        if before == csp.domains:
            return before
"""
    assert constraints.kinds(sweeping, "settle") == []


def test_a_fault_among_the_further_problems_is_counted_out_of_all(constraints):
    problem = constraints.problem(
        changed(USUAL, "for y in csp.neighbors[x]:", "for y in csp.neighbors[x][:64]:"), "prune"
    )
    [finding] = problem.findings
    assert problem.cases > 250
    assert f"on 1 of the {problem.cases} problems" in finding.message
