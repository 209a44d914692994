"""Counts expanded states. The map stays outside the sandbox, so the count cannot be forged."""

import random
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from grader.checks._credit import Credit
from grader.checks.base import Verdict
from grader.checks.python._shared.examiner import (
    Evidence,
    build_finding,
    examine_interactively,
    may_run_away,
    with_efficiency_finding,
)
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python.search import notation
from grader.checks.python.search.grids import COMPASS, name_of
from grader.checks.python.search.task import Case, Task
from grader.checks.python.search.trial import SearchTrial
from grader.model.report import Exhibit, Finding, Picture
from grader.oracles.graphs import Cost, Graph, Move, costs_to_goal, worth_expanding
from grader.oracles.spaces import Cell, adjacent_cells

SIDES = (3, 4, 5, 7, 9, 11)
"""Smallest first, so the first that shows waste is the one to draw."""


class Terrain:
    """A square of cells, each with the cost of entering it. A wall has 0."""

    def __init__(self, side: int, task: Task) -> None:
        rng = random.Random(side)
        self.side = side
        self.start, self.goal = (side // 2, side // 2), (side // 2 - side // 4, side - 1 - side // 5)
        # An undirected edge cannot cost what it takes to enter a cell.
        has_costs = task.guarantee == "cheapest" and not task.shape.is_undirected and "costs" not in task.shape.without
        palette = (1, 1, 1, 2, 3, 0) if has_costs else (1, 1, 1, 1, 1, 0)
        self.costs = {cell: rng.choice(palette) for cell in product(range(side), range(side))}
        for cell in self.costs:  # an L of open cells joins the two
            if cell[1] == self.start[1] or cell[0] == self.goal[0]:
                self.costs[cell] = self.costs[cell] or 1
        moves = {name_of(cell): self._leaving(cell) for cell, cost in self.costs.items() if cost}
        graph = task.shape.fitted(Graph(name_of(self.start), (name_of(self.goal),), moves, {}))
        assert graph is not None
        # Near enough to the truth that using it pays, and not so near that following it blindly works.
        estimates: dict[str, Cost] = {s: int(min(cost, 99) * 0.8) for s, cost in costs_to_goal(graph).items()}
        case = task.case(graph._replace(estimates=estimates))
        assert case is not None
        self.case: Case = case
        self.needed = worth_expanding(case.graph)

    def _leaving(self, cell: Cell) -> tuple[Move, ...]:
        steps = zip(adjacent_cells(cell), COMPASS, strict=True)
        return tuple((name_of(near), way, self.costs[near]) for near, way in steps if self.costs.get(near))


@cache
def terrains(task: Task) -> list[Terrain]:
    return [Terrain(side, task) for side in SIDES]


def examine(program: Program, trial: SearchTrial, so_far: Verdict, credit: Credit) -> Verdict:
    if may_run_away(so_far):
        return so_far
    for number, terrain in enumerate(terrains(trial.task), start=1):
        if finding := _finding(program, trial, terrain):
            return with_efficiency_finding(so_far, finding, credit, number)
    return replace(so_far, cases=so_far.cases + len(SIDES))


def _finding(program: Program, trial: SearchTrial, terrain: Terrain) -> Finding | None:
    graph = terrain.case.graph
    expanded: set[str] = set()

    def estimates_of(states: list[str]) -> dict[str, Cost]:
        return {state: graph.estimates[state] for state in states if graph.estimates}

    def answer(question: tuple[Any, ...]) -> object:
        state = question[0] if len(question) == 1 and type(question[0]) is str else ""
        moves = graph.moves.get(state, ())
        expanded.add(state)
        return moves, estimates_of([successor for successor, _, _ in moves])

    sent = (graph.start, graph.goals, None, estimates_of([graph.start]), graph.positions)
    if finding := examine_interactively(program, trial, terrain.case, sent, answer):
        return finding
    if len(expanded) <= len(terrain.needed):
        return None
    hint = "Does the heuristic decide which state comes next?" if trial.task.heuristic else "When can the search stop?"
    fault = Fault("inefficient", f"`{trial.name}` finds a right path, but expands more states than it needs to.", hint)
    return build_finding(program, trial.name, fault, _evidence(trial, terrain, expanded))


def _evidence(trial: SearchTrial, terrain: Terrain, expanded: set[str]) -> Evidence:
    task, graph = trial.task, terrain.case.graph
    counting = [
        "class Counting(dict):",
        "    def __getitem__(self, state): return expanded.add(state) or super().__getitem__(state)",
        "moves, expanded = Counting(moves), set()",
    ]
    return Evidence(
        query=f"{task.call_text()}  # on a map of {terrain.side} by {terrain.side}",
        expected=f"at most {len(terrain.needed)} states expanded",
        actual=f"{len(expanded)} states expanded",
        exhibits=[_map(terrain, expanded)],
        snippet=[
            *trial.snippet(graph, [*notation.definition(task, graph), *counting]),
            "print(len(expanded), 'states expanded')",
        ],
    )


def _map(terrain: Terrain, expanded: set[str]) -> Exhibit:
    def cell(place: Cell) -> dict[str, str]:
        if not terrain.costs[place]:
            return {"text": "", "tone": "wall"}
        text = {terrain.start: "S", terrain.goal: "G"}.get(place, str(terrain.costs[place]))
        if name_of(place) not in expanded:
            return {"text": text, "tone": "plain"}
        return {"text": text, "tone": "good" if name_of(place) in terrain.needed else "bad"}

    rows = [[cell((row, column)) for column in range(terrain.side)] for row in range(terrain.side)]
    forms = {"wall": " # ", "plain": " {} ", "good": "({})", "bad": "[{}]"}
    lines = ["".join(forms[each["tone"]].format(each["text"]) for each in row) for row in rows]
    legend = {"good": "expanded", "bad": "expanded without need"}
    return Exhibit(
        title="The map, with the cost of entering each cell",
        text="\n".join([*lines, "( ) expanded   [ ] expanded without need   # wall"]),
        picture=Picture(shape="cells", data={"grids": [{"rows": rows}], "legend": legend}),
    )
