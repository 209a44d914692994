class Queens:
    """A state is a list with each column's row."""

    def __init__(self, initial):
        self.initial = initial

    def actions(self, state):
        raise NotImplementedError

    def result(self, state, action):
        raise NotImplementedError

    def goal_test(self, state):
        raise NotImplementedError

    def h(self, node):
        raise NotImplementedError


def climb(board):
    raise NotImplementedError


def climb_with_restarts(board):
    raise NotImplementedError


def min_conflicts(csp, max_steps):
    raise NotImplementedError


if __name__ == "__main__":
    from types import SimpleNamespace

    problem = Queens([1, 0, 3, 2])
    for action in problem.actions(problem.initial):
        successor = problem.result(problem.initial, action)
        print(action, successor, problem.goal_test(successor), problem.h(SimpleNamespace(state=successor)))

    print(climb(tuple(range(8))), climb_with_restarts(tuple(range(6))))

    eight_queens = SimpleNamespace(
        variables=list(range(8)),
        domains={column: list(range(8)) for column in range(8)},
        neighbors={column: [other for other in range(8) if other != column] for column in range(8)},
        constraints=lambda A, a, B, b: a != b and abs(a - b) != abs(A - B),
    )
    print(min_conflicts(eight_queens, 200))
