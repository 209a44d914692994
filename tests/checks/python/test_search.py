"""Any path that keeps the guarantee is right, and every known slip is caught on a small graph."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fixtures.python_checks import changed

YAML = """
format: 1
title: Searches
language: python
submit: [work.py]
defaults: {check: search, function: find, interface: berkeley, budget: 1000000}
problems:
  any: {guarantee: any}
  reachable: {guarantee: shortest, unsolvable: false}
  shortest: {guarantee: shortest}
  cheapest: {guarantee: cheapest}
  consistent: {guarantee: cheapest, heuristic: consistent}
  admissible: {guarantee: cheapest, heuristic: admissible}
  thrifty_shortest: {guarantee: shortest, expansions: necessary}
  thrifty_cheapest: {guarantee: cheapest, expansions: necessary}
  thrifty_consistent: {guarantee: cheapest, heuristic: consistent, expansions: necessary}
  thrifty_admissible: {guarantee: cheapest, heuristic: admissible, expansions: necessary}
  aima_any: {guarantee: any, interface: aima}
  aima_shortest: {guarantee: shortest, interface: aima, expansions: necessary}
  aima_consistent: {guarantee: cheapest, heuristic: consistent, interface: aima, expansions: necessary}
"""
BEST_FIRST = """\
import heapq
def find(problem, heuristic=lambda state, problem: 0):
    frontier, done = [(0, 0, problem.getStartState(), [])], set()
    while frontier:
        _, cost, state, path = heapq.heappop(frontier)
        if problem.isGoalState(state):
            return path
        if state in done:
            continue
        done.add(state)
        for to, action, step in problem.getSuccessors(state):
            heapq.heappush(frontier, (cost + step + heuristic(to, problem), cost + step, to, path + [action]))
"""
AIMA = """\
from search import Node
from utils import PriorityQueue, memoize
def find(problem, h=None):
    h = memoize(h or problem.h, "h")
    frontier, done = PriorityQueue("min", lambda node: node.path_cost + h(node)), set()
    frontier.append(Node(problem.initial))
    while frontier:
        node = frontier.pop()
        if problem.goal_test(node.state):
            return node
        done.add(node.state)
        for child in node.expand(problem):
            if child in frontier and frontier.f(child) < frontier[child]:
                del frontier[child]
            if child.state not in done and child not in frontier:
                frontier.append(child)
"""
ANY_STYLE = """\
import random
def find(problem, heuristic=None):
    if hasattr(problem, "initial"):
        from search import Node
        start, is_goal = problem.initial, problem.goal_test
        h = lambda state: heuristic(Node(state)) if heuristic else 0
        leaving = lambda state: [(n.state, n.action, n.path_cost) for n in Node(state).expand(problem)]
        def result(path):
            node = Node(start)
            for action in path:
                node = node.child_node(problem, action)
            return node
    else:
        start, is_goal, leaving, result = problem.getStartState(), problem.isGoalState, problem.getSuccessors, list
        h = lambda state: heuristic(state, problem) if heuristic else 0
    chance = random.Random({seed})
    frontier, best = [(start, 0, [])], {{}}
    while frontier:
        frontier = list({frontier_order})
        frontier.sort(key=lambda entry: ({rank}, {tie}))
        state, g, path = frontier.pop(0)
        if is_goal(state):
            return result(path)
        if state not in best or ({reopens} and g < best[state]):
            best[state], moves = g, leaving(state)
            frontier += [(to, g + {step}, path + [action]) for to, action, step in {move_order}]
    return {nothing}
