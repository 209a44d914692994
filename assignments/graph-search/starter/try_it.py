"""Runs your searches on a small map. The shortest way costs 10, and the cheapest 6."""

import search

ROADS = {
    "home": {"bridge": 2, "ferry": 5},
    "bridge": {"home": 2, "park": 1},
    "park": {"campus": 3},
    "ferry": {"campus": 5},
}
ESTIMATES = {"home": 5, "bridge": 4, "park": 3, "ferry": 4, "campus": 0}


class Commute:
    def getStartState(self):
        return "home"

    def isGoalState(self, state):
        return state == "campus"

    def getSuccessors(self, state):
        return [(place, place, cost) for place, cost in ROADS.get(state, {}).items()]

    def getCostOfActions(self, actions):
        return sum(ROADS[here][there] for here, there in zip(["home", *actions], actions))


def estimate(state, problem):
    return ESTIMATES[state]


for name in ("depth_first", "breadth_first", "uniform_cost", "a_star", "a_star_reopening"):
    try:
        actions = getattr(search, name)(Commute(), *[estimate] * name.startswith("a_star"))
        print(f"{name}: {actions}, cost {Commute().getCostOfActions(actions or [])}")
    except NotImplementedError:
        print(f"{name}: not written yet")
