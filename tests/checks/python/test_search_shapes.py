"""Adjacency dicts, networkx graphs, grids and adapters are searched and judged like any other graph."""

import math
import shutil
import tempfile
from pathlib import Path

import networkx
import pytest

from grader import grading, spec
from grader.checks.python.search import Search, generation
from grader.model.errors import BadAssignment, GraderFault
from grader.render.pictures import cells, graph
from grader.sandbox import Bubblewrap
from tests.conftest import Built, as_files
from tests.fixtures.python_checks import changed

DIJKSTRA = """\
import heapq
def find(graph, start, goal, heuristic=lambda node, goal: 0):
    frontier, done = [(0, 0, [start])], set()
    while frontier:
        _, cost, path = heapq.heappop(frontier)
        node = path[-1]
        if node == goal:
            return path
        if node not in done:
            done.add(node)
            for to, step in graph[node].items():
                heapq.heappush(frontier, (cost + step + heuristic(to, goal), cost + step, path + [to]))
"""
MOVES = "graph[node].items()"
ON_GRID = changed(
    DIJKSTRA,
    MOVES,
    "[((r, c), 1) for r, row in enumerate(graph) for c, cell in enumerate(row)"
    " if cell == '.' and abs(r - node[0]) + abs(c - node[1]) == 1]",
)
GRID = "interface: grid, cells: ['.', '#'], guarantee: shortest, heuristic: consistent"
ROADS = "interface: adjacency, guarantee: cheapest, undirected: true"
PAIRS = "list(zip(path, path[1:]))"
WAY = "'DURL'[[(1, 0), (-1, 0), (0, 1), (0, -1)].index((b[0] - a[0], b[1] - a[1]))]"
GREEDY = ("(cost + step + heuristic(to, goal),", "(heuristic(to, goal) - cost / 1000,")
exhaustive = pytest.mark.exhaustive


def search(one_problem, keys, solution, files=None):
    return one_problem(f"check: search, function: find, {keys}", solution, files)


@pytest.mark.parametrize(
    ("keys", "right"),
    [
        (ROADS, DIJKSTRA),
        (GRID, ON_GRID),
        pytest.param(f"{ROADS}, heuristic: consistent", DIJKSTRA, marks=exhaustive),
        pytest.param(f"{ROADS}, neighbors: pairs", changed(DIJKSTRA, MOVES, "graph[node]"), marks=exhaustive),
        pytest.param(f"{ROADS}, result: pairs", changed(DIJKSTRA, "return path", f"return {PAIRS}"), marks=exhaustive),
        pytest.param(
            "interface: adjacency, guarantee: shortest",
            changed(DIJKSTRA, MOVES, "[(to, 1) for to in graph[node][::-1]]"),
            marks=exhaustive,
        ),
        pytest.param(
            f"{GRID}, result: actions, directions: [U, D, L, R]",
            changed(ON_GRID, "return path", f"return [{WAY} for a, b in {PAIRS}]"),
            marks=exhaustive,
        ),
    ],
    ids=["undirected", "grid", "heuristic", "pairs with costs", "pairs as result", "lists", "directions"],
)
def test_a_right_search_passes_and_a_greedy_one_is_shown_its_fault(one_problem, reproduce, keys, right):
    built = search(one_problem, keys, right)
    assert built.kinds(f"{right}UNUSED = 120") == []
    [finding] = built.problem(text := changed(right, *GREEDY)).findings
    assert finding.kind == "not_optimal"
    assert reproduce(finding, text) == finding.actual.partition("   (")[0]
    picture = finding.exhibits[0].picture
    assert {"cells": cells, "graph": graph}[picture.shape].draw(picture.data).startswith("<svg")


def test_an_undirected_graph_is_shrunk_and_each_edge_shown_once(one_problem):
    early = changed(
        DIJKSTRA, "                heapq", "                if to == goal: return path + [to]\n" + 16 * " " + "heapq"
    )
    [finding] = search(one_problem, ROADS, DIJKSTRA).problem(early).findings
    assert finding.query.count("↔") == len(finding.exhibits[0].picture.data["edges"]) == 3


@pytest.mark.parametrize(
    ("result", "hint"),
    [("path[1:] or path", "begin with the start"), ("path[::-1]", "backwards"), ("[start, goal]", "No step leads")],
)
def test_a_list_of_nodes_must_be_a_whole_path(one_problem, result, hint):
    problem = search(one_problem, ROADS, DIJKSTRA).problem(changed(DIJKSTRA, "return path", f"return {result}"))
    assert hint in problem.findings[0].hint


