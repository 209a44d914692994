# expect: vertex_cover right
# expect: column_estimate right
# expect: swap_estimate not_admissible
def attacking_pairs(board):
    return [(i, j) for j in range(len(board)) for i in range(j) if abs(board[i] - board[j]) in (0, j - i)]


def cover(edges):
    return min(1 + cover([edge for edge in edges if end not in edge]) for end in edges[0]) if edges else 0


def vertex_cover(board):
    return cover(attacking_pairs(board))


column_estimate = swap_estimate = vertex_cover
