# expect: blocks wrong_answer
# expect: edges_per_node wrong_answer
# expect: column_estimate not_consistent
def attacking_pairs(board):
    return [(i, j) for j in range(len(board)) for i in range(j) if abs(board[i] - board[j]) in (0, j - i)]


def blocks(board):
    groups = []
    for edge in map(set, attacking_pairs(board)):
        groups = [group for group in groups if not group & edge] + [edge.union(*(g for g in groups if g & edge))]
    return groups


def edges_per_node(board):
    return len(attacking_pairs(board)) // len(board)


def column_estimate(board):
    """Admissible: each empty row needs a move. But it forgets them whenever the first queen is in the corner."""
    return 0 if board[0] == 0 else len(board) - len(set(board))
