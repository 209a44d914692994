"""What students are told about a search's arguments, graphs and result."""

from grader.checks.python._shared.notation import source
from grader.checks.python.search import paths
from grader.checks.python.search.shape import Feature, Shape
from grader.checks.python.search.task import Task
from grader.model.wording import listed

PATHS = {"any": "any legal path", "shortest": "a path with the fewest actions", "cheapest": "a path of the least cost"}
NEIGHBORS = {
    "dict": "a dict from its neighbours to the costs of reaching them",
    "pairs": "a list of pairs `(neighbour, cost)`",
    "list": "a list of its neighbours",
    "set": "the set of its neighbours",
}
FEATURES: dict[Feature, str] = {
    "loops": "edges from a state to itself",
    "parallel_edges": "parallel edges",
    "zero_costs": "costs of zero",
    "fractions": "costs that are not whole",
    "several_goals": "several goals",
    "start_at_goal": "a start that is a goal",
}


def rules_of(task: Task, is_adapted: bool) -> list[str]:
    """Behind an adapter, only the handout can say what the arguments and the result look like."""
    path = f"Return {PATHS[task.guarantee]} from the start to a goal"
    promise = "consistent" if task.heuristic == "consistent" else "admissible, but not always consistent"
    if is_adapted:
        rules = [f"{path}. Break ties as you like.", _graphs(task)]
        rules += ["Sometimes no goal can be reached."] if task.unsolvable else []
        return [*rules, f"The heuristic is {promise}."] if task.heuristic else rules
    rules = [f"{path}, as {_result(task)}. Break ties as you like.", f"{_argument(task)} {_graphs(task)}"]
    if task.unsolvable:
        rules.append("Where no goal can be reached, return `None`, `False` or `[]`.")
    if task.heuristic:
        rules.append(f"Call the last argument as `{task.style.heuristic}`. It is {promise}.")
    return rules


def _result(task: Task) -> str:
    if task.result == "last_node":
        return "the `Node` at its end"
    if task.result == "nodes":
        return f"{paths.in_words(task)} that begins with the start"
    return paths.in_words(task)


def _argument(task: Task) -> str:
    options = dict(task.options)
    if task.interface == "adjacency":
        return f"Nodes are strings, and `graph` maps each to {NEIGHBORS[str(options['neighbors'])]}."
    if task.interface == "networkx":
        kind = "Graph" if task.shape.is_undirected else "DiGraph"
        nodes = "strings with a `pos`" if task.shape.has_positions else "strings"
        return f"`graph` is a `networkx.{kind}`. Its nodes are {nodes}, and its edges have a `weight`."
    if task.interface == "grid":
        symbols = f"Its free cells and walls are written `{source(options['cells'])}`, in that order."
        actions = "" if task.result == "nodes" else f" The actions are `{source(task.directions)}`."
        return f"`grid` is a list of rows, and a cell is `(row, column)`. {symbols}{actions}"
    return "States and actions are strings, and different states may have actions of the same name."


def _graphs(task: Task) -> str:
    if task.interface == "grid":
        same = "" if "start_at_goal" in task.shape.without else " The start may be the goal."
        return f"A step goes up, down, left or right to a free cell, and costs 1.{same}"
    return _features(task.shape)


def _features(shape: Shape) -> str:
    absent = {*shape.without, "zero_costs", "fractions"} if "costs" in shape.without else shape.without
    present = ["cycles", *(words for feature, words in FEATURES.items() if feature not in absent)]
    sentences = [f"Graphs may have {listed(present)}."]
    if shape.is_undirected:
        sentences.append("Every edge leads both ways.")
    if shape.has_positions:
        sentences.append("No edge costs less than the straight line between its ends.")
    return " ".join(sentences)
