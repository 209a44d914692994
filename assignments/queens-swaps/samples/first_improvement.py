# expect: formulation right
# expect: climb right
# expect: restart right
# expect: min_conflicts right
from collections import Counter
from random import Random

dice = Random()


def pairs(board):
    diagonals = Counter(line for x, y in enumerate(board) for line in (("/", x + y), ("\\", x - y)))
    return sum(n * (n - 1) // 2 for n in diagonals.values())


class Queens:
    def __init__(self, initial):
        self.size = len(initial)

    def actions(self, state):
        for right in range(self.size):
            for left in range(right):
                yield f"{left}<->{right}"

    def result(self, state, action):
        a, b = (state[int(column)] for column in action.split("<->"))
        return tuple({a: b, b: a}.get(row, row) for row in state)

    def goal_test(self, state):
        return pairs(state) == 0

    def h(self, node):
        return min(1, pairs(node.state))


def climb(board):
    problem = Queens(board)
    for action in problem.actions(board):
        if pairs(problem.result(board, action)) < pairs(board):
            return climb(problem.result(board, action))
    return board


def climb_with_restarts(board):
    best = climb(board)
    for _ in range(60):
        if pairs(best):
            best = min(best, climb(dice.sample(board, len(board))), key=pairs)
    return best


def min_conflicts(csp, max_steps):
    values = {}

    def best_value(x):
        costs = {
            a: sum(not csp.constraints(x, a, y, values[y]) for y in csp.neighbors[x] if y in values)
            for a in csp.domains[x]
        }
        return dice.choice([a for a in costs if costs[a] == min(costs.values())])

    for x in csp.variables:
        values[x] = best_value(x)
    for _ in range(max_steps):
        bad = [x for x in values if not all(csp.constraints(x, values[x], y, values[y]) for y in csp.neighbors[x])]
        if not bad:
            return values
        x = dice.choice(bad)
        values[x] = best_value(x)
