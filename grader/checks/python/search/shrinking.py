"""Simpler graphs that may show the same fault."""

import string
from collections.abc import Callable, Collection, Iterator
from itertools import chain, count

from grader.checks.python.search import grids
from grader.checks.python.search.shape import two_way_part
from grader.checks.python.search.task import Task
from grader.oracles.graphs import Cost, Graph, Move, cheapest_paths


def simpler_graphs(task: Task, graph: Graph) -> Iterator[Graph]:
    """Strictly simpler graphs of the task's shape, the largest cuts first."""
    limit = complexity(task, graph)
    candidates = grids.variations(graph, task.directions) if task.interface == "grid" else _variations(graph)
    for candidate in candidates:
        versions = [task.shape.fitted(candidate)]
        if task.shape.is_undirected:  # a cut in one direction is either undone or made in the other too
            versions.append(task.shape.fitted(two_way_part(candidate)))
        for number, version in enumerate(versions):
            if version and version not in versions[:number] and complexity(task, version) < limit:
                yield version


def complexity(task: Task, graph: Graph) -> tuple[float, ...]:
    """The sort key for "simpler"."""
    if task.interface == "grid":
        return grids.complexity(graph)
    costs = [cost for _, (_, _, cost) in graph.edges()]
    return (
        len(graph.moves),
        len(costs),
        len(graph.goals),
        sum(map(_cost_complexity, costs)),
        sum(graph.estimates.values()),
        sum(len(state) > 1 for state in graph.moves),
        graph.start != "S",
        any(not action.startswith("to ") for _, (_, action, _) in graph.edges()),
    )


def _variations(graph: Graph) -> Iterator[Graph]:
    """Candidates for shrinking, the largest cuts first. Not all are simpler, or still cases of the task."""
    others = [state for state in graph.moves if state != graph.start]
    places = [(state, place) for state, moves in graph.moves.items() for place in range(len(moves))]
    unreached = set(others) - set(cheapest_paths(graph)) - set(graph.goals[:1])
    yield from _without(graph, unreached)
    for state in others:
        yield from _without(graph, [state])
    for state, place in places:
        yield from _merged(graph, state, place)
    for state, place in places:
        yield _changed(graph, state, place)
    for goal in graph.goals if len(graph.goals) > 1 else ():
        yield graph._replace(goals=tuple(other for other in graph.goals if other != goal))
    yield from (_recosted(graph, change) for change in (lambda c: 1, lambda c: int(c // 2), lambda c: int(c * 4)))
    for state, place in places:
        successor, action, cost = graph.moves[state][place]
        for lower in dict.fromkeys((1, 0, 2, int(cost // 2), int(cost), max(0, int(cost) - 1))):
            yield _changed(graph, state, place, (successor, action, lower))
    yield graph._replace(estimates=dict.fromkeys(graph.estimates, 0))
    for state, estimate in graph.estimates.items():
        for lower in dict.fromkeys((0, int(estimate // 2), max(0, int(estimate) - 1))):
            yield graph._replace(estimates=graph.estimates | {state: lower})
    yield from _renamed(graph)
    yield _with_descriptive_actions(graph)


def _cost_complexity(cost: Cost) -> float:
    """1 is the plainest cost, then 0, then the whole numbers by size."""
    if cost in (0, 1):
        return 1 - int(cost)
    return cost if isinstance(cost, int) else 4 * cost + 2


def _without(graph: Graph, lost: Collection[str]) -> Iterator[Graph]:
    if goals := tuple(goal for goal in graph.goals if goal not in lost):
        kept = [state for state in graph.moves if state not in lost]
        moves = {state: tuple(move for move in graph.moves[state] if move[0] not in lost) for state in kept}
        estimates = {state: graph.estimates[state] for state in kept if graph.estimates}
        positions = {state: graph.positions[state] for state in kept if graph.positions}
        yield Graph(graph.start, goals, moves, estimates, positions)


def _merged(graph: Graph, state: str, place: int) -> Iterator[Graph]:
    """Two ways to skip an edge: whatever led to its tail leads to its head, or the tail gets the head's moves."""
    head, _, toll = graph.moves[state][place]
    if head == state:
        return
    skipping = {
        origin: tuple((head, by, cost + toll) if to == state else (to, by, cost) for to, by, cost in moves)
        for origin, moves in graph.moves.items()
    }
    start = head if graph.start == state else graph.start
    yield from _without(graph._replace(start=start, moves=skipping), [state])
    if head != graph.start:
        taken = {by for _, by, _ in graph.moves[state]}
        onward = [(to, _unused(by, taken), cost + toll) for to, by, cost in graph.moves[head]]
        goals = tuple(dict.fromkeys(state if goal == head else goal for goal in graph.goals))
        yield from _without(_changed(graph, state, place, *onward)._replace(goals=goals), [head])


def _unused(action: str, taken: set[str]) -> str:
    name = next(name for name in chain([action], (f"{action} {n}" for n in count(2))) if name not in taken)
    taken.add(name)
    return name


def _changed(graph: Graph, state: str, place: int, *replacements: Move) -> Graph:
    moves = graph.moves[state]
    return graph._replace(moves=graph.moves | {state: (*moves[:place], *replacements, *moves[place + 1 :])})


def _recosted(graph: Graph, change: Callable[[Cost], Cost]) -> Graph:
    moves = {state: tuple((to, by, change(cost)) for to, by, cost in moves) for state, moves in graph.moves.items()}
    return graph._replace(moves=moves, estimates={state: change(e) for state, e in graph.estimates.items()})


def _renamed(graph: Graph) -> Iterator[Graph]:
    """S, A, B, …, G; or else letters in the order of the old names, for a fault that depends on how ties break."""
    if len(graph.moves) > len(string.ascii_uppercase):
        return
    nearest_first = dict.fromkeys([*cheapest_paths(graph.with_unit_costs()), *graph.moves])
    fixed = {graph.goals[0]: "G", graph.start: "S"}
    letters = (letter for letter in string.ascii_uppercase if letter not in fixed.values())
    usual = {state: fixed.get(state) or next(letters) for state in nearest_first}
    in_order = dict(zip(sorted(graph.moves), string.ascii_uppercase, strict=False))
    for names in (usual, in_order):
        yield Graph(
            names[graph.start],
            tuple(names[goal] for goal in graph.goals),
            {
                names[state]: tuple((names[to], by, cost) for to, by, cost in graph.moves[state])
                for state in nearest_first
            },
            {names[state]: graph.estimates[state] for state in nearest_first if graph.estimates},
            {names[state]: graph.positions[state] for state in nearest_first if graph.positions},
        )


def _with_descriptive_actions(graph: Graph) -> Graph:
    moves = {}
    for state, leaving in graph.moves.items():
        taken: set[str] = set()
        moves[state] = tuple((to, _unused(f"to {to}", taken), cost) for to, _, cost in leaving)
    return graph._replace(moves=moves)
