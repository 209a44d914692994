# expect: attacking_pairs right
# expect: vertex_cover right
# expect: largest_clique right
# expect: blocks right
# expect: edges_per_node right
# expect: edges_per_node_by_component right
# expect: column_estimate right
# expect: swap_estimate right
from fractions import Fraction
from itertools import combinations
from math import ceil


def attack(board, i, j):
    return i != j and (board[i] == board[j] or abs(board[i] - board[j]) == abs(i - j))


def attacking_pairs(board):
    return [(i, j) for j in range(len(board)) for i in range(j) if attack(board, i, j)]


def largest_group(board, attacking):
    edges = set(attacking_pairs(board))
    for size in range(len(board), 0, -1):
        for group in combinations(range(len(board)), size):
            if edges.issuperset(combinations(group, 2)) if attacking else edges.isdisjoint(combinations(group, 2)):
                return size


def vertex_cover(board):
    return len(board) - largest_group(board, attacking=False)


def largest_clique(board):
    return largest_group(board, attacking=True)


def blocks(board):
    depth, stack, found = {}, [], []

    def visit(node, level):
        depth[node] = low = level
        stack.append(node)
        for other in range(len(board)):
            if attack(board, node, other) and other in depth:
                low = min(low, depth[other])
            elif attack(board, node, other):
                mark, reach = len(stack), visit(other, level + 1)
                low = min(low, reach)
                if reach >= level:
                    found.append(frozenset([node, *stack[mark:]]))
                    del stack[mark:]
        return low

    for node in range(len(board)):
        if node not in depth:
            visit(node, 0)
    return found


def edges_per_node(board):
    return Fraction(len(attacking_pairs(board)), len(board))


def edges_per_node_by_component(board):
    label = list(range(len(board)))
    for i, j in attacking_pairs(board):
        label = [label[i] if each == label[j] else each for each in label]
    return sum(1 / label.count(label[i]) for i, _ in attacking_pairs(board))


column_estimate = vertex_cover


def swap_estimate(board):
    return ceil(vertex_cover(board) / 2)
