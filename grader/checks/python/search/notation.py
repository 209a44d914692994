"""A graph as text, as a picture and as Python."""

import re
from collections.abc import Callable, Sequence
from typing import cast

from grader.checks.python._shared.notation import number, source
from grader.checks.python.search import grids, interfaces
from grader.checks.python.search.task import Task
from grader.model.report import Exhibit, Picture
from grader.model.wording import text_table
from grader.oracles.graphs import Cost, Graph, Move

MOST_DRAWN_STATES = 14
MOST_EDGES_IN_A_LINE = 8
NEIGHBORS: dict[str, Callable[[dict[str, Cost]], object]] = {
    "dict": dict,
    "list": list,
    "set": set,
    "pairs": lambda costs: list(costs.items()),
}


def query(task: Task, graph: Graph) -> str:
    if task.interface == "grid":
        start, goal = graph.positions[graph.start], graph.positions[graph.goals[0]]
        height, width = grids.size_of(graph)
        return f"{task.call_text()}  # from {start} to {goal}, on a grid of {height} by {width}"
    edges = [f"{state}{_arrow(task)}{to}:{number(cost)}" for state, (to, _, cost) in _shown_edges(task, graph)]
    listed = " ".join(edges) if len(edges) <= MOST_EDGES_IN_A_LINE else f"{len(edges)} edges"
    return f"{task.call_text()}  # from {graph.start} to {' or '.join(graph.goals)}, over {listed or 'no edges'}"


def graph_exhibit(task: Task, graph: Graph, right: Sequence[Move], taken: Sequence[Move]) -> Exhibit:
    if task.interface == "grid":
        return grids.maze_exhibit(graph, right, taken)
    on_right, on_taken = _edges_of(task, graph, right), _edges_of(task, graph, taken)
    lines = [f"start {graph.start}, goal {' or '.join(graph.goals)}"]
    if graph.estimates:
        lines.append("estimates " + ", ".join(f"{state}: {number(h)}" for state, h in graph.estimates.items()))
    if graph.positions:
        lines.append("positions " + ", ".join(f"{state}: {place}" for state, place in graph.positions.items()))
    rows, edges = [], []
    for state, (to, action, cost) in _shown_edges(task, graph):
        is_right, is_taken = (state, action) in on_right, (state, action) in on_taken
        marks = ", ".join(mark for mark, applies in (("expected", is_right), ("yours", is_taken)) if applies)
        named = [f"action {action!r}"] if task.style.has_actions else []
        rows.append((f"{state} {_arrow(task)} {to}", f"cost {number(cost)}", *named, marks))
        edges.append({"from": state, "to": to, "label": number(cost), "expected": is_right, "actual": is_taken})
    if rows:
        lines.append(text_table(rows, gap=3))
    data: dict[str, object] = {
        "start": graph.start,
        "goals": list(graph.goals),
        "states": list(graph.moves),
        "estimates": {state: number(estimate) for state, estimate in graph.estimates.items()},
        "edges": edges,
    }
    if task.shape.is_undirected:
        data["undirected"] = True
    picture = Picture(shape="graph", data=data) if len(graph.moves) <= MOST_DRAWN_STATES else None
    return Exhibit(title="The graph", text="\n".join(lines), picture=picture)


def _arrow(task: Task) -> str:
    return "↔" if task.shape.is_undirected else "→"


def _shown_edges(task: Task, graph: Graph) -> list[tuple[str, Move]]:
    """An undirected edge is shown once."""
    order = {state: place for place, state in enumerate(graph.moves)}
    return [(a, move) for a, move in graph.edges() if not task.shape.is_undirected or order[a] < order[move[0]]]


def _edges_of(task: Task, graph: Graph, path: Sequence[Move]) -> set[tuple[str, str]]:
    edges = set(zip([graph.start, *(state for state, _, _ in path)], (action for _, action, _ in path), strict=False))
    return edges | {(to, action) for to, action, _ in path} if task.shape.is_undirected else edges


def definition(task: Task, graph: Graph) -> list[str]:
    """Python that defines `moves`, `estimates` and `positions`, as far as the problem needs them."""
    moves = [f"    {state!r}: {source(list(leaving))}," for state, leaving in graph.moves.items()]
    tables = {"estimates": graph.estimates, "positions": graph.positions}
    lines = [] if task.interface == "grid" else ["moves = {", *moves, "}"]
    return lines + [f"{name} = {source(table)}" for name, table in tables.items() if table]


def plain_lines(task: Task, graph: Graph) -> list[str]:
    """A call on a literal, as a student would write it. Empty where the interface has to build the arguments."""
    options, start, goal = dict(task.options), graph.start, graph.goals[0]
    if graph.estimates or task.interface not in ("adjacency", "grid"):
        return []
    if task.interface == "grid":
        free, wall = cast(tuple[object, object], options["cells"])
        (height, width), places = grids.size_of(graph), set(graph.positions.values())
        rows = [[free if (row, column) in places else wall for column in range(width)] for row in range(height)]
        call = f"print({task.function}(grid, {graph.positions[start]}, {graph.positions[goal]}))"
        return ["grid = [", *(f"    {source(row)}," for row in rows), "]", call]
    form = NEIGHBORS[str(options["neighbors"])]
    nodes = (
        f"    {node!r}: {source(form({to: cost for to, _, cost in moves}))}," for node, moves in graph.moves.items()
    )
    return ["graph = {", *nodes, "}", f"print({task.function}(graph, {start!r}, {goal!r}))"]


def call_lines(task: Task, graph: Graph, definition: Sequence[str], unused: tuple[str, ...]) -> list[str]:
    """Lines that make the problem, and print the function's result. `unused` are methods of the interface."""
    goals = list(graph.goals)
    fields = {
        "start": source(graph.start),
        "goals": source(goals),
        "goal": source(goals if len(goals) > 1 else goals[0]),
        "moves": "moves",
        "estimates": "estimates" if graph.estimates else "{}",
        "positions": "positions" if graph.positions else "{}",
    }
    interface, call = [], f"{task.function}(problem)"
    if task.interface:
        interface = [interfaces.source_of(task.interface, unused), ""]
        fields = {name: value for name, value in fields.items() if re.search(rf"problem\.{name}\b", interface[0])}
        options = "".join(f", {name}={source(value)}" for name, value in task.options)
        call = f"adapt({task.function}, problem{options})"
    printing = [f"print({call})"]
    if task.result == "last_node":
        printing = [f"node = {call}", "print(node.solution() if hasattr(node, 'solution') else node)"]
    problem = f"problem = SimpleNamespace({', '.join(f'{name}={value}' for name, value in fields.items())})"
    return ["from types import SimpleNamespace", "", *interface, *definition, problem, *printing]
