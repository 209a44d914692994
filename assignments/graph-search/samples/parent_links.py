# expect: depth_first right
# expect: breadth_first right
# expect: uniform_cost right
# expect: a_star right
# expect: a_star_reopening right
import util


def way_back(parents, state):
    return [] if parents[state] is None else [*way_back(parents, parents[state][0]), parents[state][1]]


def flood(problem, frontier):
    parents = {problem.getStartState(): None}
    frontier.push(problem.getStartState())
    while not frontier.isEmpty():
        state = frontier.pop()
        if problem.isGoalState(state):
            return way_back(parents, state)
        for successor, action, _ in problem.getSuccessors(state):
            if successor not in parents:
                parents[successor] = (state, action)
                frontier.push(successor)


def depth_first(problem):
    return flood(problem, util.Stack())


def breadth_first(problem):
    return flood(problem, util.Queue())


def a_star(problem, heuristic=lambda state, problem: 0):
    start = problem.getStartState()
    parents, costs, frontier = {start: None}, {start: 0}, {start}
    while frontier:
        state = min(frontier, key=lambda state: costs[state] + heuristic(state, problem))
        frontier.remove(state)
        if problem.isGoalState(state):
            return way_back(parents, state)
        for successor, action, step in problem.getSuccessors(state):
            if costs[state] + step < costs.get(successor, float("inf")):
                parents[successor], costs[successor] = (state, action), costs[state] + step
                frontier.add(successor)


uniform_cost = a_star_reopening = a_star
