"""What a search function is asked for, and the cases that it may be given."""

from typing import Literal, NamedTuple

from grader.checks.python.search.grids import COMPASS, Directions
from grader.checks.python.search.interfaces import INTERFACES, Interface, InterfaceName, ResultForm
from grader.checks.python.search.shape import Shape
from grader.oracles.graphs import Cost, Graph, Promise, best_path, with_lowered_estimates

Guarantee = Literal["any", "shortest", "cheapest"]


class Case(NamedTuple):
    graph: Graph
    best: Cost | None
    """The least cost under `cheapest`, else the fewest actions. None where there is no path."""


class Task(NamedTuple):
    function: str
    interface: InterfaceName | None
    guarantee: Guarantee
    heuristic: Promise | None
    unsolvable: bool
    result: ResultForm
    shape: Shape
    options: tuple[tuple[str, object], ...] = ()
    """Keyword arguments of the interface's `adapt`."""
    directions: Directions = COMPASS

    @property
    def style(self) -> Interface:
        return INTERFACES[self.interface]

    def call_text(self) -> str:
        parameters = self.style.parameters
        if self.heuristic and self.style.heuristic:
            parameters += f", {self.style.heuristic.partition('(')[0]}"
        return f"{self.function}({parameters})"

    def measured(self, graph: Graph) -> Graph:
        """The graph with the costs that the guarantee is about."""
        return graph if self.guarantee == "cheapest" else graph.with_unit_costs()

    def case(self, graph: Graph) -> Case | None:
        """The graph with estimates of the promised kind, or None if the task rules it out."""
        best = best_path(self.measured(graph))
        if best is None and not self.unsolvable:
            return None
        if not self.heuristic:
            return Case(graph._replace(estimates={}), best and best[0])
        # Under `shortest` a function may count actions or add costs, so the promise has to hold of both.
        measure = graph if self.guarantee != "shortest" else _with_costs_up_to_one(graph)
        return Case(
            graph._replace(estimates=with_lowered_estimates(self.heuristic, measure).estimates), best and best[0]
        )


def _with_costs_up_to_one(graph: Graph) -> Graph:
    moves = {state: tuple((to, by, min(cost, 1)) for to, by, cost in moves) for state, moves in graph.moves.items()}
    return graph._replace(moves=moves)
