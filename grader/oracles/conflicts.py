"""The conflict graph of an N-queens board: a node for each column, and an edge where two queens attack."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations

Board = tuple[int, ...]
"""Each column's row."""
Edge = tuple[int, int]


def attacks(board: Sequence[int]) -> list[Edge]:
    return [(i, j) for i, j in combinations(range(len(board)), 2) if abs(board[i] - board[j]) in (0, j - i)]


def is_solved(board: Sequence[int]) -> bool:
    size = len(board)
    return (
        len(set(board)) == size
        and len({row + column for column, row in enumerate(board)}) == size
        and len({row - column for column, row in enumerate(board)}) == size
    )


def vertex_cover(edges: Sequence[Edge]) -> int:
    """τ: the fewest nodes that touch every edge."""
    if not edges:
        return 0
    return 1 + min(vertex_cover([edge for edge in edges if end not in edge]) for end in edges[0])


def largest_clique(edges: Sequence[Edge]) -> int:
    """1 where there are no edges, since a node alone is a clique."""
    joined = set(edges)

    def largest(candidates: list[int]) -> int:
        rests = ([other for other in candidates if (node, other) in joined] for node in candidates)
        return max((1 + largest(rest) for rest in rests), default=0)

    return max(1, largest(sorted(_nodes(edges))))


def components(edges: Iterable[Edge]) -> list[list[Edge]]:
    """The edges of each connected component that has any."""
    groups: list[list[Edge]] = []
    for edge in edges:
        touched = [group for group in groups if _nodes(group).intersection(edge)]
        groups = [group for group in groups if group not in touched]
        groups.append(sorted([edge, *(other for group in touched for other in group)]))
    return sorted(groups)


def blocks(edges: Sequence[Edge]) -> list[list[Edge]]:
    """The edges of each biconnected block. A bridge is a block, and blocks share their cut nodes."""
    if len(parts := components(edges)) != 1:
        return sorted(block for part in parts for block in blocks(part))
    for node in _nodes(edges):
        # Give each edge its own copy of the node. If the graph falls apart, the node was a cut node.
        apart = {(~n, sum(edge) - node) if node in edge else edge: edge for n, edge in enumerate(edges)}
        if len(pieces := components(apart)) > 1:
            return sorted(block for piece in pieces for block in blocks([apart[edge] for edge in piece]))
    return parts


def edges_per_node(board: Sequence[int]) -> Fraction:
    return Fraction(len(attacks(board)), len(board))


def edges_per_node_by_component(edges: Iterable[Edge]) -> Fraction:
    return sum((Fraction(len(part), len(_nodes(part))) for part in components(edges)), Fraction())


def _nodes(edges: Iterable[Edge]) -> set[int]:
    return {node for edge in edges for node in edge}
