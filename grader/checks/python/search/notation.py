"""A graph as text, as a picture and as Python."""

from collections.abc import Sequence

from grader.checks.python._shared.notation import number, source
from grader.checks.python.search.task import Task
from grader.model.report import Exhibit, Picture
from grader.model.wording import text_table
from grader.oracles.graphs import Graph, Move

MOST_DRAWN_STATES = 14
MOST_EDGES_IN_A_LINE = 8


def query(task: Task, graph: Graph) -> str:
    edges = [f"{state}→{to}:{number(cost)}" for state, (to, _, cost) in graph.edges()]
    listed = " ".join(edges) if len(edges) <= MOST_EDGES_IN_A_LINE else f"{len(edges)} edges"
    return f"{task.call_text()}  # from {graph.start} to {' or '.join(graph.goals)}, over {listed or 'no edges'}"


def graph_exhibit(graph: Graph, right: Sequence[Move], taken: Sequence[Move]) -> Exhibit:
    on_right, on_taken = _edges_of(graph, right), _edges_of(graph, taken)
    lines = [f"start {graph.start}, goal {' or '.join(graph.goals)}"]
    if graph.estimates:
        lines.append("estimates " + ", ".join(f"{state}: {number(h)}" for state, h in graph.estimates.items()))
    rows, edges = [], []
    for state, (to, action, cost) in graph.edges():
        is_right, is_taken = (state, action) in on_right, (state, action) in on_taken
        marks = ", ".join(mark for mark, applies in (("expected", is_right), ("yours", is_taken)) if applies)
        rows.append((f"{state} → {to}", f"cost {number(cost)}", f"action {action!r}", marks))
        edges.append({"from": state, "to": to, "label": number(cost), "expected": is_right, "actual": is_taken})
    if rows:
        lines.append(text_table(rows, gap=3))
    data = {
        "start": graph.start,
        "goals": list(graph.goals),
        "states": list(graph.moves),
        "estimates": {state: number(estimate) for state, estimate in graph.estimates.items()},
        "edges": edges,
    }
    picture = Picture(shape="graph", data=data) if len(graph.moves) <= MOST_DRAWN_STATES else None
    return Exhibit(title="The graph", text="\n".join(lines), picture=picture)


def _edges_of(graph: Graph, path: Sequence[Move]) -> set[tuple[str, str]]:
    return set(zip([graph.start, *(state for state, _, _ in path)], (action for _, action, _ in path), strict=False))


def problem_lines(task: Task, graph: Graph, with_costs: bool) -> list[str]:
    """Defines the class `Problem`. Few programs call `getCostOfActions`, and it is half of the lines."""
    moves = [f"    {state!r}: {source(list(leaving))}," for state, leaving in graph.moves.items()]
    estimates = [f"estimates = {source(graph.estimates)}"] if graph.estimates else []
    return ["", "moves = {", *moves, "}", *estimates, *class_lines(task, graph, with_costs)]


def class_lines(task: Task, graph: Graph, with_costs: bool) -> list[str]:
    goals = source(list(graph.goals))
    if task.interface == "berkeley":
        costs = [
            "    def getCostOfActions(self, actions):",
            f"        state, total = {graph.start!r}, 0",
            "        for action in actions:",
            "            legal = [(s, total + c) for s, a, c in moves[state] if a == action]",
            "            if not legal: return 999999",
            "            state, total = legal[0]",
            "        return total",
        ]
        return [
            "class Problem:",
            f"    def getStartState(self): return {graph.start!r}",
            f"    def isGoalState(self, state): return state in {goals}",
            "    def getSuccessors(self, state): return list(moves[state])",
            *(costs if with_costs else []),
        ]
    return [
        "class Problem:",
        f"    initial, goal = {graph.start!r}, {goals if len(graph.goals) > 1 else repr(graph.goals[0])}",
        "    def actions(self, state): return [a for _, a, _ in moves[state]]",
        "    def result(self, state, action): return {a: s for s, a, _ in moves[state]}[action]",
        f"    def goal_test(self, state): return state in {goals}",
        "    def path_cost(self, c, state, action, _): return c + {a: k for _, a, k in moves[state]}[action]",
        f"    def h(self, node): return {'estimates[node.state]' if graph.estimates else 0}",
    ]


def call_lines(task: Task) -> list[str]:
    if task.interface == "berkeley":
        heuristic = ", lambda state, problem: estimates[state]" if task.heuristic else ""
        return [f"print({task.function}(Problem(){heuristic}))"]
    heuristic = ", Problem().h" if task.heuristic else ""
    return [
        f"node = {task.function}(Problem(){heuristic})",
        "print(node.solution() if hasattr(node, 'solution') else node)",
    ]
