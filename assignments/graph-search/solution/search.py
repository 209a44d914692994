import heapq
from itertools import count


def best_first(problem, rank, reopens=False):
    """Extend the path of the least rank first. Tickets keep ties from comparing states."""
    tickets = count()
    frontier = [(0, next(tickets), problem.getStartState(), 0, [])]
    expanded_at = {}
    while frontier:
        _, _, state, cost, actions = heapq.heappop(frontier)
        if problem.isGoalState(state):
            return actions
        if state in expanded_at and not (reopens and cost < expanded_at[state]):
            continue
        expanded_at[state] = cost
        for successor, action, step in problem.getSuccessors(state):
            path = (successor, cost + step, [*actions, action])
            heapq.heappush(frontier, (rank(*path), next(tickets), *path))
    return None


def depth_first(problem):
    return best_first(problem, lambda state, cost, actions: -len(actions))


def breadth_first(problem):
    return best_first(problem, lambda state, cost, actions: len(actions))


def uniform_cost(problem):
    return best_first(problem, lambda state, cost, actions: cost)


def a_star(problem, heuristic):
    return best_first(problem, lambda state, cost, actions: cost + heuristic(state, problem))


def a_star_reopening(problem, heuristic):
    return best_first(problem, lambda state, cost, actions: cost + heuristic(state, problem), reopens=True)
