"""The check that suits a function, and its keys, to judge by the function's name and parameters."""

import re

from grader.authoring.drafting.python.solution import Solution, has_result, parameters_of

NO_CHECK = "none"
GUARANTEES = {"depth": "any", "dfs": "any", "breadth": "shortest", "bfs": "shortest"}
TASKS = {"forward": "forward_check", "ac3": "arc_consistency", "consisten": "arc_consistency"}


def guesses_for(function_name: str, solution: Solution) -> dict[str, str]:
    function, is_entry = solution.functions[function_name], solution.is_entry(function_name)
    name, parameters = function_name.lower(), parameters_of(function)
    guarantee, task = (next((v for word, v in each.items() if word in name), None) for each in (GUARANTEES, TASKS))
    space = {"space": "queens_swap" if "swap" in name else "queens_column", "sizes": "[4, 5]"}
    match parameters:
        case ["csp", *_] if "conflicts" in name:
            return {"check": "local_search", "algorithm": "min_conflicts", "sizes": "[7, 8]", "success": "0.5"}
        case ["csp", *_] if task or is_entry or "solve" in name:
            return {"check": "csp", "task": task or "solve"}
        case ["problem", *others] if guarantee or is_entry:
            return {
                "check": "search",
                "interface": "berkeley" if "getStartState" in solution.text else "aima",
                "guarantee": guarantee or "cheapest",
                **({"heuristic": "consistent"} if others else {}),
            }
        case [_] if re.search(r"estimate|heuristic|^h\d*$", name):
            return {"check": "heuristic", **space}
        case ["csp" | "problem", *_]:
            return {"check": NO_CHECK}
    is_gradable = bool(parameters) or has_result(function)
    return {"check": "function" if is_gradable and not solution.is_helper(function_name) else NO_CHECK}
