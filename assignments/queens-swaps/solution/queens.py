import random
from itertools import combinations


def attacks(board):
    return [(i, j) for i, j in combinations(range(len(board)), 2) if abs(board[i] - board[j]) == j - i]


def swapped(board, i, j):
    rows = list(board)
    rows[i], rows[j] = rows[j], rows[i]
    return rows


class Queens:
    def __init__(self, initial):
        self.initial = initial

    def actions(self, state):
        return list(combinations(range(len(state)), 2))

    def result(self, state, action):
        return swapped(state, *action)

    def goal_test(self, state):
        return not attacks(state)

    def h(self, node):
        """Of two queens that attack each other one must move, and a swap moves two queens."""
        paired = set()
        for pair in attacks(node.state):
            if paired.isdisjoint(pair):
                paired.update(pair)
        return len(paired) / 4


def climb(board):
    while True:
        neighbours = [swapped(board, *pair) for pair in combinations(range(len(board)), 2)]
        best = min(neighbours, key=lambda neighbour: len(attacks(neighbour)))
        if len(attacks(best)) >= len(attacks(board)):
            return board
        board = best


def climb_with_restarts(board):
    while attacks(board := climb(board)):
        board = random.sample(board, len(board))
    return board


def min_conflicts(csp, max_steps):
    chosen = {x: random.choice(csp.domains[x]) for x in csp.variables}

    def conflicts(x, a):
        return sum(not csp.constraints(x, a, y, chosen[y]) for y in csp.neighbors[x])

    for _ in range(max_steps):
        troubled = [x for x in csp.variables if conflicts(x, chosen[x])]
        if not troubled:
            return chosen
        x = random.choice(troubled)
        chosen[x] = min(csp.domains[x], key=lambda a: (conflicts(x, a), random.random()))
    return None