"""
TIES = ["0", "entry[0]", "-entry[1]", "entry[1]", "-len(entry[2])", "entry[2]", "hash(entry[0])", "chance.random()"]
ORDERS = ["{0}", "{0}[::-1]", "sorted({0})", "sorted({0}, reverse=True)", "chance.sample({0}, len({0}))"]


@pytest.fixture(scope="module")
def searches(build):
    return build(YAML, {"solution/work.py": BEST_FIRST})


@settings(max_examples=20)
@given(
    id_=st.sampled_from(["any", *re.findall(r"(?:thrifty|aima)_\w+", YAML)]),
    tie=st.sampled_from(TIES),
    frontier_order=st.sampled_from(ORDERS),
    move_order=st.sampled_from(ORDERS),
    nothing=st.sampled_from(["None", "False", "[]"]),
    seed=st.integers(0, 1000),
)
def test_right_algorithms_pass_under_any_tie_breaking_and_successor_order(
    searches, id_, tie, frontier_order, move_order, nothing, seed
):
    text = ANY_STYLE.format(
        rank="-len(entry[2])" if id_.endswith("any") else "entry[1] + h(entry[0])",
        step="1" if id_.endswith("shortest") else "step",
        reopens=id_.endswith("admissible"),
        frontier_order=frontier_order.format("frontier"),
        move_order=move_order.format("moves"),
        **{"tie": tie, "nothing": nothing, "seed": seed},
    )
    problem = searches.problem(text, id_)
    assert problem.findings == ()
    assert problem.cases >= 400


EVERY_PATH = """
def paths(problem, state, seen):
    if problem.isGoalState(state):
        yield []
    for to, action, _ in problem.getSuccessors(state):
        if to not in seen:
            yield from ([action] + rest for rest in paths(problem, to, seen | {to}))
def find(problem, heuristic=None):
    start = problem.getStartState()
    return min(paths(problem, start, {start}), key=problem.getCostOfActions, default=None)
"""
DEEPENING = """
import itertools
def find(problem):
    def within(state, depth):
        if problem.isGoalState(state):
            return ()
        for to, action, _ in problem.getSuccessors(state) if depth else ():
            if (rest := within(to, depth - 1)) is not None:
                return (action, *rest)
    found = (within(problem.getStartState(), depth) for depth in itertools.count())
    return next(path for path in found if path is not None)
"""
IDA_STAR = """
def find(problem, heuristic):
    def probe(states, path, g, bound):
        f = g + heuristic(states[-1], problem=problem)
        if f > bound or problem.isGoalState(states[-1]):
            return f, None if f > bound else path
        tries = [probe(states + [s], path + [a], g + c, bound)
                 for s, a, c in problem.getSuccessors(states[-1]) if s not in states]
        return min(tries, key=lambda each: (each[1] is None, each[0]), default=(float("inf"), None))
    bound, path = 0, None
    while path is None and bound < float("inf"):
        bound, path = probe([problem.getStartState()], [], 0, bound)
    return path
"""
GLOBALS = """
from collections import deque
from game import Actions, Directions
from util import *
parents, frontier = {}, Queue()
def find(problem):
    problem.note = Actions.reverseDirection(Directions.WEST)
    parents[problem.getStartState()] = None
    frontier.push(problem.getStartState())
    while len(frontier.list):
        if problem.isGoalState(state := frontier.pop()):
            path = deque()
            while parents[state]:
                state, action = parents[state]
                path.appendleft(action)
            return path
        moves = problem.getSuccessors(state)
        while moves:
            to, action, _ = moves.pop()
            if to not in parents:
                parents[to] = state, action
                frontier.push(to)
    return False
"""
UPDATING = """
import copy, util
def find(problem):
    problem, frontier = copy.deepcopy(problem), util.PriorityQueue()
    paths = {problem.getStartState(): []}
    frontier.push(problem.getStartState(), 0)
    while not frontier.isEmpty():
        if problem.isGoalState(state := frontier.pop()):
            return iter(paths[state])
        for to, action, _ in problem.getSuccessors(state):
            cost = problem.getCostOfActions(paths[state] + [action])
            if to not in paths or cost < problem.getCostOfActions(paths[to]):
                paths[to] = paths[state] + [action]
                frontier.update(to, cost)
"""
OWN_NODE = """
class Node:
    def __init__(self, state, actions):
        self.state, self.solution = state, lambda: actions
def find(problem):
    nodes = [Node(problem.initial, [])]
    for node in nodes:
        if problem.goal_test(node.state):
            return node
        for action in problem.actions(node.state):
            if (to := problem.result(node.state, action)) not in [each.state for each in nodes]:
                nodes.append(Node(to, node.solution() + [action]))
