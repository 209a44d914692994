# expect: depth_first no_termination
# expect: breadth_first invalid_path
def depth_first(problem):
    stack = [(problem.getStartState(), [])]
    while stack:
        state, actions = stack.pop()
        if problem.isGoalState(state):
            return actions
        stack += [(successor, actions + [action]) for successor, action, _ in problem.getSuccessors(state)]


def breadth_first(problem):
    parents = {problem.getStartState(): None}
    queue = [problem.getStartState()]
    for state in queue:
        if problem.isGoalState(state):
            actions = []
            while parents[state]:
                state, action = parents[state]
                actions.append(action)
            return actions
        for successor, action, _ in problem.getSuccessors(state):
            if successor not in parents:
                parents[successor] = (state, action)
                queue.append(successor)
