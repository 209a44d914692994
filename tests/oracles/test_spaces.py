"""Distances, against networkx and against values that were computed by other means."""

import math
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.checks.python._spaces.built_in import space_of
from grader.oracles import graphs
from grader.oracles.spaces import QueensColumn, QueensSwap, SlidingPuzzle, Space, TabulatedSpace

STATES = "ABCDEF"
COSTS = st.sampled_from([0, 0.25, 1, 1, 2, 7])


@st.composite
def weighted_graphs(draw):
    states = st.sampled_from(STATES)
    edges = list(enumerate(draw(st.lists(st.tuples(states, states, COSTS), max_size=14))))
    moves = {state: tuple((b, f"go{n}", cost) for n, (a, b, cost) in edges if a == state) for state in STATES}
    goals = draw(st.lists(states, min_size=1, max_size=2, unique=True))
    return graphs.Graph("A", tuple(goals), moves, {state: draw(st.integers(0, 9)) for state in STATES})


def distances_by_networkx(states, edges, goals):
    backwards = nx.MultiDiGraph()
    backwards.add_nodes_from(states)
    backwards.add_weighted_edges_from((b, a, cost) for a, b, cost in edges)
    found = nx.multi_source_dijkstra_path_length(backwards, set(goals))
    return [found.get(state, math.inf) for state in states]


def edges_of(graph):
    return [(state, to, cost) for state, (to, _, cost) in graph.edges()]


@given(weighted_graphs())
def test_a_graphs_costs(graph):
    expected = distances_by_networkx(STATES, edges_of(graph), graph.goals)
    assert list(graphs.costs_to_goal(graph).values()) == expected
    rows = [(s, s in graph.goals, [(STATES.index(to), cost) for to, _, cost in graph.moves[s]]) for s in STATES]
    assert TabulatedSpace(rows).distances() == expected
    if (best := graphs.best_path(graph)) is None:
        assert expected[0] == math.inf
        return
    state, total = graph.start, 0
    for action in best[1]:
        [(state, cost)] = [(to, cost) for to, by, cost in graph.moves[state] if by == action]
        total += cost
    assert (state in graph.goals, total, best[0]) == (True, expected[0], expected[0])
    way = TabulatedSpace(rows).way_to_goal("A", expected)
    assert sum(min(cost for to, _, cost in graph.moves[a] if to == b) for a, b in pairwise(way)) == expected[0]


@given(weighted_graphs())
def test_estimates_keep_their_promise(graph):
    exact = distances_by_networkx(STATES, edges_of(graph), graph.goals)
    for promise in ("admissible", "consistent"):
        estimates = graphs.with_lowered_estimates(promise, graph).estimates
        assert all(0 <= estimates[state] <= cost for state, cost in zip(STATES, exact, strict=True))
    assert all(estimates[a] <= cost + estimates[b] for a, b, cost in edges_of(graph))


@given(weighted_graphs(), st.randoms(use_true_random=False))
def test_a_star_expands_only_what_is_worth_it_however_ties_break(graph, chance):
    graph = graphs.with_lowered_estimates("admissible", graph)
    frontier, expanded = [(0, graph.start)], {}
    while frontier:
        chance.shuffle(frontier)
        frontier.sort(key=lambda entry: entry[0] + graph.estimates[entry[1]])
        cost, state = frontier.pop(0)
        if state in graph.goals:
            break
        if cost < expanded.get(state, math.inf):
            expanded[state] = cost
            frontier += [(cost + step, to) for to, _, step in graph.moves[state]]
    assert set(expanded) <= graphs.worth_expanding(graph)


@pytest.mark.parametrize("space", [QueensColumn(4), QueensSwap(4), QueensSwap(6), SlidingPuzzle(2)], ids=type)
def test_distances_over_moves_that_are_stated_anew(space):
    def is_move(a, b):
        changed = [place for place in range(len(a)) if a[place] != b[place]]
        if isinstance(space, SlidingPuzzle):
            return changed in ([0, 1], [0, 2], [1, 3], [2, 3]) and 0 in (a[changed[0]], a[changed[1]])
        return len(changed) == (1 if isinstance(space, QueensColumn) else 2)

    edges = [(a, b, 1) for a in space.states for b in space.states if is_move(a, b)]
    assert sorted(edges) == sorted((a, b, cost) for a in space.states for b, cost in space.moves(a))
    assert space.distances() == distances_by_networkx(space.states, edges, filter(space.is_goal, space.states))


def test_a_column_distance_is_the_least_difference_from_a_solution():
    space = QueensColumn(5)
    goals = list(filter(space.is_goal, space.states))
    differences = [min(sum(map(int.__ne__, state, goal)) for goal in goals) for state in space.states]
    assert space.distances() == differences


def test_the_quick_ceilings_find_the_same_steep_moves():
    space = QueensColumn(4)
    estimates = [number * 7919 % 13 / 4 for number in range(256)]
    quick, plain = space.ceilings(estimates), Space.ceilings(space, estimates)
    assert list(map(float.__gt__, estimates, quick)) == list(map(float.__gt__, estimates, plain))


@pytest.mark.parametrize("side", [3, 8])
def test_mazes(side):
    space = space_of("maze", side)
    expected = {}
    for goal, walls in {state[1:] for state in space.states}:
        grid = nx.grid_2d_graph(side + 2, side + 2)
        grid.remove_nodes_from(walls)
        expected |= {(cell, goal, walls): steps for cell, steps in nx.shortest_path_length(grid, goal).items()}
    assert dict(zip(space.states, space.distances(), strict=True)) == expected


def test_the_eight_puzzle():
    space = space_of("eight_puzzle", 3)
    distances = space.distances()
    assert (len(distances), max(distances)) == (181_440, 31)
    apart = [[abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for b in range(9)] for a in range(9)]
    misplaced = manhattan = 0
    for tiles, distance in zip(space.states, distances, strict=True):
        if distance < 26:  # the tiles add up to 22 at most, and the blank to 4
            steps = [apart[place][tile - 1] for place, tile in enumerate(tiles)]
            misplaced += 9 - steps.count(0) > distance
            manhattan += sum(steps) > distance
    assert (misplaced, manhattan) == (78, 4650)