"""
RIGHT = {
    "every simple path": (EVERY_PATH, "admissible"),
    "iterative deepening without a memory": (DEEPENING, "reachable"),
    "IDA*": (IDA_STAR, "admissible"),
    "globals that are never reset": (GLOBALS, "thrifty_shortest"),
    "decreasing keys": (UPDATING, "thrifty_cheapest"),
    "aima-python's containers": (AIMA, "aima_consistent"),
    "a node of its own": (OWN_NODE, "aima_shortest"),
    "A* that never reopens": (BEST_FIRST, "thrifty_consistent"),
}


@pytest.mark.parametrize("name", RIGHT)
def test_other_styles_are_right(searches, name):
    assert searches.problem(*RIGHT[name]).findings == ()


PUSH = "            heapq.heappush"
DROP_DEARER = "frontier = [each for each in frontier if each[2] != to or each[1] <= cost + step]"
WRONG = {
    "tests for the goal when it pushes": (
        "cheapest not_optimal",
        PUSH,
        f"            if problem.isGoalState(to): return path + [action]\n{PUSH}",
    ),
    "keeps one edge to each state": (
        "cheapest not_optimal",
        "problem.getSuccessors(state)",
        "{move[0]: move for move in problem.getSuccessors(state)}.values()",
    ),
    "takes a free step for no step": ("cheapest missing_answer", PUSH, f"            if step: {PUSH.strip()}"),
    "charges for free steps": ("cheapest not_optimal", "cost + step", "cost + (step or 1)"),
    "cuts costs to whole numbers": ("cheapest not_optimal", "cost + step", "cost + int(step)"),
    "orders costs as text": ("cheapest not_optimal", "(cost + step + heuristic(to, problem),", "(str(cost + step),"),
    "ranks by the last step": ("cheapest not_optimal", "(cost + step + heur", "(step + heur"),
    "is cheapest and not shortest": ("shortest not_optimal",),
    "is greedy": ("consistent not_optimal", "(cost + step + heur", "(heur"),
    "weighs the estimate": ("consistent not_optimal", "+ heuristic", "+ 1.5 * heuristic"),
    "weighs the estimate slightly": ("consistent not_optimal", "+ heuristic", "+ 1.001 * heuristic"),
    "adds a little to each step": ("cheapest not_optimal", "cost + step", "cost + step + 0.01"),
    "breaks its heap": ("cheapest not_optimal", PUSH, f"            {DROP_DEARER}\n{PUSH}"),
    "estimates from the parent": ("consistent not_optimal", "heuristic(to,", "heuristic(state,"),
    "takes an estimate of 0 for a goal": (
        "consistent invalid_path",
        "problem.isGoalState(",
        "not heuristic(",
        "heuristic(state):",
        "heuristic(state, problem):",
    ),
    "never reopens": ("admissible not_optimal",),
    "remembers letters": ("any missing_answer", "done.add(state)", "done.add(state); done.update(state)"),
    "remembers actions": ("any missing_answer", PUSH, f"            if action not in path: {PUSH.strip()}"),
    "has a limit on depth": ("any missing_answer", "if state in done", "if state in done or len(path) > 50"),
    "has a limit on cost": ("cheapest missing_answer", "if state in done", "if state in done or cost > 999"),
    "looks at four successors": ("any missing_answer", "getSuccessors(state)", "getSuccessors(state)[:4]"),
    "takes the empty path for none": ("any missing_answer", "return path", "return path or None"),
    "returns states": ("any invalid_path", "[action]", "[to]"),
    "returns the path backwards": ("any invalid_path", "path + [action]", "[action] + path"),
    "returns the cost too": ("any invalid_path", "return path", "return path, cost"),
    "pops an empty frontier": ("any error", "while frontier", "while True"),
    "has no memory": ("cheapest no_termination", "done.add(state)", "path = path[:3]"),
    "ignores the heuristic": ("thrifty_consistent inefficient", "+ heuristic(to, problem)", ""),
    "halves the heuristic": ("thrifty_admissible not_optimal", "heuristic(to, problem)", "heuristic(to, problem) / 2"),
    "looks ahead": ("thrifty_cheapest inefficient", PUSH, f"            problem.getSuccessors(to)\n{PUSH}"),
}


@pytest.mark.parametrize("name", WRONG)
def test_a_slip_is_caught_and_its_lines_show_it(searches, reproduce, name):
    (id_, kind), text = WRONG[name][0].split(), changed(BEST_FIRST, *WRONG[name][1:])
    problem = searches.problem(text, id_)
    assert problem.score == 0
    [finding] = [each for each in problem.findings if each.kind == kind]
    if kind == "error":
        assert "IndexError" in reproduce(finding, text)
    elif kind == "inefficient":
        assert reproduce(finding, text).endswith(finding.actual)
    elif kind != "no_termination":
        assert reproduce(finding, text) == finding.actual.partition("   (")[0]


@pytest.mark.parametrize(
    ("edits", "kind"),
    [
        (("return node\n", "return node.solution()\n"), "invalid_path"),
        (("return node\n", "return Node(node.state)\n"), "invalid_path"),
        (("del frontier[child]", "pass"), "not_optimal"),
        ((" + h(node)", ""), "inefficient"),
    ],
)
def test_slips_under_the_aima_interface(searches, edits, kind):
    assert kind in searches.kinds(changed(AIMA, *edits), "aima_consistent")


def test_the_lines_for_the_aima_interface_show_the_fault(searches, reproduce):
    text = changed(OWN_NODE, "node.solution() + [action]", "[action]")
    [finding] = searches.problem(text, "aima_any").findings
    assert reproduce(finding, text) == finding.actual


def test_the_graph_is_shrunk_and_drawn_with_both_paths(searches):
    [finding] = searches.problem(changed(BEST_FIRST, *WRONG["keeps one edge to each state"][1:]), "cheapest").findings
    assert finding.query == "find(problem)  # from S to G, over S→G:0 S→G:1"
    assert (finding.expected, finding.actual) == ("['to G']   (S → G, cost 0)", "['to G 2']   (S → G, cost 1)")
    edges = finding.exhibits[0].picture.data["edges"]
    assert [(edge["expected"], edge["actual"]) for edge in edges] == [(True, False), (False, True)]


@pytest.mark.parametrize(
    ("name", "hint"),
    [("has no memory", "a cycle"), ("never reopens", "not consistent"), ("weighs the estimate", "estimates matter")],
)
def test_the_hint_comes_from_what_is_left_in_the_graph(searches, name, hint):
    verdict, *edits = WRONG[name]
    assert hint in searches.problem(changed(BEST_FIRST, *edits), verdict.split()[0]).findings[0].hint


def test_expansions_cannot_be_hidden_by_reading_the_problems_insides(searches):
    peeking = changed(
        BEST_FIRST, "+ heuristic(to, problem)", "", "problem.getSuccessors(state)", "problem._moves[state]"
    )
    assert searches.kinds(peeking, "thrifty_consistent") == ["inefficient"]


@pytest.mark.parametrize("result", ["None", "[]", "True", "['North']"])
def test_a_constant_earns_nothing(searches, result):
    report = searches.grade(f"def find(*_): return {result}", ["any", "aima_any"])
    assert report.score == 0


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("while frontier:", "while frontier and len(done) < 5_000:", "a single road"),
        ("if state in done:", "if state in done or len(path) > 2 ** 8:", "a single road"),
        ("getSuccessors(state):", "getSuccessors(state)[:200]:", "successors"),
        ("if state in done:", "if state in done or cost > 99999:", "from "),
    ],
)
def test_a_built_in_limit_is_found(one_problem, reproduce, old, new, said):
    built = one_problem("check: search, function: find, interface: berkeley, guarantee: cheapest", BEST_FIRST)
    [finding] = built.problem(text := changed(BEST_FIRST, old, new)).findings
    assert said in finding.query
    assert reproduce(finding, text) == finding.actual == "None"


@pytest.mark.parametrize(("interface", "text"), [("berkeley", BEST_FIRST), ("aima", AIMA)])
def test_further_graphs_cost_a_right_search_nothing(one_problem, interface, text):
    keys = f"check: search, function: find, interface: {interface}, guarantee: cheapest, heuristic: consistent"
    report = one_problem(f"{keys}, cases: 500", text).problem(f"{text}UNUSED = 300")
    assert report.findings == ()
    assert report.cases > 900


def test_a_recursive_search_need_not_get_to_the_end_of_a_long_road(one_problem):
    text = """
UNUSED = 9000
def find(problem, path=(), seen=None):
    seen = seen or [problem.getStartState()]
    if problem.isGoalState(seen[-1]):
        return list(path)
    for to, action, _ in problem.getSuccessors(seen[-1]):
        if to not in seen and (found := find(problem, (*path, action), [*seen, to])) is not None:
            return found
"""
    assert (
        one_problem("check: search, function: find, interface: berkeley, guarantee: any", BEST_FIRST).kinds(text) == []
    )
