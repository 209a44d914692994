# expect: attacking_pairs right
# expect: vertex_cover wrong_answer
# expect: largest_clique wrong_answer
# expect: column_estimate not_admissible
# expect: swap_estimate too_weak
from collections import Counter


def attacking_pairs(board):
    return [(i, j) for j in range(len(board)) for i in range(j) if abs(board[i] - board[j]) in (0, j - i)]


def vertex_cover(board):
    edges, taken = attacking_pairs(board), 0
    while edges:
        [(busiest, _)] = Counter(node for edge in edges for node in edge).most_common(1)
        edges, taken = [edge for edge in edges if busiest not in edge], taken + 1
    return taken


def largest_clique(board):
    """The fullest line, which misses triangles."""
    return max(Counter(line for x, y in enumerate(board) for line in ((0, y), (1, x + y), (2, x - y))).values())


def column_estimate(board):
    return vertex_cover(board)


def swap_estimate(board):
    return len(attacking_pairs(board)) / len(board)
