# expect: formulation not_admissible
# expect: climb right
# expect: restart too_weak
from itertools import combinations


def pairs(board):
    return sum(abs(board[i] - board[j]) == j - i for i, j in combinations(range(len(board)), 2))


class Queens:
    def __init__(self, initial):
        self.initial = initial

    def actions(self, state):
        return combinations(range(len(state)), 2)

    def result(self, state, action):
        i, j = action
        return [*state[:i], state[j], *state[i + 1 : j], state[i], *state[j + 1 :]]

    def goal_test(self, state):
        return not pairs(state)

    def h(self, node):
        return pairs(node.state)


def climb(board):
    problem = Queens(board)
    best = min((problem.result(board, action) for action in problem.actions(board)), key=pairs)
    return climb(best) if pairs(best) < pairs(board) else board


def climb_with_restarts(board):
    return min((climb(board) for _ in range(3)), key=pairs)
