# expect: uniform_cost not_optimal
# expect: a_star right
# expect: a_star_reopening not_optimal
import util


def uniform_cost(problem):
    frontier = util.PriorityQueue()
    frontier.push((problem.getStartState(), []), 0)
    seen = {problem.getStartState()}
    while not frontier.isEmpty():
        state, actions = frontier.pop()
        if problem.isGoalState(state):
            return actions
        for successor, action, _ in problem.getSuccessors(state):
            if successor not in seen:
                seen.add(successor)
                frontier.push((successor, actions + [action]), problem.getCostOfActions(actions + [action]))


def a_star(problem, heuristic):
    frontier = util.PriorityQueue()
    frontier.push((problem.getStartState(), [], 0), 0)
    closed = set()
    while not frontier.isEmpty():
        state, actions, cost = frontier.pop()
        if problem.isGoalState(state):
            return actions
        if state not in closed:
            closed.add(state)
            for successor, action, step in problem.getSuccessors(state):
                frontier.push((successor, actions + [action], cost + step), cost + step + heuristic(successor, problem))


a_star_reopening = a_star
