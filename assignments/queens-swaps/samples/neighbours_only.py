# expect: formulation missing_answer
# expect: min_conflicts wrong_answer
import random


class Queens:
    def __init__(self, initial):
        self.initial = initial

    def actions(self, state):
        return range(len(state) - 1)

    def result(self, state, i):
        return state[:i] + [state[i + 1], state[i]] + state[i + 2 :]

    def goal_test(self, state):
        return len({row + column for column, row in enumerate(state)}) == len(state)


def min_conflicts(csp, max_steps):
    values = {x: random.choice(csp.domains[x]) for x in csp.variables}
    for _ in range(max_steps // 10):
        x = random.choice(csp.variables)
        values[x] = min(
            csp.domains[x], key=lambda a: sum(not csp.constraints(x, a, y, values[y]) for y in csp.neighbors[x])
        )
    return values