@pytest.mark.parametrize(("keys", "right"), [(ROADS, DIJKSTRA), (GRID, ON_GRID)], ids=["undirected", "grid"])
@exhaustive
def test_a_built_in_limit_is_found(one_problem, reproduce, keys, right):
    text = changed(right, "while frontier:", "while frontier and len(done) < 150:")
    [finding] = search(one_problem, keys, right).problem(text).findings
    assert "a single road" in finding.query
    assert reproduce(finding, text) == "None"


LAZY = """\
import work

class Lazy(dict):
    def __init__(self, problem): self.problem = problem
    def __missing__(self, node): return {to: cost for to, _, cost in self.problem.moves[node]}

def find(problem):
    return work.find(Lazy(problem), problem.start, problem.goal, lambda node, goal: problem.estimates[node])
"""


def test_expansions_are_counted_through_an_adapter(one_problem, reproduce):
    keys = "adapter: glue.py, guarantee: cheapest, heuristic: consistent, expansions: necessary"
    built = search(one_problem, keys, DIJKSTRA, {"glue.py": LAZY})
    [finding] = built.problem(text := changed(DIJKSTRA, " + heuristic(to, goal)", "")).findings
    assert finding.kind == "inefficient"
    assert reproduce(finding, text).endswith(finding.actual)


def test_graphs_have_the_shape_that_the_keys_promise():
    keys = {
        "undirected": True,
        "positions": True,
        "without": ("start_at_goal", "zero_costs", "fractions", "long_names"),
    }
    task = Search(check="search", function="f", interface="networkx", guarantee="cheapest", **keys).task
    cases = generation.cases(task)
    assert len(cases) > 400
    for each, best in cases:
        assert all(len(state) == 1 for state in each.moves)
        roads = {(state, to): cost for state, (to, _, cost) in each.edges()}
        assert len(roads) == len(list(each.edges()))
        for (a, b), cost in roads.items():
            assert type(cost) is int
            assert roads[b, a] == cost >= math.dist(each.positions[a], each.positions[b]) > 0
        other = networkx.Graph([(a, b, {"weight": cost}) for (a, b), cost in roads.items()])
        other.add_node(each.start)
        [goal] = each.goals
        assert best == networkx.single_source_dijkstra_path_length(other, each.start).get(goal) != 0


@pytest.fixture
def packages():
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are closed to other users
        Path(folder).chmod(0o755)
        shutil.copytree(
            Path(networkx.__file__).parent, Path(folder, "networkx"), ignore=shutil.ignore_patterns("tests")
        )
        yield folder


@exhaustive
def test_networkx_is_the_operators_to_install(packages):
    line = "math.dist(graph.nodes[to]['pos'], graph.nodes[goal]['pos'])"
    right = changed(DIJKSTRA, MOVES, "[(to, edge['weight']) for to, edge in graph[node].items()]")
    right = changed(right, "heapq\n", "heapq, math\n", "heuristic(to, goal)", line)
    keys = "check: search, function: find, interface: networkx, guarantee: cheapest, undirected: true, positions: true"
    yaml = f"format: 1\ntitle: T\nlanguage: python\nsubmit: [work.py]\nproblems:\n  it: {{{keys}}}"
    assignment = spec.load(as_files({"assignment.yaml": yaml, "solution/work.py": right}), "inline")
    equipped, bare = Bubblewrap(packages=[packages]), Bubblewrap()
    with pytest.raises(BadAssignment, match="GRADER_PACKAGES"):
        grading.compile_plan(assignment, bare)
    plan = grading.compile_plan(assignment, equipped)
    assert Built(assignment, plan, equipped).kinds(right) == []
    assert Built(assignment, plan, equipped).kinds(changed(right, line, f"2 * {line}")) == ["not_optimal"]
    with pytest.raises(GraderFault, match="GRADER_PACKAGES"):
        Built(assignment, plan, bare).grade(right)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("guarantee: any", "needs an `interface`"),
        (f"{ROADS}, result: actions", "no actions"),
        (f"{ROADS}, neighbors: list", "has no costs"),
        (f"{ROADS}, positions: true", "`positions` needs"),
        (f"{ROADS}, cells: [0, 1]", "is for `interface: grid`"),
        (f"{ROADS}, expansions: necessary", "cannot be counted"),
    ],
)
def test_keys_that_do_not_go_together_are_refused(one_problem, keys, said):
    with pytest.raises(BadAssignment, match=said):
        search(one_problem, keys, DIJKSTRA)
