"""Each function returns a list of actions from the start to a goal, or None if there is no way."""


def depth_first(problem):
    raise NotImplementedError


def breadth_first(problem):
    raise NotImplementedError


def uniform_cost(problem):
    raise NotImplementedError


def a_star(problem, heuristic):
    """`heuristic(state, problem)` is consistent."""
    raise NotImplementedError


def a_star_reopening(problem, heuristic):
    """`heuristic(state, problem)` is admissible, but perhaps not consistent."""
    raise NotImplementedError
