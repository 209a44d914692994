"""The conflict graph, against networkx and against counts that were computed by other means."""

import math
from fractions import Fraction
from functools import cache
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.oracles.queens import attacks, is_solved
from grader.oracles.spaces import QueensColumn, QueensSwap
from tests.fixtures import conflict_graphs

BOARDS = st.integers(1, 8).flatmap(lambda size: st.tuples(*[st.integers(0, size - 1)] * size))
GUESSES = {
    "pairs": lambda edges, size: len(edges),
    "cover": lambda edges, size: conflict_graphs.vertex_cover(edges),
    "clique": lambda edges, size: conflict_graphs.largest_clique(edges) - 1,
    "blocks": lambda edges, size: sum(map(conflict_graphs.vertex_cover, conflict_graphs.blocks(edges))),
    "per node": lambda edges, size: len(edges) / size,
    "by component": lambda edges, size: float(conflict_graphs.edges_per_node_by_component(edges)),
}
LONG = pytest.mark.exhaustive
KNOWN = [
    (QueensColumn, 4, "158/182 0/0 0/0 70/76 0/0 0/0"),
    (QueensColumn, 5, "2831/2517 0/0 0/0 1884/1312 0/0 0/0"),
    pytest.param(QueensColumn, 6, "34400/41126 0/0 0/0 13450/24664 0/0 0/0", marks=LONG),
    (QueensSwap, 4, "8/8 2/2 0/2 6/6 0/0 0/0"),
    (QueensSwap, 5, "94/94 46/48 2/6 86/56 0/2 0/0"),
    (QueensSwap, 6, "484/508 164/252 14/64 320/368 0/6 12/12"),
    pytest.param(QueensSwap, 7, "4488/4236 2628/2394 216/456 4256/3406 0/28 352/446", marks=LONG),
    pytest.param(QueensSwap, 8, "35180/35764 18962/19538 546/4426 32686/30914 0/70 1040/3334", marks=LONG),
]
"""For each guess, the states on which it is inadmissible and inconsistent."""


@given(BOARDS)
def test_every_measure_agrees_with_networkx(board):
    graph = nx.empty_graph(len(board))
    for line in (lambda c: board[c], lambda c: board[c] + c, lambda c: board[c] - c):
        graph.add_edges_from((i, j) for i, j in combinations(graph, 2) if line(i) == line(j))
    edges = attacks(board)
    assert edges == sorted(graph.edges)
    assert is_solved(board) == (not edges)
    assert conflict_graphs.largest_clique(edges) == max(map(len, nx.find_cliques(graph)))
    assert conflict_graphs.vertex_cover(edges) == len(board) - max(map(len, nx.find_cliques(nx.complement(graph))))
    blocks = nx.biconnected_component_edges(graph)
    assert conflict_graphs.blocks(edges) == sorted(sorted(tuple(sorted(edge)) for edge in block) for block in blocks)
    assert conflict_graphs.edges_per_node(board) == Fraction(graph.size(), graph.order())
    parts = map(graph.subgraph, nx.connected_components(graph))
    assert conflict_graphs.edges_per_node_by_component(edges) == sum(
        Fraction(part.size(), part.order()) for part in parts
    )


@cache
def guess(name, edges, size):
    return GUESSES[name](list(edges), size)


def faults(space, estimates):
    too_high = (
        sum(estimate > limit + 1e-9 for estimate, limit in zip(estimates, limits, strict=True))
        for limits in (space.distances(), space.ceilings(estimates))
    )
    return "{}/{}".format(*too_high)


@pytest.mark.parametrize(("kind", "size", "known"), KNOWN)
def test_known_counts(kind, size, known):
    space = kind(size)
    graphs = [tuple(attacks(board)) for board in space.states]
    assert " ".join(faults(space, [guess(name, edges, size) for edges in graphs]) for name in GUESSES) == known


@pytest.mark.parametrize("size", [4, 5, 6, pytest.param(7, marks=LONG), pytest.param(8, marks=LONG)])
def test_half_of_each_classroom_guess_is_safe_for_swaps(size):
    space = QueensSwap(size)
    graphs = [tuple(attacks(board)) for board in space.states]
    for name in ("cover", "clique", "by component"):
        assert faults(space, [math.ceil(guess(name, edges, size) / 2) for edges in graphs]) == "0/0"


@pytest.mark.parametrize(
    ("kind", "board", "name", "estimate"),
    [
        (QueensColumn, (1, 1, 0, 2), "pairs", 2),
        (QueensSwap, (1, 0, 3, 2), "cover", 2),
        (QueensSwap, (1, 0, 4, 3, 5, 2), "by component", 7 / 6),
    ],
)
def test_known_witnesses_are_one_move_from_a_goal(kind, board, name, estimate):
    space = kind(len(board))
    assert space.distances()[space.numbers[board]] == 1
    assert GUESSES[name](attacks(board), len(board)) == estimate
