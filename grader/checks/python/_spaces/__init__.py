"""State spaces with their true distances, for `heuristic` and `formulation`."""
