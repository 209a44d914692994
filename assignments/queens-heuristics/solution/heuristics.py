from itertools import combinations


def attacking_pairs(board):
    return [(i, j) for i, j in combinations(range(len(board)), 2) if abs(board[i] - board[j]) in (0, j - i)]


def cover(edges):
    """One end of the first edge is in every cover."""
    if not edges:
        return 0
    first, *rest = edges
    return 1 + min(cover([edge for edge in rest if end not in edge]) for end in first)


def vertex_cover(board):
    return cover(attacking_pairs(board))


def largest_clique(board):
    edges = set(attacking_pairs(board))
    cliques = [()]
    for node in range(len(board)):
        cliques += [(*clique, node) for clique in cliques if all((other, node) in edges for other in clique)]
    return max(map(len, cliques))


def grouped(edges, shared):
    """The edges in connected groups, where only the nodes in `shared` connect."""
    groups = []
    for edge in edges:
        touched = [group for group in groups if nodes(group) & set(edge) & shared]
        groups = [group for group in groups if group not in touched] + [sum(touched, [edge])]
    return groups


def nodes(edges):
    return {node for edge in edges for node in edge}


def blocks(board):
    """Split the graph at each node in turn. What never falls apart is a block."""
    pieces = [attacking_pairs(board)]
    for node in range(len(board)):
        pieces = [group for piece in pieces for group in grouped(piece, nodes(piece) - {node})]
    return [nodes(piece) for piece in pieces]


def edges_per_node(board):
    return len(attacking_pairs(board)) / len(board)


def edges_per_node_by_component(board):
    edges = attacking_pairs(board)
    return sum((len(group) / len(nodes(group)) for group in grouped(edges, nodes(edges))), 0.0)


def column_estimate(board):
    return vertex_cover(board)


def swap_estimate(board):
    """A swap moves two queens."""
    return (vertex_cover(board) + 1) // 2
