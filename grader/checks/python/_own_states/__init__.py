"""`states: own`, for `formulation` and `heuristic`: the student's problem is walked beside the solution's."""
