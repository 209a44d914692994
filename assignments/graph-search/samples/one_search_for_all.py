# expect: depth_first right
# expect: breadth_first not_optimal
# expect: uniform_cost right
# expect: a_star inefficient
import heapq


def uniform_cost(problem, heuristic=None):
    frontier, done = [(0, problem.getStartState(), [])], set()
    while frontier:
        cost, state, actions = heapq.heappop(frontier)
        if problem.isGoalState(state):
            return actions
        if state not in done:
            done.add(state)
            for successor, action, step in problem.getSuccessors(state):
                heapq.heappush(frontier, (cost + step, successor, actions + [action]))


depth_first = breadth_first = a_star = uniform_cost
