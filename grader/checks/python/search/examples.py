"""`examples`: graphs that an author writes out."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from grader.checks.python.search import grids
from grader.checks.python.search.task import Case, Task
from grader.model.errors import AuthorError
from grader.oracles.graphs import Graph

Quarters = Annotated[int, Field(ge=0)] | Annotated[float, Field(ge=0, multiple_of=0.25)]


class Example(BaseModel):
    """One graph."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    start: str = Field(description="The first state.")
    goals: tuple[str, ...] = Field(min_length=1, description="The goal states.")
    moves: dict[str, tuple[tuple[str, str, Quarters], ...]] = Field(
        description="For each state, its `[successor, action, cost]`. A cost is a multiple of 0.25."
    )
    estimates: dict[str, Quarters] = Field(
        default={}, description="By state, and 0 if left out. Those that break the promise of `heuristic` are lowered."
    )
    positions: dict[str, tuple[int, int]] = Field(default={}, description="For `positions` and for a grid's cells.")

    def case(self, task: Task) -> Case:
        """Raises `AuthorError` unless the problem's keys allow this graph."""
        successors = (to for moves in self.moves.values() for to, _, _ in moves)
        moves = {state: self.moves.get(state, ()) for state in (*self.moves, self.start, *self.goals, *successors)}
        estimates = {state: self.estimates.get(state, 0) for state in moves}
        graph = Graph(self.start, self.goals, moves, estimates, self.positions)
        if _fits(task, graph) and (case := task.case(graph)):
            return case
        raise AuthorError(f"the graph from `{self.start}` is not of a kind that the other keys allow.", "examples")


def written(graph: Graph) -> dict[str, object]:
    return {key: value for key, value in graph._asdict().items() if value}


def _fits(task: Task, graph: Graph) -> bool:
    is_grid = task.interface == "grid"
    if set(graph.positions) != (set(graph.moves) if is_grid or task.shape.has_positions else set()):
        return False
    if any(len({action for _, action, _ in moves}) < len(moves) for moves in graph.moves.values()):
        return False
    fitted = task.shape.fitted(graph)
    if fitted and is_grid:
        places = graph.positions
        fitted = grids.maze(set(places.values()), places[graph.start], places[graph.goals[0]], task.directions)
    return fitted is not None and (fitted.goals, set(fitted.edges())) == (graph.goals, set(graph.edges()))
